// What project() and its like tell the rest of the files.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/interpreter.h"

namespace tfconfig::cmake {
namespace {

// Each with the release that brought it.
constexpr std::pair<string_view, string_view> kPolicies[] = {{kPolicyOfOption, "3.13"},
                                                             {kPolicyOfSet, "3.21"}};

// Policies have scopes much like variables, and no variable has such a name.
std::string VariableOfPolicy(string_view policy) { return absl::StrCat("policy ", policy); }

}  // namespace

void Interpreter::BeginProject(const std::string& folder) {
  top_folder_ = folder_ = folder;
  const Fact is_subproject =
      tracing_ != nullptr ? tracing_->requests.is_subproject : diagram_.Basic("it is a subproject");
  project_.machine = Machine(table_, diagram_, is_subproject);
  has_project_ = is_subproject;
  variables_.Set("CMAKE_SOURCE_DIR", Plain(absl::StrCat(Absolute(folder), kTopMark)));
  variables_.Set("CMAKE_BINARY_DIR", Plain(absl::StrCat(kBuildFolder, kTopMark)));
  variables_.Set("CMAKE_MODULE_PATH", {});
  for (const char* name : {"CMAKE_PROJECT_NAME", "PROJECT_NAME", "PROJECT_SOURCE_DIR"})
    variables_.Assign(name, {is_subproject, {{is_subproject, "parent"}}}, variables_.level());
  bool names_project = false;
  ForEachCommand(Load(JoinPath(folder, "CMakeLists.txt"))->commands,
                 [&](const Command& command) { names_project |= command.name == "project"; });
  if (!names_project) return NameProject({}, {{{Plain("Project")}}});
  // Until project() they are the host's, or are not set at all.
  if (tracing_ != nullptr) return;
  SetPlatformVariables(table_, project_.machine, false, diagram_, variables_);
  for (const char* language : {"C", "CXX"})
    SetCompilerVariables(language, project_.machine, variables_);
}

void Interpreter::NameProject(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  RecordAct(command, arguments);
  const std::string name = arguments[0].text();
  const Fact is_top = Fact::Constant(folder_ == top_folder_) & !project_.machine.is_subproject;
  if (folder_ != top_folder_) {
    // One that names no release of CMake cannot be built by itself.
    ForEachCommand(Load(command.at.file->name())->commands, [&](const Command& other) {
      if (other.name != "cmake_minimum_required") return;
      inner_project_ = Readable(name);
      is_project_added_ = variables_.guard;
    });
  } else {
    if (IsKnown(name) && !command.name.empty()) project_.name = name;
    variables_.Assign("CMAKE_PROJECT_NAME", SetTo(Plain(name)), variables_.level(), is_top);
    SetPlatformVariables(table_, project_.machine, tracing_ != nullptr, diagram_, variables_);
    has_project_ |= variables_.guard;
  }
  variables_.Set("PROJECT_NAME", Plain(name));
  for (const std::string& owner : {std::string("PROJECT"), name}) {
    variables_.Set(owner + "_SOURCE_DIR", Plain(Absolute(folder_)));
    variables_.Set(owner + "_BINARY_DIR", variables_.Peek("CMAKE_CURRENT_BINARY_DIR").items);
    budget_.Spend(10 + folder_.size());
    variables_.Set(owner + "_IS_TOP_LEVEL", SwitchText(is_top));
  }
  // Without a list of languages it has C and C++.
  std::vector<Argument> languages;
  constexpr string_view kOfOneValue[] = {"VERSION", "DESCRIPTION", "HOMEPAGE_URL"};
  for (size_t i = 1; i < arguments.size(); ++i) {
    if (!Contains(kOfOneValue, arguments[i].text())) {
      languages.push_back(arguments[i]);
      continue;
    }
    ++i;
    if (i < arguments.size() && arguments[i - 1].text() == "VERSION") {
      for (const std::string& owner : {std::string("PROJECT"), name})
        variables_.Set(owner + "_VERSION", arguments[i].value);
    }
  }
  if (languages.empty()) languages = {{Plain("C")}, {Plain("CXX")}};
  EnableLanguages(command, languages);
}

void Interpreter::EnableLanguages(const Command& command, Arguments arguments) {
  if (command.name == "enable_language") RecordAct(command, arguments);
  const Fact entered = variables_.guard;
  for (const auto& [when, language, is_alone] : Joined(arguments)) {
    if (language != "C" && language != "CXX") continue;
    variables_.guard = entered & when;
    SetCompilerVariables(language, project_.machine, variables_);
    has_compiler_ |= variables_.guard;
  }
  variables_.guard = entered;
}

void Interpreter::SetPolicies(const Command& command, Arguments arguments) {
  RecordAct(command, arguments);
  if (arguments.size() < 2) return;
  const std::string subject = arguments[1].text();
  if (arguments[0].text() == "SET" && arguments.size() > 2)
    return variables_.Set(VariableOfPolicy(subject),
                          SwitchText(Fact::Constant(arguments[2].text() == "NEW")));
  if (arguments[0].text() != "VERSION") return;
  const std::vector<std::string> range = absl::StrSplit(subject, "...");
  if (project_.oldest_cmake.empty() && IsKnown(subject)) project_.oldest_cmake = range[0];
  for (const auto& [policy, release] : kPolicies) {
    const Fact is_new = !Compared(range.back(), "VERSION_LESS", std::string(release), Context());
    variables_.Set(VariableOfPolicy(policy), {{is_new.Surely(), "ON"}});
  }
}

// A parent project can make one NEW that this project leaves unset.
Fact Interpreter::IsNew(string_view policy) {
  const Items value = variables_.Peek(VariableOfPolicy(policy)).items;
  Fact is_left = Fact::Constant(true);
  for (const Item& item : value) is_left &= !item.when;
  return variables_.TruthOf(value) |
         (tracing_ != nullptr ? is_left & tracing_->requests.new_policies.at(policy) : Fact());
}

}  // namespace tfconfig::cmake
