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

std::string OneOf(Random& random, const std::vector<std::string>& texts) {
  return texts[random.Below(static_cast<int>(texts.size()))];
}

// Of the probes, and of the settings that the feature with this index may name.
std::string RandomInput(Random& random, int index) {
  if (index > 1 && random.Percent(55))
    return "c " + OneOf(random, {"== a", "== b", "!= a", "!= b"});
  if (index == 0 || random.Percent(50)) return OneOf(random, {"p", "p", "p", "clang", "gcc"});
  return absl::StrCat("n ", OneOf(random, {"<", "<=", "==", "!=", ">", ">="}), " ",
                      1 + random.Below(4));
}

// Over the platforms and the first `features` features.
std::string RandomCondition(Random& random, int features, int depth, Kinds kinds, int index) {
  if (depth == 0 || random.Percent(25)) {
    if (kinds == Kinds::kAll && random.Percent(45)) return RandomInput(random, index);
    if (features > 0 && random.Percent(90)) return absl::StrCat("f", random.Below(features));
    return std::vector<std::string>{"linux", "windows", "arm64", "linux_x86_64"}[random.Below(4)];
  }
  const std::string a = RandomCondition(random, features, depth - 1, kinds, index);
  const std::string b = RandomCondition(random, features, depth - 1, kinds, index);
  const std::string c = RandomCondition(random, features, 0, kinds, index);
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

std::string RandomFeature(Random& random, int index, Kinds kinds) {
  std::string text = absl::StrCat("  f", index, ":\n");
  if (random.Percent(45)) {
    absl::StrAppend(&text, "    default: ",
                    random.Percent(70) ? "true" : RandomCondition(random, index, 1, kinds, index),
                    "\n");
  }
  if (random.Percent(20))
    absl::StrAppend(&text, "    platforms: ", RandomCondition(random, 0, 1, Kinds::kFeatures, 0),
                    "\n");
  if (index > 0 && random.Percent(65)) {
    absl::StrAppend(&text, "    requires: ", RandomCondition(random, index, 2, kinds, index), "\n");
  }
  // A soft feature cannot be in a conflict, so the odd ones keep out of them.
  if (kinds == Kinds::kAll && index % 2 == 1) {
    if (random.Percent(60)) text += "    unmet: ignore\n";
  } else if (index > 0 && random.Percent(35)) {
    absl::StrAppend(&text, "    conflicts: f", kinds == Kinds::kAll ? 0 : random.Below(index),
                    "\n");
  }
  if (random.Percent(15)) text += "    manual: true\n";
  return text;
}

std::string RandomSettings(Random& random) {
  std::string text = absl::StrCat(
      "probes:\n  p: {assume: ", random.Percent(70) ? "true" : "false",
      "}\nsettings:\n  n:\n    type: number\n    cmake: NUMBER\n    min: 1\n    max: 4\n");
  const auto add = [&](int chance, string_view start, int features, string_view end = "") {
    if (!random.Percent(chance)) return;
    absl::StrAppend(&text, "    ", start, "'",
                    RandomCondition(random, features, 1, Kinds::kAll, features - 1), "'", end,
                    "\n");
  };
  absl::StrAppend(&text, "    default: ", 1 + random.Below(4), "\n");
  add(15, "when: ", 1);
  add(30, "defaults: [{when: ", 1, ", value: 3}]");
  absl::StrAppend(&text, "  c:\n    default: ", OneOf(random, {"a", "b"}), "\n");
  const std::string third = OneOf(random, {"x", "x", "x", "y"});
  add(20, "when: ", 2);
  add(50, "defaults: [{when: ", 2,
      absl::StrCat(", value: ", OneOf(random, {"a", "b", third}), "}]"));
  text += "    choices:\n";
  for (const std::string& choice : {std::string("a"), std::string("b"), third}) {
    absl::StrAppend(&text, "      ", choice, ":\n");
    add(40, "    requires: ", 2);
    if (random.Percent(15)) text += "        platforms: not arm64\n";
  }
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

std::string RandomCatalogue(Random& random, int count, Kinds kinds) {
  std::vector<std::string> features;
  for (int index = 0; index < count; ++index) {
    const std::string feature = RandomFeature(random, index, kinds);
    features.insert(features.begin() + random.Below(index + 1), feature);
  }
  std::string text = absl::StrCat("features:\n", absl::StrJoin(features, ""), "rules:\n");
  for (int rules = random.Below(3); rules > 0; --rules) {
    absl::StrAppend(&text, "  - require: ", RandomCondition(random, count, 2, kinds, count), "\n");
  }
  return kinds == Kinds::kAll ? text + RandomSettings(random) : text;
}

}  // namespace tfconfig
