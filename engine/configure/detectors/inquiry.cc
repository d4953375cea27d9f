#include "engine/configure/detectors/inquiry.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/host/programs.h"
#include "engine/host/spelling.h"
#include "engine/host/wildcards.h"

namespace tfconfig {
namespace {

constexpr size_t kMaxQuotedOutput = 200;

std::string VersionInName(const std::string& name) {
  return name.substr(std::min(name.size(), name.find_first_of("0123456789")));
}

string_view Definition(string_view header, string_view name) {
  for (size_t at = header.find(name); at != string_view::npos; at = header.find(name, at + 1)) {
    const string_view rest = header.substr(header.rfind('\n', at) + 1);
    const std::vector<string_view> words = absl::StrSplit(
        rest.substr(0, rest.find('\n')), absl::ByAnyChar("# \t\r()/"), absl::SkipEmpty());
    if (words.size() > 2 && words[0] == "define" && words[1] == name) return words[2];
  }
  return "";
}

}  // namespace

std::string Inquiry::Input(const std::string& name) const {
  return query_.inputs.contains(name) ? query_.inputs.at(name) : "";
}

std::vector<std::string> Inquiry::InputList(const std::string& name) const {
  std::vector<std::string> items = absl::StrSplit(Input(name), ',', absl::SkipWhitespace());
  for (std::string& item : items) absl::StripAsciiWhitespace(&item);
  return items;
}

std::string Inquiry::BasisFact(const std::string& name) const {
  return query_.basis && query_.basis->facts.contains(name) ? query_.basis->facts.at(name) : "";
}

std::string Inquiry::PathIn(const std::string& variable) const {
  const std::string path = host_.Environment(variable).value_or("");
  return path.empty() ? "" : PathFromHere(host_, path);
}

std::string Inquiry::Text(const std::string& path) const { return host_.Read(path).value_or(""); }

bool Inquiry::IsFolder(const std::string& path) const {
  return host_.KindOf(path) == FileKind::kDirectory;
}

bool Inquiry::IsFile(const std::string& path) const {
  return host_.KindOf(path) == FileKind::kFile;
}

std::vector<std::string> Inquiry::Matches(const std::string& base, string_view pattern) const {
  const size_t star = pattern.find('*');
  if (star == string_view::npos) {
    const std::string path = JoinPath(base, pattern);
    return host_.KindOf(path) == FileKind::kMissing ? std::vector<std::string>()
                                                    : std::vector{path};
  }
  const size_t start = pattern.rfind('/', star) + 1;
  const size_t end = std::min(pattern.size(), pattern.find('/', star));
  const std::string folder = JoinPath(base, pattern.substr(0, start));
  const std::string part(pattern.substr(start, end - start));
  std::vector<std::string> names;
  for (const DirectoryEntry& entry : host_.ListReadable(folder)) {
    if (MatchesWildcards(part, entry.name)) names.push_back(entry.name);
  }
  std::ranges::stable_sort(names, [](const std::string& a, const std::string& b) {
    return IsOlder(VersionInName(b), VersionInName(a));
  });
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    const std::vector<std::string> below =
        Matches(JoinPath(folder, name), pattern.substr(std::min(pattern.size(), end + 1)));
    Append(paths, below);
  }
  return paths;
}

std::string Inquiry::FirstMatch(const std::vector<std::string>& bases,
                                std::initializer_list<string_view> patterns) const {
  for (const std::string& base : bases) {
    for (const string_view pattern : patterns) {
      const std::vector<std::string> paths = Matches(base, pattern);
      if (!paths.empty()) return paths[0];
    }
  }
  return "";
}

std::vector<Candidate> Inquiry::OnPath(string_view name) {
  if (const auto program = FindProgram(host_, name)) return {{*program, "on PATH"}};
  Miss("PATH", absl::StrCat("has no ", name));
  return {};
}

std::optional<std::string> Inquiry::Output(Invocation invocation, Names names) {
  last_program_ended_ = false;
  std::string& program = invocation.arguments[0];
  const std::optional<std::string> runnable = ProgramAt(host_, program);
  if (!runnable) return Miss(program, IsFile(program) ? "is not executable" : "does not exist");
  program = *runnable;
  if (const std::string objection = trust_.Objection(program, names); !objection.empty()) {
    record_.has_refused = true;
    return Miss(program, objection);
  }
  if (invocation.directory.empty()) invocation.directory = ParentPath(program);
  const absl::StatusOr<ProgramOutput> output = host_.Run(invocation);
  if (!output.ok())
    return Miss(program, absl::StrCat("cannot be run: ", output.status().message()));
  last_program_ended_ = true;
  if (output->exit_code == 0) return absl::StrCat(output->out, "\n", output->err);
  std::string said = output->err.empty() ? output->out : output->err;
  absl::RemoveExtraAsciiWhitespace(&said);
  return Miss(program, absl::StrCat("fails with exit code ", output->exit_code,
                                    said.empty() ? "" : ": ", said.substr(0, kMaxQuotedOutput)));
}

std::optional<Detection> Inquiry::First(const std::vector<Candidate>& candidates, Examine examine) {
  for (const Candidate& candidate : candidates) {
    const size_t earlier_warnings = record_.warnings.size();
    if (std::optional<Detection> detection = examine(*this, candidate.path)) {
      detection->how = candidate.how;
      return detection;
    }
    record_.warnings.resize(earlier_warnings);
  }
  return std::nullopt;
}

std::optional<Detection> Inquiry::Through(const std::string& variable, const std::string& path,
                                          Examine examine) {
  trust_.Vouch(path);
  std::optional<Detection> detection = First({{path, "through " + variable}}, examine);
  if (!detection) record_.wrong_variable = variable;
  return detection;
}

std::nullopt_t Inquiry::Miss(string_view place, string_view cause) {
  AddOnce(record_.tried, absl::StrCat(place, place.empty() ? "" : " ", cause));
  return std::nullopt;
}

std::string MacroValue(string_view header, string_view name) {
  string_view value = Definition(header, name);
  if (!value.empty() && !IsVersion(value)) value = Definition(header, value);
  return IsVersion(value) ? std::string(value) : "";
}

std::string VersionInMacros(string_view header, const std::vector<std::string>& names) {
  std::vector<std::string> numbers;
  for (const std::string& name : names) {
    std::string number = MacroValue(header, name);
    if (number.empty()) break;
    numbers.push_back(std::move(number));
  }
  return absl::StrJoin(numbers, ".");
}

}  // namespace tfconfig
