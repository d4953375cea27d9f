// The commands that set variables, as far as options and macros usually pass through them.
#include <algorithm>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/interpreter.h"
#include "engine/builds/cmake/pattern.h"

namespace tfconfig::cmake {
namespace {

bool HoldsCompilerFlags(const std::string& name) {
  return name == "CMAKE_C_FLAGS" || name == "CMAKE_CXX_FLAGS";
}

}  // namespace

Items Interpreter::Joined(Arguments arguments) {
  Items all;
  for (const Argument& argument : arguments)
    all.insert(all.end(), argument.value.begin(), argument.value.end());
  for (Item& item : all) item.is_alone &= arguments.size() == 1;
  return all;
}

// Level 0 is the cache, and below that lies the parent project's scope.
void Interpreter::Write(const std::string& name, const Slot& value, int level) {
  if (tracing_ != nullptr) Record(Event::Kind::kWrite, name, value.items, level);
  if (level >= Variables::kCache) variables_.Assign(name, value, level);
}

void Interpreter::Write(const std::string& name, const Items& value) {
  Write(name, SetTo(value), variables_.level());
}

void Interpreter::WriteToParent(const std::string& name, const Slot& value) {
  Write(name, value, variables_.level() > 1 ? variables_.level() - 1 : -1);
}

void Interpreter::Set(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  const std::string name = arguments[0].text();
  Arguments values = arguments.subspan(1);
  // These keep no value, as each if() that adds a flag would double its variants.
  if (HoldsCompilerFlags(name)) return AddFlags(command, values);
  const auto cache = std::ranges::find(values, "CACHE", &Argument::text);
  if (values.end() - cache >= 3)
    return DeclareCacheEntry(command, arguments, cache - values.begin() + 1);
  if (cache != values.end() && command.name == "unset") return Write(name, {}, Variables::kCache);
  const bool is_for_parent = !values.empty() && values.back().text() == "PARENT_SCOPE";
  if (is_for_parent) values = values.first(values.size() - 1);
  // Without a value it is unset. That matters only where it hides an entry of the cache.
  Slot value{Fact::Constant(!values.empty()), Joined(values)};
  if (options_.contains(name) && !Contains(values, true, &Argument::is_quoted))
    value.is_set = Diagram::Or(Mapped(value.items, &Item::when));
  is_for_parent ? WriteToParent(name, value) : Write(name, value, variables_.level());
}

void Interpreter::List(const Command& /*command*/, Arguments arguments) {
  if (arguments.size() < 3) return;
  const std::string action = arguments[0].text();
  const std::string name = arguments[1].text();
  if (action == "APPEND" || action == "PREPEND" || action == "INSERT") {
    const Items more = Joined(arguments.subspan(action == "INSERT" ? 3 : 2));
    if (tracing_ != nullptr) Record(Event::Kind::kWrite, name, more, variables_.level());
    variables_.Append(name, more);
  } else if (action == "REMOVE_ITEM") {
    Items list = variables_.Split(variables_.Read(name));
    absl::flat_hash_map<std::string, Fact> removed;
    for (const Item& item : Joined(arguments.subspan(2))) removed[item.text] |= item.when;
    for (Item& item : list) item.when &= !removed[item.text];
    Write(name, list);
  } else if (action == "LENGTH" || action == "GET" || action == "FIND" || action == "JOIN" ||
             action == "SUBLIST" || action.starts_with("POP_")) {
    Forget(arguments.back().text(), {{{variables_.Read(name)}, arguments[2]}});
    if (action.starts_with("POP_")) Forget(name, {{{variables_.Read(name)}, arguments[2]}});
  } else if (action == "TRANSFORM") {
    Transform(name, arguments.subspan(2));
  } else if (action == "FILTER" || action == "REMOVE_AT") {
    // What it does is not worked out, so each item may or may not be there.
    const std::string question = absl::StrCat("list(", action, " ", name, ")");
    Write(name, Within(variables_.Read(name), !diagram_.Unknown(question, question)));
  }
}

void Interpreter::Transform(const std::string& name, Arguments how) {
  const bool has_output = how.size() > 2 && how[how.size() - 2].text() == "OUTPUT_VARIABLE";
  const std::string output = has_output ? how.back().text() : name;
  if (has_output) how = how.first(how.size() - 2);
  const std::string action = how[0].text();
  const bool is_followed = how.size() == 2 && (action == "APPEND" || action == "PREPEND");
  Items list = variables_.Split(variables_.Read(name));
  for (Item& item : list) {
    budget_.Spend(StepsToCopy(item.text) + StepsToCopy(how.back().text()));
    if (!is_followed) {
      item.text = UnknownText(output, absl::StrCat(absl::HashOf(item.text, how.back().text())));
    } else {
      item.text.insert(action == "APPEND" ? item.text.size() : 0, how[1].text());
    }
  }
  Write(output, list);
}

void Interpreter::PartOfPath(const Command& /*command*/, Arguments arguments) {
  if (arguments.size() < 3) return;
  const std::string part = arguments[2].text();
  Items value = variables_.AsString(arguments[1].value);
  for (Item& item : value) {
    std::string& path = item.text;
    budget_.Spend(10 + path.size());
    const bool is_whole = part == "ABSOLUTE" || part == "REALPATH";
    if (!IsKnown(path)) continue;
    if (is_whole && (arguments.size() == 3 || IsAbsolutePath(path))) {
      path = JoinPath(Absolute(folder_), path);
    } else if (part == "DIRECTORY" || part == "PATH") {
      path = ParentPath(path);
    } else {
      path = part == "NAME" ? BaseName(path)
                            : UnknownText(arguments[0].text(), absl::StrCat(part, path));
    }
  }
  Write(arguments[0].text(), value);
}

size_t Interpreter::OutputOfString(const std::vector<std::string>& words) {
  constexpr string_view kFirst[] = {"APPEND", "CONCAT", "JSON",   "MD5",       "PREPEND",
                                    "SHA1",   "SHA256", "SHA512", "TIMESTAMP", "UUID"};
  const std::string& action = words[0];
  if (Contains(kFirst, action)) return 1;
  if (action == "JOIN" || action == "CONFIGURE") return 2;
  if (action == "REGEX") return words[1] == "REPLACE" ? 4 : 3;
  return action == "REPLACE" || action == "FIND" ? 3 : words.size() - 1;
}

void Interpreter::String(const Command& command, Arguments arguments) {
  if (arguments.size() < 3) return;
  const std::string action = arguments[0].text();
  const auto convert = [&](size_t from, size_t to, const auto& change) {
    Items value = variables_.AsString(arguments[from].value);
    for (Item& item : value) {
      if (IsKnown(item.text)) {
        item.text = change(item.text);
      } else if (stock_) {
        // A witness gives a value to the variable that it came from.
        const std::string source = SourceOfUnknown(item.text);
        item.text = UnknownText(source, item.text == UnknownText(source) && from == 1
                                            ? action
                                            : absl::StrCat(absl::HashOf(item.text, action)));
      }
    }
    Write(arguments[to].text(), value);
  };
  if (action == "TOUPPER") {
    convert(1, 2, [](const std::string& text) { return absl::AsciiStrToUpper(text); });
  } else if (action == "TOLOWER") {
    convert(1, 2, [](const std::string& text) { return absl::AsciiStrToLower(text); });
  } else if (action == "REPLACE" && arguments.size() == 5) {
    constexpr size_t kMaxGrowth = 1 << 20;
    convert(4, 3, [&](const std::string& text) {
      const std::string from = arguments[1].text();
      const std::string to = arguments[2].text();
      const size_t worst = text.size() * std::max(from.size(), to.size());
      if (worst > kMaxGrowth) return UnknownText("string(REPLACE)");
      budget_.Spend(text.size() / 4 + worst / 512);
      return absl::StrReplaceAll(text, {{from, to}});
    });
  } else if (action == "REGEX" && arguments.size() == 6 && arguments[1].text() == "REPLACE" &&
             IsKnown(arguments[2].text() + arguments[3].text() + arguments[5].text())) {
    convert(5, 4, [&](const std::string& text) {
      return Replaced(text, arguments[2].text(), arguments[3].text(), budget_)
          .value_or(UnknownText("string(REGEX)"));
    });
  } else if (action == "APPEND" || action == "CONCAT") {
    const std::string name = arguments[1].text();
    if (HoldsCompilerFlags(name)) return AddFlags(command, arguments.subspan(2));
    Items value = action == "APPEND" && variables_.Knows(name) ? variables_.Read(name) : Items();
    for (const Argument& part : arguments.subspan(2))
      value = variables_.Concatenated(value, part.value);
    Write(name, value);
  } else {
    const size_t output = OutputOfString(Mapped(arguments, &Argument::text));
    for (const Argument& argument : arguments) RecordMentions(argument.text());
    if (output < arguments.size()) Forget(arguments[output].text(), arguments);
  }
}

void Interpreter::ParseArguments(const Command& /*command*/, Arguments arguments) {
  const bool reads_argv = !arguments.empty() && arguments[0].text() == "PARSE_ARGV";
  size_t skipped = 0;
  if (arguments.size() < (reads_argv ? 6 : 4) ||
      (reads_argv && !absl::SimpleAtoi(arguments[1].text(), &skipped)))
    return;
  if (reads_argv) arguments = arguments.subspan(2);
  const Items words =
      reads_argv ? variables_.Read("ARGV") : variables_.Split(Joined(arguments.subspan(4)));
  enum Kind { kFlag = 1, kOneValue, kManyValues };  // By the position of their lists.
  std::map<std::string, Kind> keywords;
  std::map<std::string, Items> values = {{"UNPARSED_ARGUMENTS", {}}};
  for (const Kind kind : {kFlag, kOneValue, kManyValues}) {
    for (const Item& keyword : variables_.Split(arguments[kind].value)) {
      budget_.Spend(10);
      keywords[keyword.text] = kind;
      values[keyword.text] = kind == kFlag ? Plain("FALSE") : Items();
    }
  }
  auto open = keywords.end();
  for (size_t i = skipped; i < words.size(); ++i) {
    budget_.Spend(open == keywords.end() ? 1 : StepsToCopy(open->first));
    const auto keyword = keywords.find(words[i].text);
    if (keyword == keywords.end()) {
      values[open == keywords.end() ? "UNPARSED_ARGUMENTS" : open->first].push_back(words[i]);
      // The alternatives of one value follow each other, and none of them is certain.
      if (open != keywords.end() && open->second == kOneValue &&
          variables_.guard.Implies(words[i].when))
        open = keywords.end();
    } else if (keyword->second == kFlag) {
      values[keyword->first] = {{words[i].when, "TRUE"}, {!words[i].when, "FALSE"}};
      open = keywords.end();
    } else {
      open = keyword;
    }
  }
  for (const auto& [keyword, value] : values) {
    const Slot slot{Fact::Constant(!value.empty()), value};
    Write(absl::StrCat(arguments[0].text(), "_", keyword), slot, variables_.level());
  }
}

}  // namespace tfconfig::cmake
