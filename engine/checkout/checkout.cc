#include "engine/checkout/checkout.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/base/version_text.h"
#include "engine/checkout/trait_reader.h"

namespace tfconfig {
namespace {

// A row of the table of projects, and a release of it.
struct Release {
  const YamlNode* project = nullptr;
  std::string number;  // Empty if the project has none, or it cannot be read.

  const YamlNode& operator[](string_view key) const { return (*project)[key]; }
  bool operator==(const Release&) const = default;

  bool IsListed() const {
    return !project->Has("releases") ||
           Contains((*this)["releases"].children, number, &YamlNode::text);
  }
  std::string Title() const {
    return absl::StrCat((*this)["name"].text, number.empty() ? "" : " ", number);
  }
  // The only release of a series goes by the name of that.
  std::string CatalogueName() const {
    const std::string& base = (*this)["catalogue"].text;
    if (number.empty()) return base;
    return absl::StrCat(base, "-", IsOlder(number, "2.0") ? ShortVersion(number, 1) : number);
  }
};

const std::vector<YamlNode>& Projects() { return CheckoutTable("projects").children; }

std::optional<Release> Recognize(const Host& host, const std::string& root, TraitReader& reader) {
  const auto found = [&](const YamlNode& entry) {
    return reader.Find(entry, entry["in"]).value_or("");
  };
  for (const YamlNode& project : Projects()) {
    const bool is_marked =
        std::ranges::any_of(project["marks"].children, [&](const YamlNode& file) {
          return host.KindOf(JoinPath(root, file.text)) == FileKind::kFile;
        });
    if (!is_marked || (project.Has("confirmed_by") && found(project["confirmed_by"]).empty()))
      continue;
    Release release{&project};
    for (const YamlNode& entry : project["versions"].children) {
      if (release.number.empty()) release.number = found(entry);
    }
    return release;
  }
  return std::nullopt;
}

// The name of a series means the checkout's own release, if that is of the series.
Release ReleaseNamed(const std::string& name, const std::optional<Release>& own) {
  for (const YamlNode& project : Projects()) {
    const std::string& base = project["catalogue"].text;
    if (!name.starts_with(base)) continue;
    const std::string number = name.substr(std::min(name.size(), base.size() + 1));
    if (!project["series"].Has(number)) return {&project, number};
    const bool is_own = own && own->project == &project && ShortVersion(own->number, 1) == number;
    return is_own ? *own : Release{&project, project["series"][number].text};
  }
  return {};
}

std::string MisfitOf(const Release& release, std::optional<bool> knows_script) {
  if (release.IsListed()) return "";
  if (release.number.empty()) return "its release is not where TensorFlow's files have it";
  if (!release["series"].Has(ShortVersion(release.number, 1))) return "none is for that series";
  if (!knows_script.has_value()) return "it has no configure.py to tell how it is set up";
  return *knows_script ? "" : "its configure.py sets CUDA up in a way that none describes";
}

Traits TraitsOf(const Release& release, TraitReader& reader, bool is_own, bool reads_script) {
  const auto put = [&](string_view key, Traits& traits) {
    for (const YamlNode& entry : release[key].children) traits[entry.key] = entry.text;
  };
  Traits usual = UsualTraits(release.number.empty() ? release["like"].text : release.number);
  put("traits", usual);
  Traits traits = reader.ReadAll(std::move(usual), reads_script);
  put("fixed", traits);
  traits["title"] = release.Title();
  traits["checkout"] = std::string(is_own ? "1" : "");
  return traits;
}

}  // namespace

std::vector<std::string> BuiltInCatalogueNames() {
  std::vector<std::string> names;
  for (const YamlNode& project : Projects()) {
    for (const YamlNode& series : project["series"].children)
      names.push_back(absl::StrCat(project["catalogue"].text, "-", series.key));
    for (const YamlNode& number : project["releases"].children)
      AddOnce(names, Release{&project, number.text}.CatalogueName());
    if (!project.Has("releases")) names.push_back(project["catalogue"].text);
  }
  return names;
}

bool FitsBuiltIn(const Host& host, const std::string& root) {
  TraitReader reader(host, root);
  const std::optional<Release> own = Recognize(host, root, reader);
  return own && (own->IsListed() || MisfitOf(*own, reader.KnowsScript()).empty());
}

bool MayBeBuiltIn(const Host& host, const std::string& root, string_view stamped) {
  return Contains(BuiltInCatalogueNames(), absl::StripSuffix(stamped, ".yaml")) ||
         FitsBuiltIn(host, root);
}

BuiltIn ChooseBuiltIn(const Host& host, const std::string& root, const std::string& name) {
  TraitReader reader(host, root);
  const std::optional<Release> own = Recognize(host, root, reader);
  Release release = own && name.empty()
                        ? *own
                        : ReleaseNamed(name.empty() ? BuiltInCatalogueNames()[0] : name, own);
  const std::optional<bool> knows_script = release == own ? reader.KnowsScript() : std::nullopt;
  BuiltIn chosen{.checkout = own ? own->Title() : "", .misfit = MisfitOf(release, knows_script)};
  if (!chosen.misfit.empty() && !name.empty()) {
    // Whoever names a catalogue gets it.
    release = ReleaseNamed(name, std::nullopt);
    chosen.misfit.clear();
  }
  if (!chosen.misfit.empty()) return chosen;
  chosen.name = release.CatalogueName();
  chosen.is_for_other_checkout = own && release != *own;
  chosen.source = {.path = absl::StrCat("features/catalogues/", release["catalogue"].text, ".yaml"),
                   .traits = TraitsOf(release, reader, own.has_value(),
                                      release == own && knows_script.value_or(false))};
  chosen.goals = Mapped(release["goals"].children, &YamlNode::text);
  chosen.mobile_goals = Mapped(release["mobile_goals"].children, &YamlNode::text);
  chosen.script_variables =
      absl::StrSplit(chosen.source.traits["script_variables"], ',', absl::SkipEmpty());
  return chosen;
}

}  // namespace tfconfig
