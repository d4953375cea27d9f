#include "engine/catalogue/load/setting_syntax.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/suggestions.h"
#include "engine/base/version_text.h"
#include "engine/base/words.h"

namespace tfconfig {
namespace {

using Relation = Comparison::Relation;

// Each comes before those that it starts with.
constexpr std::array<std::pair<string_view, Relation>, 7> kRelations = {{
    {"==", Relation::kEqual},
    {"!=", Relation::kUnequal},
    {"<=", Relation::kAtMost},
    {">=", Relation::kAtLeast},
    {"<", Relation::kLess},
    {">", Relation::kGreater},
    {"has ", Relation::kHas},
}};

// Takes a name or an operand from the start of `text`, and the blanks after it.
string_view TakeWord(string_view& text) {
  const string_view word = text.substr(0, text.find_first_of(" \t\n(),=!<>"));
  text = absl::StripLeadingAsciiWhitespace(text.substr(word.size()));
  return word;
}

std::vector<std::string> FactsOf(const Setting& setting) {
  std::vector<std::string> facts = FactsOfType(setting.type);
  if (setting.detector != nullptr) {
    Append(facts, setting.detector->facts);
  }
  facts.emplace_back(kGivenFact);
  return facts;
}

}  // namespace

Guard SettingSyntax::ReadGuard(const YamlNode& node) {
  if (!node.is_scalar() && node.kind != YamlNode::Kind::kList) return {};
  names_host_ = false;
  Clause clause = ParseCondition(
      node, NamesAllowed::kAll, loader_,
      [this](const YamlNode& scalar, size_t& offset) { return Read(scalar, offset); });
  const auto one_line = [&](const YamlNode* item) { return loader_.OneLine(*item); };
  return {clause.condition, absl::StrJoin(Mapped(node.Scalars(), one_line), " or "),
          clause.location, names_host_};
}

std::optional<Formula> SettingSyntax::Read(const YamlNode& scalar, size_t& offset) {
  Catalogue& catalogue = loader_.catalogue;
  string_view rest = string_view(scalar.text).substr(offset);
  const string_view name = TakeWord(rest);
  if (!absl::StrContains(name, '.') && !catalogue.settings.Find(name)) return std::nullopt;

  const Location at = scalar.LocationAt(offset);
  const std::optional<Reference> subject = Resolve(name, at);
  Comparison comparison{subject.value_or(Reference())};
  for (const auto& [symbol, relation] : kRelations) {
    if (!absl::ConsumePrefix(&rest, symbol)) continue;
    rest = absl::StripLeadingAsciiWhitespace(rest);
    const Location operand_at = scalar.LocationAt(scalar.text.size() - rest.size());
    comparison.relation = relation;
    comparison.operand = std::string(TakeWord(rest));
    if (subject) CheckOperand(comparison, operand_at);
    break;
  }
  offset = scalar.text.size() - rest.size();
  catalogue.settings.comparisons.push_back(std::move(comparison));
  const int index = static_cast<int>(catalogue.settings.comparisons.size()) - 1;
  return catalogue.logic.Is(Term{Term::Kind::kComparison, index}.test());
}

void SettingSyntax::CheckOperand(Comparison& comparison, const Location& at) {
  const Catalogue& catalogue = loader_.catalogue;
  std::string& operand = comparison.operand;
  const Reference& subject = comparison.subject;
  const bool is_ordering = comparison.relation != Relation::kEqual &&
                           comparison.relation != Relation::kUnequal &&
                           comparison.relation != Relation::kHas;
  if (operand.empty() || (is_ordering && !IsVersion(operand) && !IsNumber(operand))) {
    loader_.diagnostics.Error("condition", at,
                              is_ordering ? "expected a version or a number" : "expected a value",
                              "write a comparison such as python.version >= 3.9");
  } else if (operand[0] == '"' || operand[0] == '\'') {
    loader_.diagnostics.Error("condition", at, "a value in a comparison takes no quotes",
                              "write one word, as in build_type == debug");
  } else if (subject.setting == Reference::kHost) {
    const auto& parts =
        subject.fact == "os" ? catalogue.platforms.systems : catalogue.platforms.cpus;
    if (const std::optional<int> part = FindPart(parts, operand)) {
      operand = parts[*part].name;
    } else {
      loader_.UnknownName(
          at, absl::StrCat("unknown ", subject.fact, " '", operand, "'"),
          DidYouMean(operand, catalogue.platforms.Names(), "name one of the platform table"));
    }
  } else if (const Setting& setting = catalogue.settings.all[subject.setting];
             subject.fact.empty() && !is_ordering && !setting.choices.empty() &&
             setting.choices_file.empty() && !Contains(setting.choices, operand)) {
    loader_.BadValue(at, absl::StrCat("'", operand, "' is not a choice of ", setting.name),
                     DidYouMean(operand, setting.choices, "name one of its choices"));
  } else if (setting.type == SettingType::kBool && subject.fact.empty()) {
    loader_.diagnostics.Error(
        "condition", at, absl::StrCat(setting.name, " is on or off"),
        absl::StrCat("write '", setting.name, "' or 'not ", setting.name, "'"));
  }
}

std::optional<Reference> SettingSyntax::Resolve(string_view name, const Location& at) {
  const Settings& settings = loader_.catalogue.settings;
  const std::pair<std::string, std::string> parts = absl::StrSplit(name, absl::MaxSplits('.', 1));
  const auto& [owner, fact] = parts;
  const auto fail = [&](std::string message, std::string help) {
    loader_.UnknownName(at, std::move(message), std::move(help));
    return std::nullopt;
  };
  if (owner == kHostWord) {
    names_host_ = true;
    if (fact == "os" || fact == "cpu") return Reference{Reference::kHost, fact};
    return fail(absl::StrCat("the host has no fact '", fact, "'"), "write host.os or host.cpu");
  }
  const std::optional<SettingId> id = owner == kOwnValueWord ? own_ : settings.Find(owner);
  if (!id) {
    return fail(absl::StrCat("unknown setting '", owner, "'"),
                DidYouMean(owner, settings.Names(), "name a setting, or write $$ for a dollar"));
  }
  if (*id >= visible_) {
    return fail(absl::StrCat(owner, " has no value yet at this point"),
                "a setting can name only those that are declared before it");
  }
  if (id != own_) loader_.used_settings.insert(*id);
  const std::vector<std::string> facts = FactsOf(settings.all[*id]);
  if (fact.empty() || Contains(facts, fact)) return Reference{*id, fact};
  return fail(absl::StrCat(settings.all[*id].name, " has no fact '", fact, "'"),
              DidYouMean(fact, facts, "its facts are " + ListInWords(facts)));
}

Template SettingSyntax::ReadTemplate(const YamlNode& scalar) {
  if (!scalar.is_scalar() || !loader_.CheckPrintable(scalar)) return {};
  return ReadTemplate(scalar, scalar.text);
}

// `text` is a part of the scalar's.
Template SettingSyntax::ReadTemplate(const YamlNode& scalar, string_view text) {
  Template read{{{}}, scalar.location};
  while (!text.empty()) {
    if (!absl::StartsWith(text, "${")) {
      read.parts.back().text += text[0];
      text.remove_prefix(absl::StartsWith(text, "$$") ? 2 : 1);
      continue;
    }
    const Location at = scalar.LocationAt(text.data() - scalar.text.data());
    const size_t end = text.find('}');
    if (end == string_view::npos) {
      loader_.BadValue(at, "this ${ is never closed", "add }, or write $$ for a dollar");
      break;
    }
    read.parts.back().reference = Resolve(text.substr(2, end - 2), at);
    read.parts.emplace_back();
    text.remove_prefix(end + 1);
  }
  return read;
}

std::vector<NamedTemplate> SettingSyntax::ReadTemplates(const YamlNode& map) {
  return Mapped(map.children, [&](const YamlNode& one) {
    return NamedTemplate{one.key, ReadTemplate(one)};
  });
}

RcTemplate SettingSyntax::ReadRcLine(const YamlNode& scalar) {
  if (!loader_.CheckPrintable(scalar)) return {};
  const std::vector<string_view> words = absl::StrSplit(scalar.text, ' ', absl::SkipEmpty());
  if (words.size() < 2 || !IsWord(words[0], ":-+.") || !absl::StartsWith(words[1], "-") ||
      absl::StartsWith(words[0], "-")) {
    loader_.BadValue(scalar.location, "this is not a line of a bazelrc",
                     "write a command and then options, as in build --define=NAME=${value}");
    return {};
  }
  if (const size_t quote = scalar.text.find_first_of("\"'"); quote != std::string::npos) {
    loader_.BadValue(scalar.LocationAt(quote), "a line of a bazelrc takes no quotes here",
                     "tfconfig quotes each word; text with spaces goes in a setting's default");
  }
  return Mapped(words, [&](string_view word) { return ReadTemplate(scalar, word); });
}

BuildInputs SettingSyntax::ReadBuildInputs(const YamlNode& node) {
  BuildInputs inputs;
  if (node["bazel"].kind != YamlNode::Kind::kMap) {
    for (const YamlNode* line : node["bazel"].Scalars()) inputs.bazel.push_back(ReadRcLine(*line));
  }
  for (const YamlNode& entry : node["cmake"].children) {
    if (IsWord(entry.key, "-.+")) continue;
    loader_.BadValue(entry.key_location,
                     absl::StrCat("'", entry.key, "' cannot name a CMake variable"),
                     "use ASCII letters, digits and '_'");
  }
  inputs.cmake = ReadTemplates(node["cmake"]);
  return inputs;
}

std::vector<std::string> ReadVariables(Loader& loader, const YamlNode& list) {
  std::vector<std::string> names;
  for (const YamlNode* item : list.Scalars()) {
    if (IsWord(item->text)) {
      names.push_back(item->text);
    } else {
      loader.BadValue(item->location, absl::StrCat("'", item->text, "' cannot name a variable"),
                      "use ASCII letters, digits and '_', and write several as [A, B]");
    }
  }
  return names;
}

}  // namespace tfconfig
