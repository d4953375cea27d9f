#include "engine/logic/diagram.h"

#include <algorithm>

namespace tfconfig {

namespace {

constexpr int kTangle = 200;  // Paths. Few conditions that people write have more.

}  // namespace

Diagram::Diagram() {
  On(0);
  On(kEveryPlatform);
}

Fact Diagram::On(PlatformSet platforms) {
  const auto [entry, is_new] = leaves_.try_emplace(platforms, nodes_.size());
  if (is_new) nodes_.push_back({.possible = platforms});
  return {this, entry->second};
}

Fact Diagram::NewOption(const std::string& name) {
  variables_.push_back({name});
  return Variable(static_cast<int>(variables_.size()) - 1);
}

Fact Diagram::Unknown(const std::string& key, const std::string& name) {
  const auto [entry, is_new] = unknowns_.try_emplace(key, variables_.size());
  if (is_new) variables_.push_back({name, true, key});
  return Variable(entry->second);
}

Fact Diagram::Basic(const std::string& name) {
  const auto [entry, is_new] = unknowns_.try_emplace(name, variables_.size());
  if (is_new) variables_.push_back({name, true, name, true});
  return Variable(entry->second);
}

Fact Diagram::Untangled(Fact fact) {
  if (!gives_up_ || nodes_[fact.id_].paths < kTangle) return fact;
  const auto [known, is_new] = blurred_.try_emplace(fact.id_);
  if (!is_new) return known->second;
  variables_.push_back(
      {.name = "a condition with many cases", .is_unknown = true, .is_opaque = true});
  return known->second = Variable(static_cast<int>(variables_.size()) - 1) & On(fact.Possible());
}

Fact Diagram::Blurred(Fact fact) {
  fact = Untangled(fact);
  constexpr int kMaxUnknowns = 6;
  if (nodes_[fact.id_].unknowns <= kMaxUnknowns) return fact;
  if (const auto known = blurred_.find(fact.id_); known != blurred_.end()) return known->second;
  variables_.push_back({"checks of the machine", true});
  const Fact is_unusual = Variable(static_cast<int>(variables_.size()) - 1);
  const Fact usually = fact.Usually();
  const Fact otherwise = usually.Choose(usually.is_false() ? Fact() : fact.Surely(),
                                        usually.is_true() ? Fact() : fact.Perhaps());
  return blurred_[fact.id_] = is_unusual.Choose(otherwise, usually);
}

void Diagram::CheckRoom(string_view subject) const {
  if (height_ > caps::kDiagramHeight)
    throw PastCap{
        {{},
         absl::StrCat(subject, " join ", MoreThan(caps::kDiagramHeight), " options and tests")}};
  if (budget_.left() < caps::kDiagramSteps)
    throw PastCap{
        {{},
         absl::StrCat(subject, " need ", MoreThan(caps::kDiagramSteps), " steps to be combined")}};
}

void Diagram::Spend(int steps, int depth) {
  height_ = std::max(height_, depth);
  has_failed_ = steps > budget_.left() || height_ > caps::kDiagramHeight + caps::kDiagramHeight / 5;
  if (!has_failed_) return budget_.Spend(steps);
  try {
    CheckRoom("the conditions of the options");
  } catch (PastCap& cap) {
    cap.place = place_;
    cap.help = "take this part out while you import, and add its features by hand";
    throw;
  }
}

int Diagram::Node(int variable, int low, int high) {
  if (low == high) return low;
  const auto [entry, is_new] = decisions_.try_emplace({variable, low, high}, nodes_.size());
  if (is_new) {
    const int unknowns = std::max(nodes_[low].unknowns, nodes_[high].unknowns) +
                         (IsUnknown(variable) && !variables_[variable].is_basic ? 1 : 0);
    const int height = std::max(nodes_[low].height, nodes_[high].height) + 1;
    height_ = std::max(height_, height);
    nodes_.push_back({variable, low, high, nodes_[low].possible | nodes_[high].possible, height,
                      unknowns, std::min(kTangle, nodes_[low].paths + nodes_[high].paths)});
  }
  return entry->second;
}

int Diagram::Choose(int test, int if_true, int if_false, int depth) {
  if (test == 1 || if_true == if_false) return if_true;
  if (test == 0) return if_false;
  if (if_true == 1 && if_false == 0) return test;
  const int top =
      std::max({nodes_[test].variable, nodes_[if_true].variable, nodes_[if_false].variable});
  if (top == Fact::kNoVariable) {
    const PlatformSet where = nodes_[test].possible;
    return On((where & nodes_[if_true].possible) | (~where & nodes_[if_false].possible)).id_;
  }
  const std::tuple key(test, if_true, if_false);
  if (const auto known = choices_.find(key); known != choices_.end()) return known->second;
  constexpr int kStepsOfAChoice = 8;
  Spend(kStepsOfAChoice, depth);
  const auto side = [&](int Decision::*branch) {
    const auto below = [&](int id) { return nodes_[id].variable == top ? nodes_[id].*branch : id; };
    return Choose(below(test), below(if_true), below(if_false), depth + 1);
  };
  const int low = side(&Decision::low);
  const int result = Node(top, low, side(&Decision::high));
  return choices_[key] = result;
}

Fact Fact::operator!() const {
  return id_ <= 1 ? Constant(is_false()) : Choose({}, Constant(true));
}

Fact Fact::Choose(Fact if_true, Fact if_false) const {
  if (id_ <= 1) return is_true() ? if_true : if_false;
  return {diagram_, diagram_->Choose(id_, if_true.id_, if_false.id_)};
}

int Fact::variable() const { return id_ <= 1 ? kNoVariable : diagram_->nodes_[id_].variable; }

PlatformSet Fact::Possible() const {
  if (id_ <= 1) return is_true() ? kEveryPlatform : 0;
  return diagram_->nodes_[id_].possible;
}

Fact Fact::Fold(absl::FunctionRef<Fact(int variable, Fact low, Fact high)> join) const {
  absl::flat_hash_map<int, Fact> done;
  const auto visit = [&](const auto& self, Fact fact) -> Fact {
    if (fact.variable() == kNoVariable) return fact;
    if (const auto known = done.find(fact.id_); known != done.end()) return known->second;
    diagram_->Spend(1, 0);
    const Diagram::Decision node = diagram_->nodes_[fact.id_];
    const Fact low = self(self, {diagram_, node.low});
    const Fact result = join(node.variable, low, self(self, {diagram_, node.high}));
    return done[fact.id_] = result;
  };
  return visit(visit, *this);
}

std::set<int> Fact::Variables() const {
  std::set<int> variables;
  Fold([&](int variable, Fact, Fact) {
    variables.insert(variable);
    return Fact();
  });
  return variables;
}

Fact Fact::Substituted(absl::FunctionRef<Fact(int variable)> replacement) const {
  return Fold(
      [&](int variable, Fact low, Fact high) { return replacement(variable).Choose(high, low); });
}

Fact Fact::With(int variable, bool value) const {
  if (variable > this->variable()) return *this;
  if (variable == this->variable()) {
    const Diagram::Decision& node = diagram_->nodes_[id_];
    return {diagram_, value ? node.high : node.low};
  }
  return Substituted(
      [&](int other) { return other == variable ? Constant(value) : diagram_->Variable(other); });
}

Fact Fact::Without(const std::set<int>& variables) const {
  return Fold([&](int variable, Fact low, Fact high) {
    return variables.contains(variable) ? low | high
                                        : diagram_->Variable(variable).Choose(high, low);
  });
}

Fact Fact::Perhaps() const {
  return Fold([&](int variable, Fact low, Fact high) {
    return diagram_->IsUnknown(variable) ? low | high
                                         : diagram_->Variable(variable).Choose(high, low);
  });
}

Fact Fact::Usually() const {
  return Substituted([&](int variable) {
    return diagram_->IsUnknown(variable) ? Fact() : diagram_->Variable(variable);
  });
}

}  // namespace tfconfig
