#include "engine/builds/cmake/interpreter.h"

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/vocabulary.h"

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
                    const PlatformTable& table, const Catalogue* catalogue, Diagram& diagram,
                    Detail detail) {
  return Interpreter(host, workspace, table, catalogue, nullptr, diagram).Run(folder, detail);
}

Project TraceProject(const Host& host, const std::string& workspace, const std::string& folder,
                     const PlatformTable& table, const Catalogue* catalogue, const Tracing& tracing,
                     Diagram& diagram) {
  return Interpreter(host, workspace, table, catalogue, &tracing, diagram).Run(folder);
}

bool IsReadByCmakeItself(string_view variable) {
  constexpr string_view kStarts[] = {"CMAKE_", "CPACK_", "CTEST_", "FETCHCONTENT_"};
  return std::ranges::any_of(
             kStarts, [&](string_view start) { return absl::StartsWith(variable, start); }) ||
         variable == "BUILD_SHARED_LIBS" || variable == "BUILD_TESTING" ||
         absl::EndsWith(variable, "_ROOT");
}

Project Interpreter::Run(const std::string& folder, Detail detail) {
  if (detail == Detail::kInventory) {
    stock_.emplace(project_.inventory, variables_, diagram_);
    variables_.inventory = &project_.inventory;
    diagram_.GiveUpOnTangles();
  }
  BeginTracing();
  const Command top{.at = {&ReadFile(JoinPath(folder, "CMakeLists.txt")), 0, 0}};
  Attempt(top, [&] { BeginProject(folder); });
  RunFolder(top, folder);
  EndTracing();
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
    const int outer = BeginStep(command);
    Attempt(command, [&] {
      if (depth > caps::kCmakeRunDepth)
        StopAtCap("nest blocks, calls and files", caps::kCmakeRunDepth, "deep");
      budget_.Spend(StepsToCopy(command.name));
      ExecuteStatement(command);
    });
    step_ = outer;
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
      {"enable_language", &I::EnableLanguages},
      {"cmake_minimum_required", &I::SetPolicies},
      {"cmake_policy", &I::SetPolicies},
      {"get_filename_component", &I::PartOfPath},
      {"mark_as_advanced", &I::MarkAsAdvanced},
      {"configure_package_config_file", &I::ConfigureFile},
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
  if (generated_.Holds(*command.at.file, command.at.begin)) {
    if (stock_)
      stock_->NoteSupplier(Supplier::Kind::kProject,
                           catalogue_ != nullptr ? catalogue_->cmake_namespace : "");
    return RunModule(command);
  }
  // To print an option is not to use it.
  if (command.name == "message" && !command.words.empty() &&
      !absl::EndsWith(command.words[0].text, "_ERROR")) {
    Record(Event::Kind::kPrint);
    if (stock_) stock_->NoteCommand(SiteOf(command), {}, folder_);
    if (tracing_ != nullptr) variables_.Expand(command.words);
    return;
  }
  const std::vector<Argument> arguments = variables_.Expand(command.words);
  const Handler handler = HandlerOf(command.name);
  const auto function = functions_.find(command.name);
  if (stock_) {
    // One that takes the place of a command of CMake's mostly passes its arguments on to that.
    const bool is_own = function != functions_.end() &&
                        !std::ranges::binary_search(BuiltInCommands(), command.name);
    is_own ? stock_->NoteCall(SiteOf(command))
           : stock_->NoteCommand(SiteOf(command), arguments, folder_);
  }
  if (handler != nullptr) return (this->*handler)(command, arguments);
  if (function != functions_.end()) return Call(command, *function->second, arguments);
  RunOther(command, arguments);
}

// What return() ends.
void Interpreter::ExecuteBody(const std::vector<Command>& commands) {
  const Fact outer = std::exchange(returned_, {});
  Execute(commands);
  returned_ = outer;
}

Fact Interpreter::Holds(Arguments condition) {
  const auto inquire = [&](string_view test, const std::string& operand) -> std::optional<Fact> {
    if (test == "POLICY") return Fact::Constant(true);
    if (stock_ && (test == "TARGET" || test == "COMMAND")) return stock_->Exists(test, operand);
    if (test == "COMMAND" && functions_.contains(absl::AsciiStrToLower(operand)))
      return Fact::Constant(true);
    if (stock_ && (test == "EXISTS" || test == "IS_DIRECTORY"))
      stock_->NoteWritten(operand, Fact::Constant(true));
    const std::optional<std::string> path = test == "EXISTS" ? PathOf(operand) : std::nullopt;
    if (path && host_.KindOf(Absolute(*path)) != FileKind::kMissing) return Fact::Constant(true);
    return std::nullopt;
  };
  return diagram_.Blurred(EvaluateCondition(condition, Context(), inquire));
}

