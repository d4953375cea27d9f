#include "engine/builds/bazel/package_builder.h"

#include <bitset>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "engine/builds/bazel/definitions.h"
#include "engine/syntax/starlark/evaluator.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Entry;
using starlark::Selector;
using starlark::Type;
using starlark::Value;

bool HasText(Value list, string_view text) {
  return list.Settled().is_sequence() && std::ranges::any_of(list.items(), [&](Value item) {
           return item.is_text() && item.text() == text;
         });
}

// Only what a key can name is worth reading where it may not have been declared at all.
bool MayBeGuessed(Target::Kind kind) {
  using Kind = Target::Kind;
  return kind == Kind::kConfigSetting || kind == Kind::kAlias || kind == Kind::kAnyGroup ||
         kind == Kind::kAllGroup;
}

// For a second declaration of a name, as in the other arm of an `if`.
void AddAlternative(Target& first, std::unique_ptr<Target> second) {
  if (!first.is_guess) return;
  if (first.kind == Target::Kind::kConfigSetting && second->kind == first.kind &&
      first.alternative == nullptr) {
    first.alternative = std::move(second);
  } else {
    first.kind = Target::Kind::kUnknown;
  }
}

bool IsDefault(const Entry& branch) {
  return branch.key.is_text() && absl::EndsWith(branch.key.text(), kDefaultCondition);
}

