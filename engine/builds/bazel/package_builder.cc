#include "engine/builds/bazel/package_builder.h"

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "engine/syntax/starlark/evaluator.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Entry;
using starlark::Selector;
using starlark::Type;
using starlark::Value;

constexpr string_view kCompatibleWith = "target_compatible_with";

bool IsDefault(const Entry& branch) {
  return branch.key.is_text() && absl::EndsWith(branch.key.text(), kDefaultCondition);
}

bool HasManualTag(Value tags) {
  return tags.is_sequence() && std::ranges::any_of(tags.items(), [](Value tag) {
           return tag.is(Type::kString) && tag.text() == "manual";
         });
}

size_t SizeOf(Value value) {
  return value.is_sequence() || value.is(Type::kDict) ? value.as<starlark::Container>().size : 0;
}

// A select that stands where Bazel wants a plain value: as `value`, or as one of its elements.
const Selector* SelectorIn(Value value) {
  const auto first_of = [](Value sum) -> const Selector* {
    const auto found = std::ranges::find(sum.parts(), Type::kSelector, &Value::type);
    return found == sum.parts().end() ? nullptr : &found->as<Selector>();
  };
  if (value.Settled().is_sequence()) {
    for (const Value item : value.items()) {
      if (item.is(Type::kSelect)) return first_of(item);
    }
  } else if (value.Settled().is(Type::kDict)) {
    for (const Entry& entry : value.as<starlark::Dict>().entries()) {
      if (entry.value.is(Type::kSelect)) return first_of(entry.value);
    }
  }
  return first_of(value);
}

}  // namespace

PackageBuilder::PackageBuilder(Package& package, const LabelContext& context, starlark::Heap& heap,
                               Locator locate)
    : package_(package), heap_(heap), reader_(context, heap), locate_(std::move(locate)) {}

void PackageBuilder::AddRule(const RuleClass& rule, const Call& call) {
  const bool is_group = rule.name == "config_setting_group";
  const Value name = call.Optional(is_group ? 0 : Call::kByNameOnly, "name");
  if (rule.origin == RuleClass::Origin::kUnknown || !name.is(Type::kString)) {
    package_.is_complete = false;
  }
  const Span caller = call.evaluator.outermost_call(call);
  const bool is_certain = heap_.guess() == 0 && !call.has_unknown_rest;
  if (name.is(Type::kString)) {
    heap_.Spend(kStepsPerKeptItem + name.text().size());
    auto target = std::make_unique<Target>(Target{.at = call.at, .caller = caller});
    if (is_certain) ReadTarget(rule, call, reader_, *target);
    if (package_.targets.try_emplace(name.text(), std::move(target)).second) {
      package_.names.emplace_back(name.text());
    }
  }
  if (!is_certain || name.is(Type::kNone)) return;

  ReadOwner(call, name.is(Type::kString) ? name.text() : "...");
  for (const Entry& argument : call.named) {
    const Span at = argument.origin != nullptr ? argument.origin->at : call.at;
    const string_view attribute = argument.key.text();
    heap_.Spend(1 + (attribute.size() + SizeOf(rule.attributes)) / 8);
    SpendOnReading(PartsOf(argument.value));
    AddAttribute({rule, attribute, rule.TypeOf(attribute), at, caller, PartsOf(argument.value)});
  }
}

// One long list can be given to many rules at no cost to the evaluator.
void PackageBuilder::SpendOnReading(std::span<const Value> parts) {
  for (const Value part : parts) {
    heap_.Spend(1 + SizeOf(part));
    if (!part.is(Type::kSelector)) continue;
    for (const Entry& branch : part.as<Selector>().branches)
      heap_.Spend(1 + SizeOf(branch.value) + branch.value.parts().size());
  }
}

Span PackageBuilder::CallerOf(const Span& at, const Attribute& attribute) const {
  return at.file != package_.file ? attribute.caller : Span();
}

void PackageBuilder::ReadOwner(const Call& call, string_view name) {
  WriteFullLabel(name, context(), owner_.target);
  owner_.is_manual = HasManualTag(call.Named("tags"));
  owner_.compatible_with = nullptr;
  compatibility_hash_ = 0;
  const Value required = call.Named(kCompatibleWith);
  if (TruthOf(required) == starlark::Truth::kFalse) return;
  std::vector<Select> parts;
  for (const Value part : PartsOf(required)) {
    parts.push_back(reader_.ReadPart(part, AttributeType::kLabelList, true));
    for (const Branch& branch : parts.back().branches) {
      compatibility_hash_ = absl::HashOf(compatibility_hash_, branch.key, branch.labels);
    }
  }
  owner_.compatible_with = std::make_shared<std::vector<Select>>(std::move(parts));
}

