#include "engine/checkout/trait_reader.h"

#include <re2/re2.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/base/version_text.h"
#include "engine/builds/bazel/fetched.h"

namespace tfconfig {
namespace {

const YamlNode kScriptFile{.kind = YamlNode::Kind::kScalar, .text = "configure.py"};

// Each match as its groups joined by dots, or as "1" if the pattern has none.
std::vector<std::string> MatchesOf(const std::string& pattern, const std::string& text, bool all) {
  const RE2 expression(pattern, RE2::Latin1);
  std::vector<re2::StringPiece> groups(expression.NumberOfCapturingGroups() + 1);
  std::vector<std::string> found;
  for (size_t at = 0; (all || found.empty()) &&
                      expression.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(),
                                       static_cast<int>(groups.size()));) {
    std::vector<std::string> parts;
    for (size_t i = 1; i < groups.size(); ++i) parts.emplace_back(groups[i]);
    AddOnce(found, parts.empty() ? "1" : absl::StrJoin(parts, "."));
    at = groups[0].data() + groups[0].size() - text.data();
  }
  return found;
}

std::string Search(const YamlNode& entry, const std::string& text) {
  const std::vector<std::string> parts =
      entry.Has("within") ? MatchesOf(entry["within"].text, text, false) : std::vector{text};
  if (parts.empty()) return "";
  return absl::StrJoin(MatchesOf(entry["finds"].text, parts[0], entry.Has("all")), ",");
}

// Python's word for no, which a pattern may capture.
std::string WithoutFalse(std::string value) { return value == "False" ? "" : std::move(value); }

}  // namespace

const YamlNode& CheckoutTable(const std::string& name) {
  static SourceSet sources;
  static const std::map<std::string, YamlNode> tables = [] {
    std::map<std::string, YamlNode> all;
    for (const std::string table : {"projects", "script", "tree"}) {
      const std::string path = absl::StrCat("features/checkouts/", table, ".yaml");
      Diagnostics none;
      all[table] = ParseYaml(sources.Add(path, std::string(*ReadEmbedded(path))), none);
    }
    return all;
  }();
  return tables.at(name);
}

Traits UsualTraits(const std::string& release) {
  Traits traits;
  for (const std::string table : {"script", "tree"}) {
    for (const YamlNode& entry : CheckoutTable(table).children) {
      std::string& value = traits[entry.key];
      for (const YamlNode& step : entry["since"].children) {
        // What is older than the first release is taken to be like it.
        if (IsOlder(release, step.key) && step.key != "1.15") break;
        value = absl::StrJoin(Mapped(step.Scalars(), &YamlNode::text), ",");
      }
    }
  }
  return traits;
}

// "@NAME/PATH" lies in a repository that Bazel has fetched.
const std::optional<std::string>& TraitReader::TextOf(const std::string& path) {
  const auto [entry, is_new] = texts_.try_emplace(path);
  if (!is_new) return entry->second;
  std::string file = JoinPath(root_, path);
  if (path[0] == '@') {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(path.substr(1), absl::MaxSplits('/', 1));
    const auto fetched =
        bazel::FindFetchedRepositories(host_, root_, bazel::RcConfigs(RcWith("").files()));
    if (!fetched.contains(parts.first)) return entry->second;
    file = JoinPath(fetched.at(parts.first), parts.second);
  }
  if (absl::StatusOr<std::string> text = host_.Read(file); text.ok())
    entry->second = *std::move(text);
  return entry->second;
}

const OwnRc& TraitReader::RcWith(const std::string& config) {
  return rcs_
      .try_emplace(config, host_, root_, local_file_,
                   config.empty() ? "" : "build --config=" + config)
      .first->second;
}

std::optional<std::string> TraitReader::Find(const YamlNode& entry, const YamlNode& files) {
  std::optional<std::string> found;
  for (const YamlNode* file : files.Scalars()) {
    if (const std::optional<std::string>& text = TextOf(file->text)) found = Search(entry, *text);
    if (!found.value_or("").empty()) break;
  }
  return found;
}

std::optional<std::string> TraitReader::FindInRc(const YamlNode& entry) {
  if (!TextOf(".bazelrc")) return std::nullopt;
  const std::string& config = entry["config"].text;
  if (!entry.Has("option")) return RcWith("").Defines(config) ? "1" : "";
  const std::optional<std::string> option =
      RcWith(config).OptionsOf({}).InPlaceOf(entry["option"].text);
  if (!option) return "";
  return entry.Has("finds") ? Search(entry, ValueOfOption(*option)) : "1";
}

std::optional<bool> TraitReader::KnowsScript() {
  const std::optional<std::string> found =
      Find(CheckoutTable("script")["known_script"], kScriptFile);
  return found ? std::optional(!found->empty()) : std::nullopt;
}

Traits TraitReader::ReadAll(Traits usual, bool reads_script) {
  Traits traits = std::move(usual);
  const auto take = [&](const YamlNode& entry, const std::optional<std::string>& found) {
    if (found && (!found->empty() || !entry.Has("or_release")))
      traits[entry.key] = WithoutFalse(*found);
  };
  for (const YamlNode& entry : CheckoutTable("script").children) {
    if (reads_script) take(entry, Find(entry, kScriptFile));
  }
  for (const YamlNode& entry : CheckoutTable("tree").children) {
    // It is the first, and what one user has configured is no trait of the checkout.
    local_file_ = traits["bazelrc"];
    const bool is_in_rc = entry.Has("option") || entry.Has("config");
    take(entry, is_in_rc ? FindInRc(entry) : Find(entry, entry["in"]));
  }
  return traits;
}

}  // namespace tfconfig
