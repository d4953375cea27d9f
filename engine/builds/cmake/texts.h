// The texts of a CMake run in all configurations at once, and the parts of them that are not known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/logic/diagram.h"

namespace tfconfig::cmake {

// A step is about the time and the memory of copying one short element of a list.
inline size_t StepsToCopy(string_view text) { return 1 + text.size() / 32; }
inline size_t StepsToScan(string_view text) { return 1 + text.size() / 8; }
// Ends the run at a cap: "the CMake files VERB more than CAP REST".
[[noreturn]] void StopAtCap(string_view verb, int64_t cap, string_view rest);

struct Item {
  Fact when;
  std::string text;
  // Where it is there, nothing else is. Its fact may be too blurred to show that.
  bool is_alone = false;
};

// The elements of a list, or the alternatives of a string.
using Items = std::vector<Item>;

inline Items Plain(std::string text) { return {{Fact::Constant(true), std::move(text)}}; }

// The part of a value that is there in some configurations.
Items Within(const Items& value, Fact where);
inline Items SwitchText(Fact is_on) { return {{is_on, "ON"}, {!is_on, "OFF"}}; }

// Stands, inside a text, for a part that only a real run of CMake would know. A variable that
// nothing has set has no `origin`. That tells apart the results of different commands.
std::string UnknownText(string_view source, string_view origin = "");
// For people: with each unknown part as the name of its source.
std::string Readable(string_view text);
bool IsKnown(string_view text);
// It is the same on every machine, and for every user.
bool IsPortable(string_view text);
// What the first unknown part comes from, such as the name of a variable.
std::string SourceOfUnknown(string_view text);
// The text before the first unknown part.
string_view KnownStart(string_view text);
// The text after the last one.
string_view KnownEnd(string_view text);

// Whether if() takes the text as a constant, and which.
std::optional<bool> AsConstant(string_view text);

// A value that passes a cap becomes unknown. This names the cap, if the text holds such a part.
std::optional<std::string> CapIn(string_view text);

Items TooManyItems();
Items TooManyVariants();
Items TooLongText();

// It follows a folder of the top project, which is another one if this is a subproject.
inline constexpr string_view kTopMark = "\4";

struct Argument {
  Items value;
  bool is_quoted = false;

  // Its one text. Unknown if it has several.
  std::string text() const;
};

}  // namespace tfconfig::cmake
