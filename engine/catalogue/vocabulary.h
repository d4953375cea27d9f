// The detectors and the outputs that a catalogue can name. Their code lies in higher layers, which
// hand these descriptions to the loader.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/setting_type.h"

namespace tfconfig {

class Inquiry;
struct Detection;
struct EmitContext;

// It finds one tool or library on the machine, or examines the one that the user named.
struct Detector {
  std::string name;
  std::string subject;  // "the CUDA toolkit".
  SettingType type = SettingType::kFolder;
  std::string basis;  // The detector whose result it starts from, if any.
  std::vector<std::string> inputs;
  std::vector<std::string> facts;
  std::vector<std::string> variables;  // Those that it reads itself, PATH aside.

  // What a setting writes unless it says otherwise.
  std::vector<std::string> bazel;
  std::vector<std::pair<std::string, std::string>> cmake;

  std::optional<Detection> (*find)(Inquiry&) = nullptr;
};

// What an output is to the builds. They read no document.
enum class OutputKind { kBazelrc, kBuild, kBzl, kRuntime, kCmake, kPresets, kDocument };

// A function from a catalogue to text: the same bytes on every machine, with "\n" line ends.
struct Emitter {
  string_view name;
  OutputKind kind;
  std::string (*emit)(const EmitContext&);
  string_view help;          // Of its key under `outputs`. Empty if it has no key.
  bool is_markdown = false;  // Whatever its file is called.
};

struct Vocabulary {
  std::span<const Detector* const> detectors;
  std::span<const Emitter* const> emitters;
};

template <typename Named>
std::vector<std::string> NamesIn(std::span<const Named* const> table) {
  return Mapped(table, [](const Named* entry) { return std::string(entry->name); });
}

}  // namespace tfconfig
