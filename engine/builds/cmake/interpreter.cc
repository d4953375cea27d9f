#include "engine/builds/cmake/interpreter.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {
namespace {

Items RangeOf(std::span<const Argument> bounds) {
  int numbers[] = {0, 0, 1};  // Start, stop and step.
  for (size_t i = 0; i < bounds.size() && i < std::size(numbers); ++i) {
    int& number = numbers[bounds.size() == 1 ? 1 : i];
    if (!absl::SimpleAtoi(bounds[i].text(), &number) || number < 0)
      return Plain(UnknownText("foreach(RANGE)"));
  }
  const int64_t step = std::max(numbers[2], 1);
  if ((numbers[1] - numbers[0]) / step >= static_cast<int64_t>(caps::kCmakeItems))
    return TooManyItems();
  Items range;
  for (int64_t i = numbers[0]; i <= numbers[1]; i += step)
    range.push_back({Fact::Constant(true), absl::StrCat(i)});
  return range;
}

}  // namespace

Project ReadProject(const Host& host, const std::string& workspace, const std::string& folder,
                    const PlatformTable& table, const Catalogue* catalogue, Diagram& diagram) {
  return Interpreter(host, workspace, catalogue, diagram).Run(folder, table);
}

Project Interpreter::Run(const std::string& folder, const PlatformTable& table) {
  SetPlatformVariables(table, diagram_, variables_);
  variables_.Set("CMAKE_SOURCE_DIR", Plain(Absolute(folder)));
  RunFolder({.at = {&ReadFile(JoinPath(folder, "CMakeLists.txt")), 0, 0}}, folder);
  SurveyText();
  project_.was_cut_short = cut_.has_value();
  if (cut_) project_.gaps.push_back(*cut_);
  return std::move(project_);
}

void Interpreter::NoteGap(const Command& command, std::string message) {
  if (!noted_gaps_.emplace(&command, message).second) return;
  project_.gaps.push_back({command.at, std::move(message)});
  budget_.Spend(kStepsOfARemark);
}

// Blames the command if its work passes a cap. No command runs after that, but those that are
// running still come to their end.
void Interpreter::Attempt(const Command& command, absl::FunctionRef<void()> work) {
  try {
    work();
    diagram_.CheckRoom("the CMake files have conditions that");
  } catch (PastCap& cap) {
    if (diagram_.has_failed()) {
      if (cap.place.file.empty()) cap.place = cut_ ? cut_->place : command.at;
      throw;
    }
    if (cut_) return;
    cut_ = {
        command.at,
        cap.message + ", so they were followed only to here: later limits and macros are missing"};
    budget_ = {};
  }
}

void Interpreter::Execute(const std::vector<Command>& commands) {
  const Fact entered = variables_.guard;
  const int depth = ++depth_;
  for (const Command& command : commands) {
    variables_.guard = entered & !(returned_ | broken_ | continued_);
    if (variables_.guard.is_false() || cut_) break;
    Attempt(command, [&] {
      if (depth > caps::kCmakeRunDepth)
        StopAtCap("nest blocks, calls and files", caps::kCmakeRunDepth, "deep");
      budget_.Spend(StepsToCopy(command.name));
      Execute(command);
    });
  }
  depth_ = depth - 1;
  variables_.guard = entered;
}

Interpreter::Handler Interpreter::HandlerOf(string_view name) {
  using I = Interpreter;
  static const absl::flat_hash_map<string_view, Handler> handlers = {
      {"if", &I::If},
      {"foreach", &I::Foreach},
      {"while", &I::While},
      {"block", &I::Block},
      {"return", &I::Leave},
      {"break", &I::Leave},
      {"continue", &I::Leave},
      {"include_guard", &I::Leave},
      {"function", &I::Define},
      {"macro", &I::Define},
      {"add_subdirectory", &I::AddSubdirectory},
      {"include", &I::Include},
      {"project", &I::NameProject},
      {"set", &I::Set},
      {"unset", &I::Set},
      {"list", &I::List},
      {"string", &I::String},
      {"cmake_parse_arguments", &I::ParseArguments},
      {"find_package", &I::FindPackage},
      {"option", &I::DeclareOption},
      {"cmake_dependent_option", &I::DeclareDependentOption},
      {"set_property", &I::SetProperty},
      {"set_target_properties", &I::SetProperty},
      {"set_source_files_properties", &I::SetProperty},
      {"message", &I::Message},
      {"add_compile_definitions", &I::AddDefinitions},
      {"target_compile_definitions", &I::AddDefinitions},
      {"add_definitions", &I::AddFlags},
      {"add_compile_options", &I::AddFlags},
      {"target_compile_options", &I::AddFlags},
      {"configure_file", &I::ConfigureFile},
  };
  const auto found = handlers.find(name);
  return found == handlers.end() ? nullptr : found->second;
}

void Interpreter::Execute(const Command& command) {
  if (generated_.Holds(*command.at.file, command.at.begin)) return DeclareGenerated(command);
  // To print an option is not to use it.
  if (command.name == "message" && !command.words.empty() &&
      !absl::EndsWith(command.words[0].text, "_ERROR"))
    return;
  const std::vector<Argument> arguments = variables_.Expand(command.words);
  if (const Handler handler = HandlerOf(command.name)) return (this->*handler)(command, arguments);
  if (const auto function = functions_.find(command.name); function != functions_.end())
    return Call(command, *function->second, arguments);
  if (arguments.size() < 2) return;
  // So that what is found only under an option is known to depend on it.
  if (command.name.starts_with("find_")) Forget(arguments[0].text());
  if (command.name.starts_with("check_")) Forget(arguments.back().text());
  if (command.name == "math") Forget(arguments[1].text());
}

