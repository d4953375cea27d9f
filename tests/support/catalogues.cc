#include "tests/support/catalogues.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "service/workspace/project.h"

namespace tfconfig {
namespace {

std::optional<Catalogue> Load(const Files& files, Diagnostics& diagnostics) {
  const FakeHost host(files);
  return LoadCatalogue({&host, FakeHost::kWorkspace, "tfconfig.yaml"}, diagnostics);
}

// Over the platforms and the first `features` features.
std::string RandomCondition(Random& random, int features, int depth) {
  if (depth == 0 || random.Percent(25)) {
    if (features > 0 && random.Percent(90)) return absl::StrCat("f", random.Below(features));
    return std::vector<std::string>{"linux", "windows", "arm64", "linux_x86_64"}[random.Below(4)];
  }
  const std::string a = RandomCondition(random, features, depth - 1);
  const std::string b = RandomCondition(random, features, depth - 1);
  const std::string c = RandomCondition(random, features, 0);
  const std::vector<std::string> forms = {
      absl::StrCat("not ", a),
      absl::StrCat("(", a, " and ", b, ")"),
      absl::StrCat("(", a, " or ", b, ")"),
      absl::StrCat("(", a, " or ", b, ")"),
      absl::StrCat("(", a, " or ", b, " or not ", c, ")"),
      absl::StrCat("(", a, " implies ", b, ")"),
      absl::StrCat("at_most_one(", a, ", ", b, ", ", c, ")"),
      absl::StrCat("exactly_one(", a, ", ", b, ", ", c, ")"),
  };
  return forms[random.Below(static_cast<int>(forms.size()))];
}

std::string RandomFeature(Random& random, int index) {
  std::string text = absl::StrCat("  f", index, ":\n");
  if (random.Percent(45)) {
    absl::StrAppend(&text, "    default: ",
                    random.Percent(70) ? "true" : RandomCondition(random, index, 1), "\n");
  }
  if (random.Percent(20))
    absl::StrAppend(&text, "    platforms: ", RandomCondition(random, 0, 1), "\n");
  if (index > 0 && random.Percent(65)) {
    absl::StrAppend(&text, "    requires: ", RandomCondition(random, index, 2), "\n");
  }
  if (index > 0 && random.Percent(35))
    absl::StrAppend(&text, "    conflicts: f", random.Below(index), "\n");
  if (random.Percent(15)) text += "    manual: true\n";
  return text;
}

}  // namespace

std::vector<std::string> Rendered(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const Diagnostic& d : diagnostics.Sorted()) {
    lines.push_back(absl::StrCat(d.place.file, ":", d.place.line, ":", d.place.column, ": ",
                                 d.message, " | ", d.help));
  }
  return lines;
}

Catalogue CatalogueOf(const std::string& yaml) {
  Diagnostics diagnostics;
  std::optional<Catalogue> catalogue = Load({{"tfconfig.yaml", yaml}}, diagnostics);
  if (!catalogue) throw std::runtime_error(absl::StrJoin(Rendered(diagnostics), "\n"));
  return *std::move(catalogue);
}

std::vector<std::string> FaultsOf(const Files& files) {
  Diagnostics diagnostics;
  Load(files, diagnostics);
  return Rendered(diagnostics);
}

Platform PlatformOf(const Catalogue& catalogue, string_view name) {
  return catalogue.platforms.Find(name, {}).value();
}

Requests RequestsOf(const Catalogue& catalogue, string_view words) {
  Requests requests;
  for (const string_view word : absl::StrSplit(words, ' ', absl::SkipEmpty())) {
    requests.push_back({catalogue.Find(word.substr(1)).value(), word[0] == '+'});
  }
  return requests;
}

std::string RandomCatalogue(Random& random, int count) {
  std::vector<std::string> features;
  for (int index = 0; index < count; ++index) {
    const std::string feature = RandomFeature(random, index);
    features.insert(features.begin() + random.Below(index + 1), feature);
  }
  std::string text = absl::StrCat("features:\n", absl::StrJoin(features, ""), "rules:\n");
  for (int rules = random.Below(3); rules > 0; --rules) {
    absl::StrAppend(&text, "  - require: ", RandomCondition(random, count, 2), "\n");
  }
  return text;
}

}  // namespace tfconfig
