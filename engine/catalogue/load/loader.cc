#include "engine/catalogue/load/loader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/budget.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/old_names.h"
#include "engine/catalogue/setting_value.h"

namespace tfconfig {

const YamlNode& Loader::Single(std::initializer_list<string_view> keys) {
  const YamlNode* found = &YamlNode::kAbsent;
  for (const YamlNode& document : documents) {
    const YamlNode* node = &document;
    for (const string_view key : keys) node = &(*node)[key];
    if (node->kind == YamlNode::Kind::kNull) continue;
    if (found == &YamlNode::kAbsent) {
      found = node;
    } else {
      ReportDuplicate(absl::StrJoin(keys, "."), found->key_location, node->key_location,
                      diagnostics);
    }
  }
  return *found;
}

std::vector<const YamlNode*> Loader::Entries(string_view key, size_t most) {
  std::vector<const YamlNode*> entries;
  absl::flat_hash_map<string_view, Location> by_name;
  for (const YamlNode& document : documents) {
    for (const YamlNode& entry : document[key].children) {
      if (const auto first = by_name.find(entry.key); first != by_name.end()) {
        ReportDuplicate(entry.key, first->second, entry.key_location, diagnostics);
        continue;
      }
      entries.push_back(&entry);
      // A file has no key twice, so those of the last need not be remembered.
      if (&document != &documents.back()) by_name.emplace(entry.key, entry.key_location);
    }
  }
  if (entries.size() > most) {
    throw PastCap{{entries[most]->key_location,
                   absl::StrCat("'", key, "' has more than ", most, " entries"),
                   "remove those that are not in use"}};
  }
  return entries;
}

std::string Loader::OneLine(const YamlNode& scalar) {
  if (!scalar.is_scalar()) return "";
  std::string line = scalar.text;
  for (char& c : line) {
    if (!absl::ascii_iscntrl(c)) continue;
    if (!absl::ascii_isspace(c) && !CheckPrintable(scalar)) break;
    c = ' ';
  }
  absl::RemoveExtraAsciiWhitespace(&line);
  return line;
}

bool Loader::CheckPrintable(const YamlNode& scalar) {
  if (std::ranges::none_of(scalar.text, absl::ascii_iscntrl)) return true;
  BadValue(scalar.location, "this text holds a line break, a tab or another control character",
           "in double quotes a backslash starts an escape: use single quotes");
  return false;
}

bool Loader::CheckSlashes(const YamlNode& scalar) {
  if (!absl::StrContains(scalar.text, '\\')) return true;
  BadValue(scalar.location, absl::StrCat("'", scalar.text, "' has a backslash"), kSlashAdvice);
  return false;
}

bool Loader::CheckLabel(const YamlNode& scalar) {
  const std::string& label = scalar.text;
  if (IsFullLabel(label)) return CheckPrintable(scalar);
  BadValue(scalar.location, absl::StrCat("'", label, "' is not an absolute Bazel label"),
           "write //package:name or '@repository//package:name'");
  return false;
}

bool Loader::CheckName(const YamlNode& entry, string_view what) {
  if (IsPlainName(entry.key)) return true;
  BadValue(
      entry.key_location, absl::StrCat("'", entry.key, "' cannot name a ", what),
      "use ASCII letters, digits, and after the first '_' and '-'; other text belongs in 'help'");
  return false;
}

std::optional<int> Loader::ReadWord(const YamlNode& scalar, const std::vector<std::string>& words) {
  if (!scalar.is_scalar()) return std::nullopt;
  const auto found = std::ranges::find(words, scalar.text);
  if (found != words.end()) return found - words.begin();
  BadValue(scalar.location, absl::StrCat("'", scalar.key, "' cannot be '", scalar.text, "'"),
           DidYouMean(scalar.text, words, "write " + ListInWords(words, "or")));
  return std::nullopt;
}

string_view Loader::MeaningOf(const std::string& name) const {
  if (catalogue.Find(name)) return "a feature";
  if (FindPart(catalogue.platforms.systems, name) || FindPart(catalogue.platforms.cpus, name) ||
      catalogue.platforms.FindPair(name)) {
    return "a platform";
  }
  return IsConditionKeyword(name) || name == kPlatformWord ? "a reserved word" : "";
}

AtomId Loader::AddAtom(Atom atom) {
  catalogue.other_atoms.push_back(std::move(atom));
  return catalogue.atom_count() - 1;
}

std::optional<FeatureId> Loader::FindFeature(const YamlNode& scalar) {
  const std::optional<FeatureId> feature = catalogue.FindByAnyName(scalar.text);
  if (!ReportOldName(catalogue, scalar.text, scalar.location, diagnostics) && !feature) {
    UnknownName(scalar.location, absl::StrCat("unknown feature '", scalar.text, "'"),
                DidYouMean(scalar.text, catalogue.FeatureNameList(),
                           "name a feature of the catalogue, or several as [a, b]"));
  }
  return feature;
}

void Loader::UnknownName(const Location& at, std::string message, std::string help) {
  unknown_names.Error("unknown-name", at, std::move(message), std::move(help));
}

void Loader::BadValue(const Location& at, std::string message, std::string help) {
  diagnostics.Error("bad-value", at, std::move(message), std::move(help));
}

}  // namespace tfconfig
