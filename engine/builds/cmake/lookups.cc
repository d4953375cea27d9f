// The commands whose results only a real run knows, and those that the interpreter does not know.
#include <algorithm>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/interpreter.h"

namespace tfconfig::cmake {
namespace {

// Whether it is CMake's own, and sets no variable other than those that it is given.
bool IsPredictable(string_view command) {
  constexpr string_view kStarts[] = {"add_",  "check_", "cmake_",  "enable_", "find_",    "get_",
                                     "link_", "set_",   "target_", "try_",    "include_", "write_"};
  constexpr string_view kOthers[] = {"define_property",
                                     "execute_process",
                                     "export",
                                     "feature_summary",
                                     "file",
                                     "install",
                                     "math",
                                     "separate_arguments",
                                     "source_group",
                                     "generate_export_header"};
  return command != "cmake_language" &&
         (Contains(kOthers, command) || std::ranges::any_of(kStarts, [&](string_view start) {
            return absl::StartsWith(command, start);
          }));
}

std::optional<Lookup> LookupOf(const std::string& command, const std::vector<std::string>& words) {
  if (words.size() < 2 ||
      !std::ranges::all_of(words, [](string_view word) { return IsWord(word, "-.+/=,:"); })) {
    return std::nullopt;
  }
  if (command.starts_with("check_") && command.ends_with("_compiler_flag"))
    return Lookup{words[words.size() - 2], {.compiler_flag = words[words.size() - 2]}};
  if (command == "check_include_file" || command == "check_include_file_cxx")
    return Lookup{words[0], {.header = words[0]}};
  if (command == "find_library" && words.size() == (words[1] == "NAMES" ? 3 : 2))
    return Lookup{words.back(), {.library = words.back()}};
  return std::nullopt;
}

}  // namespace

std::vector<size_t> Interpreter::OutputsOf(const std::string& command,
                                           const std::vector<std::string>& words) {
  std::vector<size_t> outputs;
  if (words.empty()) return outputs;
  if (command.starts_with("find_") || command.starts_with("get_") || command.starts_with("try_") ||
      command == "separate_arguments")
    outputs.push_back(0);
  if (command == "try_run" || command == "math" || command == "cmake_path") outputs.push_back(1);
  if (command == "check_include_file" || command == "check_include_file_cxx") {
    outputs.push_back(1);
  } else if (command.starts_with("check_") || command == "cmake_path") {
    outputs.push_back(words.size() - 1);
  }
  if (command == "file") {
    constexpr string_view kSecond[] = {"READ",          "STRINGS",        "SIZE",     "TIMESTAMP",
                                       "TO_CMAKE_PATH", "TO_NATIVE_PATH", "REAL_PATH"};
    if (words[0].starts_with("GLOB") || words[0] == "RELATIVE_PATH") outputs.push_back(1);
    if (Contains(kSecond, words[0])) outputs.push_back(2);
  }
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1].ends_with("_VARIABLE") || words[i - 1] == "RESULT") outputs.push_back(i);
  }
  std::erase_if(outputs, [&](size_t index) { return index >= words.size(); });
  return outputs;
}

// The same arguments give the same unknown.
std::string Interpreter::Forget(const std::string& name, Arguments arguments) {
  size_t origin = 0;
  for (const Argument& argument : arguments) {
    for (const Item& item : argument.value) {
      budget_.Spend(StepsToCopy(item.text));
      origin += absl::HashOf(item.text);
    }
  }
  std::string text = UnknownText(name, absl::StrCat(origin));
  Write(name, Plain(text));
  return text;
}

void Interpreter::FindPackage(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  RecordAct(command, arguments);
  const std::vector<std::string> words = Mapped(arguments, &Argument::text);
  if (tracing_ != nullptr) {
    if (const std::optional<std::string> module = FindModule("Find" + words[0]))
      RecordMentions(ReadFile(*module).text());
    Record(Event::Kind::kForeign);
  }
  const std::string name = words[0] + "_FOUND";
  const std::string found = Contains(words, "REQUIRED") ? "TRUE" : UnknownText(name, "package");
  for (const std::string& variable : {name, absl::AsciiStrToUpper(name)})
    Write(variable, Plain(found));
  if (IsKnown(found) || !IsWord(words[0], "-.+")) return;
  Probe probe{.package = words[0]};
  if (words.size() > 1 && IsWord(words[1], ".") && absl::ascii_isdigit(words[1][0]))
    probe.version = words[1];
  const size_t keyword = std::ranges::find(words, "COMPONENTS") - words.begin();
  for (size_t i = keyword + 1; i < words.size() && words[i] != absl::AsciiStrToUpper(words[i]); ++i)
    probe.components.push_back(words[i]);
  project_.lookups.try_emplace(found, Lookup{words[0], std::move(probe)});
}

void Interpreter::RunOther(const Command& command, Arguments arguments) {
  RecordAct(command, arguments);
  const std::vector<std::string> words = Mapped(arguments, &Argument::text);
  if (command.name == "get_directory_property" && words.size() == 2 &&
      words[1] == "PARENT_DIRECTORY" && folder_ == top_folder_)
    return Write(words[0], Items{{project_.machine.is_subproject, "parent"}});
  if (stock_ && command.name == "get_target_property" && words.size() == 3 && words[2] == "TYPE") {
    const Fact is_interface = project_.inventory.targets[words[1]].is_interface;
    Forget(words[0], arguments);
    return variables_.Assign(words[0], SetTo(Plain("INTERFACE_LIBRARY")), variables_.level(),
                             is_interface);
  }
  if (command.name == "add_library" && RequestOf("BUILD_SHARED_LIBS") != nullptr)
    variables_.Read("BUILD_SHARED_LIBS");
  for (const size_t index : OutputsOf(command.name, words)) {
    const std::string result = Forget(words[index], arguments);
    if (std::optional<Lookup> lookup = LookupOf(command.name, words))
      project_.lookups.try_emplace(result, *std::move(lookup));
  }
  if (IsPredictable(command.name)) return;
  const bool adds_project = command.name.starts_with("fetchcontent_") ||
                            command.name.starts_with("cpm") || command.name == "cmake_language";
  adds_project ? RecordForeign() : Record(Event::Kind::kForeign);
  for (const std::string& word : words) {
    // A download takes that variable over, even from a project() of the same name.
    const std::string folder = absl::AsciiStrToLower(word) + "_SOURCE_DIR";
    if (adds_project && variables_.Knows(folder) && !command.name.ends_with("_declare"))
      Forget(folder, arguments);
    if (!options_.contains(word) && RequestOf(word) == nullptr && !IsReadByCmakeItself(word) &&
        !variables_.Normal(word).is_set.is_false())
      Forget(word, arguments);
  }
}

}  // namespace tfconfig::cmake