// What return() ends.
void Interpreter::ExecuteBody(const std::vector<Command>& commands) {
  const Fact outer = std::exchange(returned_, {});
  Execute(commands);
  returned_ = outer;
}

Fact Interpreter::Holds(Arguments condition) {
  const auto inquire = [&](string_view test, const std::string& operand) -> std::optional<bool> {
    if (test == "POLICY") return true;
    if (test == "COMMAND" && functions_.contains(absl::AsciiStrToLower(operand))) return true;
    const std::optional<std::string> path = test == "EXISTS" ? PathOf(operand) : std::nullopt;
    if (path && host_.KindOf(Absolute(*path)) != FileKind::kMissing) return true;
    return std::nullopt;
  };
  return diagram_.Blurred(EvaluateCondition(condition, variables_, diagram_, budget_, inquire));
}

void Interpreter::If(const Command& command, Arguments /*arguments*/) {
  Fact rest = variables_.guard;
  for (const Command& clause : command.body) {
    if (rest.is_false() || cut_) break;
    variables_.guard = rest;
    Attempt(clause, [&] {
      budget_.Spend(1);
      if (clause.name != "else") variables_.guard = rest & Holds(variables_.Expand(clause.words));
      rest &= !variables_.guard;
    });
    Execute(clause.body);
  }
}

void Interpreter::Iterate(const Command& loop, Fact when) {
  const Fact entered = std::exchange(variables_.guard, variables_.guard & when);
  Execute(loop.body);
  continued_ = {};
  variables_.guard = entered;
}

void Interpreter::Foreach(const Command& command, Arguments arguments) {
  if (arguments.size() < 2) return;
  const std::string mode = arguments[1].text();
  Items items = mode == "RANGE" ? RangeOf(arguments.subspan(2)) : Items();
  if (mode != "RANGE" && mode != "IN") items = Joined(arguments.subspan(1));
  for (size_t i = 2, lists = 0; mode == "IN" && i < arguments.size(); ++i) {
    const std::string word = arguments[i].text();
    if (word == "LISTS" || word == "ITEMS") {
      lists = word == "LISTS" ? 1 : 0;
      continue;
    }
    const Items more = lists != 0 ? variables_.Split(variables_.Read(word)) : arguments[i].value;
    items.insert(items.end(), more.begin(), more.end());
  }
  const std::pair outer(broken_, continued_);
  const std::string name = arguments[0].text();
  for (const Item& item : items) {
    if (cut_) break;
    if (const std::optional<std::string> cap = CapIn(item.text))
      NoteGap(command, absl::StrCat("this loop goes over ", *cap, ", and was followed only once"));
    variables_.Set(name, Plain(item.text));
    Iterate(command, item.when);
  }
  std::tie(broken_, continued_) = outer;
}

// How often it runs is not worked out: its body runs once, perhaps.
void Interpreter::While(const Command& command, Arguments /*arguments*/) {
  const std::pair outer(broken_, continued_);
  const std::string place = FileAndLine(command.at.location());
  budget_.Spend(StepsToScan(place));
  Iterate(command, diagram_.Unknown(place, absl::StrCat("the loop at ", place)));
  std::tie(broken_, continued_) = outer;
}

void Interpreter::Block(const Command& command, Arguments arguments) {
  if (arguments.empty()) variables_.PushScope();
  Execute(command.body);
  if (arguments.empty()) variables_.PopScope();
}

void Interpreter::Leave(const Command& command, Arguments /*arguments*/) {
  if (command.name == "include_guard" && guarded_files_.insert(command.at.file->name()).second)
    return;
  Fact& left =
      command.name == "break" ? broken_ : (command.name == "continue" ? continued_ : returned_);
  left = diagram_.Blurred(left | variables_.guard);
}

void Interpreter::Define(const Command& command, Arguments /*arguments*/) {
  if (!command.words.empty()) functions_[absl::AsciiStrToLower(command.words[0].text)] = &command;
}

void Interpreter::Call(const Command& site, const Command& definition, Arguments arguments) {
  // Under an unknown condition a recursion would never end.
  if (std::ranges::count(call_sites_, &site) == caps::kCmakeRecursion)
    return NoteGap(site, absl::StrCat("this recursion was followed only ", caps::kCmakeRecursion,
                                      " calls deep"));
  const size_t named = definition.words.size() - 1;
  std::vector<std::pair<std::string, Items>> parameters = {
      {"ARGC", Plain(absl::StrCat(arguments.size()))},
      {"ARGV", Joined(arguments)},
      {"ARGN", Joined(arguments.subspan(std::min(named, arguments.size())))}};
  constexpr size_t kNumbered = 10;
  for (size_t i = 0; i < std::max(named, kNumbered); ++i) {
    const Items value = i < arguments.size() ? arguments[i].value : Items();
    parameters.emplace_back(absl::StrCat("ARGV", i), value);
    if (i < named) parameters.emplace_back(definition.words[i + 1].text, value);
  }
  // A macro's parameters are text in CMake. Here they are variables, which are put back after it.
  const bool is_macro = definition.name == "macro";
  if (!is_macro) variables_.PushScope();
  for (auto& [name, value] : parameters) {
    const Items* old = variables_.Find(name);
    variables_.Set(name, std::exchange(value, old != nullptr && is_macro ? *old : Items()));
  }
  call_sites_.push_back(&site);
  is_macro ? Execute(definition.body) : ExecuteBody(definition.body);
  call_sites_.pop_back();
  if (!is_macro) return variables_.PopScope();
  for (const auto& [name, value] : parameters) variables_.Set(name, value);
}

}  // namespace tfconfig::cmake