void Interpreter::If(const Command& command, Arguments /*arguments*/) {
  Fact rest = variables_.guard;
  for (const Command& clause : command.body) {
    if (rest.is_false() || cut_) break;
    variables_.guard = rest;
    Attempt(clause, [&] {
      budget_.Spend(1);
      NoteComparisons(clause);
      if (clause.name != "else") {
        const std::vector<Argument> condition = variables_.Expand(clause.words);
        if (stock_) stock_->NoteClause(SiteOf(clause), condition);
        variables_.guard = rest & Holds(condition);
      }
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
  Slot before = variables_.Exchange(name, {});
  const int64_t left = StepsLeft();
  for (const Item& item : items) {
    if (cut_ || HasTakenLong(command, left - StepsLeft())) break;
    if (const std::optional<std::string> cap = CapIn(item.text))
      NoteGap(command, absl::StrCat("this loop goes over ", *cap, ", and was followed only once"));
    variables_.Exchange(name, SetTo(Plain(item.text)));
    const int loop = BeginStep(command, absl::HashOf(item.text) | 1);
    // A variable that nobody has set gives no round.
    const std::string source = stock_ && !IsKnown(item.text) ? SourceOfUnknown(item.text) : "";
    Iterate(command,
            item.text == UnknownText(source) ? item.when & variables_.IsGiven(source) : item.when);
    step_ = loop;
  }
  variables_.Exchange(name, std::move(before));
  std::tie(broken_, continued_) = outer;
}

// How often it runs is not worked out: its body runs once, perhaps.
void Interpreter::While(const Command& command, Arguments /*arguments*/) {
  const std::pair outer(broken_, continued_);
  const std::string place = FileAndLine(command.at.location());
  budget_.Spend(StepsToScan(place));
  const std::string key = absl::StrCat(command.at.file->name(), TextOf(command.at));
  Iterate(command, diagram_.Unknown(key, absl::StrCat("the loop at ", place)));
  std::tie(broken_, continued_) = outer;
}

void Interpreter::Block(const Command& command, Arguments arguments) {
  if (arguments.empty()) variables_.PushScope();
  Execute(command.body);
  if (arguments.empty()) variables_.PopScope();
}

void Interpreter::Leave(const Command& command, Arguments /*arguments*/) {
  Fact leaving = variables_.guard;
  if (command.name == "include_guard") {
    Fact& has_run = guarded_files_[command.at.file->name()];
    leaving &= std::exchange(has_run, diagram_.Blurred(has_run | leaving));
  }
  // It ends more than a macro that it stands in.
  if (command.name == "return") Record(Event::Kind::kWrite, "", {}, variables_.level());
  Fact& left =
      command.name == "break" ? broken_ : (command.name == "continue" ? continued_ : returned_);
  // The rounds of a loop would make it grow without end, but each has its own continue().
  left = (command.name == "continue" ? left : diagram_.Blurred(left)) | leaving;
}

void Interpreter::Define(const Command& command, Arguments /*arguments*/) {
  Record(Event::Kind::kAct, command.name);
  if (command.words.empty()) return;
  const std::string name = absl::AsciiStrToLower(command.words[0].text);
  functions_[name] = &command;
  if (stock_) stock_->NoteDefinition(name, SiteOf(command));
}

void Interpreter::Call(const Command& site, const Command& definition, Arguments arguments) {
  // Under an unknown condition a recursion would never end.
  if (std::ranges::count(call_sites_, &site) == caps::kCmakeRecursion) {
    if (stock_) stock_->NoteSupplier(Supplier::Kind::kProject, site.name);
    return NoteGap(site, absl::StrCat("this recursion was followed only ", caps::kCmakeRecursion,
                                      " calls deep"));
  }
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
  std::vector<Slot> hidden;
  hidden.reserve(parameters.size());
  for (auto& [name, value] : parameters)
    hidden.push_back(variables_.Exchange(name, SetTo(std::move(value))));
  call_sites_.push_back(&site);
  is_macro ? Execute(definition.body) : ExecuteBody(definition.body);
  call_sites_.pop_back();
  if (!is_macro) return variables_.PopScope();
  for (size_t i = parameters.size(); i-- > 0;)
    variables_.Exchange(parameters[i].first, std::move(hidden[i]));
}

}  // namespace tfconfig::cmake