Owner PackageBuilder::OwnerOf(const Attribute& attribute) const {
  heap_.SpendOnCopy(owner_.target.size());
  Owner owner = owner_;
  owner.attribute = reader_.Text(attribute.name);
  // Bazel resolves this attribute first, to learn whether it needs the others.
  if (attribute.name == kCompatibleWith) owner.compatible_with = nullptr;
  return owner;
}

void PackageBuilder::AddAttribute(const Attribute& attribute) {
  const bool holds_labels =
      attribute.type == AttributeType::kLabelList || attribute.type == AttributeType::kLabel;
  mentions_.clear();
  part_hashes_.clear();
  for (uint32_t i = 0; i < attribute.parts.size(); ++i) {
    const Value part = attribute.parts[i];
    const int use = part.is(Type::kSelector) ? AddSelect(part, &attribute) : Reference::kAlways;
    part_hashes_.push_back(use);
    if (use != Reference::kAlways) AddMacros(attribute, part);
    if (!holds_labels) continue;
    if (use == Reference::kAlways) {
      AddLabels(attribute, part, {.part = i}, use);
      continue;
    }
    const auto& selector = part.as<Selector>();
    for (size_t key = 0; key < selector.branches.size(); ++key) {
      const auto branch = reader_.BranchOf(package_.selects[use].select, selector, key);
      if (!branch) continue;
      AddLabels(attribute, selector.branches[key].value,
                {.part = i, .branch = static_cast<uint32_t>(*branch)}, use);
    }
  }
  // A macro may well take a list of selects, or drop repeats.
  if (attribute.rule.origin == RuleClass::Origin::kUnknown) return;
  AddMisplacedSelect(attribute);
  if (attribute.type == AttributeType::kLabelList) AddRepeats(attribute);
}

int PackageBuilder::AddSelect(Value part, const Attribute* attribute) {
  const auto& selector = part.as<Selector>();
  const AttributeType type = attribute != nullptr ? attribute->type : AttributeType::kUnknown;
  heap_.SpendOn(owner_.target);
  size_t hash = absl::HashOf(selector.site, attribute == nullptr, selector.has_no_match_error);
  for (const Entry& branch : selector.branches) {
    const string_view key = branch.key.is_text() ? branch.key.text() : "";
    heap_.SpendOn(key);
    hash = absl::HashOf(hash, branch.key.type(), key, TruthOf(branch.value));
  }
  const size_t defaults = std::ranges::count_if(selector.branches, IsDefault);
  if (selector.branches.size() - defaults > 1) {
    hash = absl::HashOf(hash, reader_.ValueClasses(selector, type));
  }
  if (attribute != nullptr) {
    if (attribute->name != kCompatibleWith) hash = absl::HashOf(hash, compatibility_hash_);
    // Whether a missing default matters depends on who needs the target.
    if (defaults == 0) hash = absl::HashOf(hash, owner_.target);
  }
  if (const auto known = select_numbers_.find(hash); known != select_numbers_.end()) {
    return known->second;
  }

  heap_.Spend(kStepsPerKeptItem * (1 + selector.branches.size()));
  SelectUse use{reader_.ReadPart(part, type, false)};
  if (attribute != nullptr) {
    use.owner = OwnerOf(*attribute);
    if (use.select.caller.file != package_.file) use.select.caller = attribute->caller;
    owned_sites_.insert(selector.site);
  }
  package_.selects.push_back(std::move(use));
  return select_numbers_[hash] = static_cast<int>(package_.selects.size()) - 1;
}

void PackageBuilder::AddLabels(const Attribute& attribute, Value value, Mention where, int use) {
  const bool is_list = value.Settled().is_sequence();
  if (!is_list && attribute.type == AttributeType::kLabelList) return;
  for (const Value item : is_list ? value.items() : std::span(&value, 1)) {
    if (!item.is_text()) continue;
    heap_.SpendOnCopy(sizeof(Mention) + sizeof(Reference));
    where.label_hash = reader_.HashOfLabel(item);
    where.text = item;
    mentions_.push_back(where);
    package_.references.push_back({where.label_hash, use, static_cast<int>(where.branch)});
  }
}