bool LooksLikeLabel(Value text) {
  return absl::StartsWith(text.text(), ":") || absl::StartsWith(text.text(), "//") ||
         absl::StartsWith(text.text(), "@");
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

// Null if the package has one of that name.
Target* PackageBuilder::AddTarget(const RuleClass& rule, const Call& call, string_view name) {
  heap_.Spend(kStepsPerKeptItem + name.size());
  auto target = std::make_unique<Target>(
      Target{.at = call.at, .caller = call.evaluator.outermost_call(call)});
  target->label_hash = reader_.HashOfLabel(Value::String(name));
  if (const starlark::Node* load = call.self.origin())
    target->absent_repository =
        reader_.Text(SplitLabel(FullLabel(load->text, context())).repository);
  target->is_guess = heap_.guess() != 0;
  if (!call.has_unknown_rest) ReadTarget(rule, call, reader_, *target);
  if (target->is_guess && !MayBeGuessed(target->kind)) target->kind = Target::Kind::kUnknown;
  ReadAudience(rule, call, *target);
  const auto [entry, is_new] = package_.targets.try_emplace(name);
  if (!is_new) {
    AddAlternative(*entry->second, std::move(target));
    return nullptr;
  }
  package_.names.emplace_back(name);
  if (target->kind != Target::Kind::kUnknown && target->kind != Target::Kind::kOtherRule)
    package_.config_names.emplace_back(name);
  return (entry->second = std::move(target)).get();
}

void PackageBuilder::AddRule(const RuleClass& rule, const Call& call) {
  ++call.evaluator.environment().effect_count;
  const bool is_group = rule.name == "config_setting_group";
  const Value name = call.Optional(is_group ? 0 : Call::kByNameOnly, "name");
  if (rule.origin == RuleClass::Origin::kUnknown || !name.is(Type::kString)) {
    package_.is_complete = false;
  }
  // Such a macro may call package().
  if (rule.origin == RuleClass::Origin::kUnknown && name.is(Type::kNone) &&
      default_visibility_.is(Type::kNone) && package_.targets.empty())
    default_visibility_ = default_testonly_ = Value();
  Target* target = name.is(Type::kString) ? AddTarget(rule, call, name.text()) : nullptr;
  target_ = target;
  package_.has_unknown_targets |= !name.is(Type::kString);
  package_.has_unknown_outputs |= heap_.guess() != 0 || call.has_unknown_rest;
  if (target != nullptr &&
      (rule.origin == RuleClass::Origin::kUnknown || rule.has_implicit_outputs))
    package_.opaque.emplace_back(name.text(), target);
  if (heap_.guess() != 0 || call.has_unknown_rest || name.is(Type::kNone))
    return AddUncertainEdges(call);

  WriteFullLabel(name.is(Type::kString) ? name.text() : "...", context(), label_);
  // One whose name is not known is still built, so it is kept for its selects.
  if (target == nullptr) {
    heap_.Spend(kStepsPerKeptItem);
    target_ = target = package_.unnamed.emplace_back(std::make_unique<Target>()).get();
  }
  ReadOwner(rule, call, target);
  target->first_edge = package_.edges.size();
  const Span caller = call.evaluator.outermost_call(call);
  for (const Entry& argument : call.named) {
    const Span at = argument.origin != nullptr ? argument.origin->at : call.at;
    const string_view attribute = argument.key.text();
    heap_.Spend(1 + (attribute.size() + SizeOf(rule.attributes)) / 8);
    SpendOnReading(PartsOf(argument.value));
    AddAttribute({rule, attribute, rule.TypeOf(attribute), at, caller, PartsOf(argument.value)},
                 call);
  }
  AddImpliedEdges(rule, call);
  target->edge_count = package_.edges.size() - target->first_edge;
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

void PackageBuilder::ReadOwner(const RuleClass& rule, const Call& call, Target* target) {
  if (rule.name == "toolchain") {
    target->role = Target::Role::kToolchain;
  } else if (package_.is_in_download || HasText(call.Named("tags"), "manual")) {
    target->role = Target::Role::kManual;
  }
  if (const Value tags = call.Named("tags"); tags.is_sequence()) {
    for (const Value tag : tags.items()) {
      if (tag.is(Type::kString)) target->tags.push_back(reader_.Text(tag.text()));
    }
  }
  if (rule.origin == RuleClass::Origin::kStarlark) {
    Transition own = ReadTransition(rule.cfg, rule, call, reader_);
    if (own.kind != Transition::Kind::kNone)
      target->transition = std::make_unique<Transition>(std::move(own));
  }
  const bool is_plain = target->role == Target::Role::kOrdinary && target->transition == nullptr;
  role_hash_ = is_plain ? 0 : absl::HashOf(target);
  compatibility_hash_ = 0;
  for (const string_view attribute : {kCompatibleWith, string_view("target_settings")}) {
    const Value required = call.Named(attribute);
    if (TruthOf(required) == starlark::Truth::kFalse) continue;
    for (const Value part : PartsOf(required)) {
      target->compatible_with.push_back(reader_.ReadPart(part, AttributeType::kLabelList, true));
      for (const Branch& branch : target->compatible_with.back().branches) {
        compatibility_hash_ = absl::HashOf(compatibility_hash_, branch.key, branch.labels);
      }
    }
  }
}

Owner PackageBuilder::OwnerOf(const Attribute& attribute) const {
  heap_.SpendOnCopy(label_.size());
  return {label_, reader_.Text(attribute.name), {target_}};
}

void PackageBuilder::ShareOwner(Owner& owner) const {
  heap_.SpendOnCopy(sizeof(void*));
  if (owner.targets.back() != target_) owner.targets.push_back(target_);
}

// Gives the number of its select. One that many targets share is read once for those that are
// alike.
int PackageBuilder::ReadPart(const Attribute& attribute, Value part) {
  int* known = nullptr;
  if (part.is(Type::kSelector)) {
    const size_t hash = absl::HashOf(&part.as<Selector>(), attribute.name, attribute.rule.name,
                                     role_hash_, compatibility_hash_);
    const auto [entry, is_new] = read_parts_.try_emplace(hash);
    known = &entry->second;
    if (!is_new) {
      ShareOwner(package_.selects[*known].owner);
      return static_cast<int>(part_hashes_.emplace_back(*known));
    }
    *known = AddSelect(part, &attribute);
  }
  const int use = known != nullptr ? *known : Edge::kAlways;
  part_hashes_.push_back(use);
  if (use != Edge::kAlways) AddMacros(attribute, part);
  if (attribute.type != AttributeType::kUnknown) AddOddValues(attribute, part, use);
  return use;
}

void PackageBuilder::AddAttribute(const Attribute& attribute, const Call& call) {
  mentions_.clear();
  part_hashes_.clear();
  const bool may_hold_labels = attribute.type != AttributeType::kText &&
                               attribute.name != "visibility" && attribute.name != "tags";
  for (uint32_t i = 0; i < attribute.parts.size(); ++i) {
    const Value part = attribute.parts[i];
    const int use = ReadPart(attribute, part);
    if (!may_hold_labels) continue;
    if (use == Edge::kAlways) {
      AddMentions(attribute, part, {.part = i});
      continue;
    }
    const auto& selector = part.as<Selector>();
    for (size_t key = 0; key < selector.branches.size(); ++key) {
      const auto branch = reader_.BranchOf(package_.selects[use].select, selector, key);
      if (!branch) continue;
      AddMentions(attribute, selector.branches[key].value,
                  {.part = i, .branch = static_cast<uint32_t>(*branch), .use = use});
    }
  }
  if (!mentions_.empty()) AddEdges(attribute.rule, call, attribute.name, attribute.type);
  AddOutputs(attribute);
  if (attribute.name == "substitutions") AddSubstitutions(attribute, call);
  // A macro may well take a list of selects, or drop repeats.
  if (attribute.rule.origin == RuleClass::Origin::kUnknown) return;
  AddMisplacedSelect(attribute);
  if (attribute.type == AttributeType::kLabelList) AddRepeats(attribute);
}

int PackageBuilder::AddSelect(Value part, const Attribute* attribute) {
  const auto& selector = part.as<Selector>();
  const AttributeType type = attribute != nullptr ? attribute->type : AttributeType::kUnknown;
  heap_.SpendOn(label_);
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
    hash = absl::HashOf(hash, role_hash_,
                        attribute->name == kCompatibleWith ? 1 : compatibility_hash_);
  }
  if (const auto known = select_numbers_.find(hash); known != select_numbers_.end()) {
    if (attribute != nullptr) ShareOwner(package_.selects[known->second].owner);
    return known->second;
  }

  heap_.Spend(kStepsPerKeptItem * (1 + selector.branches.size()));
  SelectUse use{reader_.ReadPart(part, type, false)};
  if (attribute != nullptr) {
    use.owner = OwnerOf(*attribute);
    if (use.select.caller.file != package_.file || selector.is_shared)
      use.select.caller = attribute->caller;
    owned_sites_.insert(selector.site);
  }
  package_.selects.push_back(std::move(use));
  return select_numbers_[hash] = static_cast<int>(package_.selects.size()) - 1;
}

// Where the type of the attribute is not known, only what looks like a label counts.
void PackageBuilder::AddMentions(const Attribute& attribute, Value value, Mention where) {
  const auto add = [&](Value item) {
    if (!item.is_text() || (attribute.type == AttributeType::kUnknown && !LooksLikeLabel(item)))
      return;
    heap_.SpendOnCopy(sizeof(Mention) + sizeof(Edge));
    where.label_hash = reader_.HashOfLabel(item);
    where.text = item;
    mentions_.push_back(where);
  };
  if (value.Settled().is_sequence()) {
    for (const Value item : value.items()) add(item);
  } else if (attribute.type == AttributeType::kUnknown && value.Settled().is(Type::kDict)) {
    for (const Entry& entry : value.as<starlark::Dict>().entries()) {
      add(entry.key);
      add(entry.value);
    }
  } else if (attribute.type != AttributeType::kLabelList) {
    add(value);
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
  // Few lists have a repeat, and this mostly shows so without sorting.
  std::bitset<8192> seen;
  const auto is_new = [&](const Mention& mention) {
    auto bit = seen[mention.label_hash % seen.size()];
    return !bit && (bit = true);
  };
  if (std::ranges::all_of(mentions_, is_new)) return;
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
  size_t hash = absl::HashOf(compatibility_hash_, role_hash_, SpanOf(attribute, mentions.back()));
  for (const Mention& mention : mentions) {
    hash = absl::HashOf(hash, part_hashes_[mention.part], mention.branch);
  }
  if (const auto known = repeat_numbers_.find(hash); known != repeat_numbers_.end())
    return ShareOwner(package_.repeated_labels[known->second].owner);
  RepeatedLabel repeat{.label = reader_.Label(mentions[0].text), .owner = OwnerOf(attribute)};
  for (size_t i = 0; i < mentions.size(); ++i) {
    const Mention& mention = mentions[i];
    if (i == 0 || mention.part != mentions[i - 1].part) {
      Select& part = repeat.parts.emplace_back(
          reader_.ReadPart(attribute.parts[mention.part], attribute.type, false));
      const Value value = attribute.parts[mention.part];
      if (part.caller.file != package_.file ||
          (value.is(Type::kSelector) && value.as<Selector>().is_shared))
        part.caller = attribute.caller;
      heap_.Spend(kStepsPerKeptItem * part.branches.size());
      repeat.places.emplace_back(part.branches.size());
    }
    repeat.parts.back().branches[mention.branch].labels = {reader_.Text(repeat.label)};
    repeat.places.back()[mention.branch] = SpanOf(attribute, mention);
  }
  repeat_numbers_[hash] = package_.repeated_labels.size();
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
