// The `configure` key. Its lists run on from one file to the next.

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/setting_syntax.h"
#include "engine/host/file_rules.h"

namespace tfconfig {
namespace {

bool HasKeys(Loader& loader, const YamlNode& node, std::initializer_list<string_view> keys) {
  if (node.kind == YamlNode::Kind::kFaulty ||
      Contains(node.children, YamlNode::Kind::kFaulty, &YamlNode::kind)) {
    return false;
  }
  for (const string_view key : keys) {
    if (node.Has(key)) continue;
    loader.diagnostics.Error("missing-key", node.location,
                             absl::StrCat("this entry has no '", key, "'"), "add it");
    return false;
  }
  return true;
}

std::string ReadPath(Loader& loader, const std::string& text, const Location& at) {
  std::string path = JoinPath("", text);
  if (!IsProjectPath(path) || path != Printable(path) || absl::StrContains(path, '\\')) {
    loader.BadValue(at, absl::StrCat("'", text, "' is not among the workspace's own files"),
                    "write a path relative to the workspace, with '/' and without '..' or '.git'");
  } else if (path == kSavedRequestsFile || path == loader.catalogue.local_bazelrc ||
             path == kLocalCmakeFile) {
    loader.BadValue(at, absl::StrCat("tfconfig keeps ", path, " for itself"), "name another file");
  }
  return path;
}

std::vector<NamedTemplate> ReadByPath(Loader& loader, SettingSyntax& syntax, const YamlNode& map) {
  return Mapped(map.children, [&](const YamlNode& entry) {
    return NamedTemplate{ReadPath(loader, entry.key, entry.key_location),
                         syntax.ReadTemplate(entry)};
  });
}

void AddFeatures(Loader& loader, const YamlNode& list, std::vector<FeatureId>& features) {
  for (const YamlNode* item : list.Scalars()) {
    if (const std::optional<FeatureId> feature = loader.FindFeature(*item)) {
      features.push_back(*feature);
    }
  }
}

Effect ReadEffect(Loader& loader, SettingSyntax& syntax, const YamlNode& node) {
  Effect effect{syntax.ReadGuard(node["when"]), node.location, syntax.ReadBuildInputs(node)};
  AddFeatures(loader, node["leave_out"], effect.left_out);
  AddFeatures(loader, node["enable"], effect.enabled);
  AddFeatures(loader, node["disable"], effect.disabled);
  effect.scripts = ReadByPath(loader, syntax, node["scripts"]);
  effect.links = ReadByPath(loader, syntax, node["links"]);
  for (const YamlNode& edit : node["edits"].children) {
    if (!HasKeys(loader, edit, {"file", "from", "to"})) continue;
    effect.edits.push_back({ReadPath(loader, edit["file"].text, edit["file"].location),
                            edit["from"].text, edit["to"].text});
  }
  for (const YamlNode& entry : node["delete"].children) {
    effect.deletions.push_back({ReadPath(loader, entry.key, entry.key_location), entry.text});
  }
  if (node["next"].is_scalar()) effect.next = syntax.ReadTemplate(node["next"]);
  return effect;
}

SettingLimit ReadLimit(Loader& loader, SettingSyntax& syntax, const YamlNode& node) {
  const auto prose = [&](YamlNode scalar) {
    scalar.text = loader.OneLine(scalar);
    return syntax.ReadTemplate(scalar);
  };
  if (node["require"].children.size() > 1) {
    loader.diagnostics.Error("condition", node["require"].location,
                             "a list under 'require' could mean all of these or any of them",
                             "join them with 'and' or with 'or'");
  }
  const auto severity = loader.ReadWord(node["severity"], {"error", "warning", "note"});
  return {syntax.ReadGuard(node["when"]), syntax.ReadGuard(node["require"]),
          static_cast<Severity>(severity.value_or(0)), prose(node["message"]), prose(node["hint"])};
}

}  // namespace

// `configure` replaces that file without asking, so a catalogue cannot name just any.
void LoadLocalBazelrc(Loader& loader) {
  const YamlNode& name = loader.Single({"configure", "bazelrc"});
  if (!name.is_scalar()) return;
  if (IsWord(name.text, ".-") && IsLocalBazelrc(name.text)) {
    loader.catalogue.local_bazelrc = name.text;
    return;
  }
  loader.BadValue(name.location, absl::StrCat("'", name.text, "' cannot be the local bazelrc"),
                  "name a file at the top of the workspace that ends in _configure.bazelrc");
}

void LoadConfigure(Loader& loader) {
  Settings& settings = loader.catalogue.settings;
  SettingSyntax syntax(loader, settings.size());
  for (const YamlNode& document : loader.documents) {
    const YamlNode& node = document["configure"];
    if (node.Has("ask")) {
      if (!settings.asked) settings.asked.emplace();
      AddFeatures(loader, node["ask"], *settings.asked);
    }
    AddFeatures(loader, node["dependent"], settings.dependent);
    for (const YamlNode& item : node["limits"].children) {
      if (HasKeys(loader, item, {"require"})) {
        settings.limits.push_back(ReadLimit(loader, syntax, item));
      }
    }
    for (const YamlNode& item : node["effects"].children) {
      settings.effects.push_back(ReadEffect(loader, syntax, item));
    }
    for (const YamlNode& item : node["unread"].children) {
      if (!HasKeys(loader, item, {"env", "hint"})) continue;
      settings.unread.push_back({syntax.ReadGuard(item["when"]), ReadVariables(loader, item["env"]),
                                 loader.OneLine(item["hint"])});
    }
  }
}

}  // namespace tfconfig