void PackageBuilder::AddMisplacedSelect(const Attribute& attribute) {
  const auto add = [&](const Selector& misplaced, Span outer, bool is_element) {
    heap_.Spend(4 * kStepsPerKeptItem);
    package_.misplaced_selects.push_back({misplaced.site, outer, is_element, attribute.at,
                                          CallerOf(attribute.at, attribute), OwnerOf(attribute)});
  };
  for (const Value part : attribute.parts) {
    if (!part.is(Type::kSelector)) {
      if (const Selector* inner = SelectorIn(part)) return add(*inner, {}, true);
      continue;
    }
    const auto& outer = part.as<Selector>();
    if (!attribute.rule.AllowsSelect(attribute.name)) return add(outer, {}, false);
    for (const Entry& branch : outer.branches) {
      if (const Selector* inner = SelectorIn(branch.value)) return add(*inner, outer.site, false);
    }
  }
}

Span PackageBuilder::SpanOf(const Attribute& attribute, const Mention& mention) const {
  const Span literal = locate_(mention.text.text());
  return literal.file != nullptr ? literal : attribute.at;
}

void PackageBuilder::AddRepeats(const Attribute& attribute) {
  std::ranges::stable_sort(mentions_, {}, &Mention::label_hash);
  std::vector<std::pair<std::string, std::span<const Mention>>> groups;
  for (auto first = mentions_.begin(), last = first; first != mentions_.end(); first = last) {
    while (last != mentions_.end() && last->label_hash == first->label_hash) ++last;
    const auto same_list = [](const Mention& a, const Mention& b) {
      return a.part == b.part && a.branch == b.branch;
    };
    if (const auto twice = std::adjacent_find(first, last, same_list); twice != last) {
      heap_.Spend(4 * kStepsPerKeptItem);
      const Span second = SpanOf(attribute, twice[1]);
      package_.doubled_labels.push_back({reader_.Label(first->text), SpanOf(attribute, twice[0]),
                                         second, CallerOf(second, attribute), OwnerOf(attribute)});
    } else if (first->part != (last - 1)->part) {
      groups.emplace_back(reader_.Label(first->text), std::span(first, last));
    }
  }
  // Hashes differ between runs, so their order must not decide which label is reported.
  std::ranges::sort(groups, {}, [](const auto& group) { return string_view(group.first); });
  for (const auto& group : groups) AddRepeatedLabel(attribute, group.second);
}

void PackageBuilder::AddRepeatedLabel(const Attribute& attribute,
                                      std::span<const Mention> mentions) {
  size_t hash = absl::HashOf(compatibility_hash_, SpanOf(attribute, mentions.back()));
  for (const Mention& mention : mentions) {
    hash = absl::HashOf(hash, part_hashes_[mention.part], mention.branch);
  }
  if (!known_repeats_.insert(hash).second) return;
  RepeatedLabel repeat{.label = reader_.Label(mentions[0].text), .owner = OwnerOf(attribute)};
  for (size_t i = 0; i < mentions.size(); ++i) {
    const Mention& mention = mentions[i];
    if (i == 0 || mention.part != mentions[i - 1].part) {
      Select& part = repeat.parts.emplace_back(
          reader_.ReadPart(attribute.parts[mention.part], attribute.type, false));
      if (part.caller.file != package_.file) part.caller = attribute.caller;
      heap_.Spend(kStepsPerKeptItem * part.branches.size());
      repeat.places.emplace_back(part.branches.size());
    }
    repeat.parts.back().branches[mention.branch].labels = {reader_.Text(repeat.label)};
    repeat.places.back()[mention.branch] = SpanOf(attribute, mention);
  }
  package_.repeated_labels.push_back(std::move(repeat));
}

void PackageBuilder::Finish() {
  try {
    for (const Selector* selector : selectors_) {
      if (owned_sites_.contains(selector->site)) continue;
      AddSelect(Value::Of(Type::kSelector, selector), nullptr);
    }
  } catch (const PastCap&) {
    return;  // The file's budget is spent. The remaining sites count as not resolved.
  }
}

}  // namespace tfconfig::bazel
