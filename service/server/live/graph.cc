#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "engine/solver/wording.h"
#include "service/server/live/queries.h"

namespace tfconfig {
namespace {

using Link = api::Graph::Link;

constexpr size_t kMaxRivalsOfRule = 8;

// Whether it says of plain features that no two may be on.
bool AllowsOnlyOne(Formula condition) {
  using enum Formula::Kind;
  Formula list = condition.kind() == kNot ? condition.operands()[0] : condition;
  const bool is_exclusion = condition.kind() == kNot
                                ? list.kind() == kAnd && list.operands().size() == 2
                                : list.kind() == kAtMostOne || list.kind() == kExactlyOne;
  return is_exclusion && std::ranges::all_of(list.operands(), [](Formula one) {
           return IsTerm(one, Term::Kind::kAtom);
         });
}

class GraphWriter {
 public:
  explicit GraphWriter(const Catalogue& catalogue) : catalogue_(catalogue) {}

  api::Graph Write() {
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      if (id < catalogue_.size() || catalogue_.IsChoice(id)) AddAtom(id);
    }
    for (const Rule& rule : catalogue_.rules) AddRule(rule.condition);
    graph_.set_ok(true);
    return std::move(graph_);
  }

 private:
  void AddAtom(AtomId id) {
    const Atom& feature = catalogue_.atom(id);
    for (const Demand& limit : LimitsOf(catalogue_, id)) {
      const std::string text = DemandText(catalogue_, limit, std::nullopt);
      if (limit.kind == Demand::Kind::kRequirement) {
        const Formula condition = ConditionOf(catalogue_, limit);
        AddRequirement(id, condition, text, /*is_negated=*/false, /*is_certain=*/true);
      } else if (limit.kind == Demand::Kind::kConflict) {
        const FeatureId rival = feature.conflicts[limit.index].rival;
        Add(std::min(id, rival), std::max(id, rival), Link::excludes, text);
      }
    }
    if (id >= catalogue_.size()) return;
    for (const AtomId named : AtomsIn(feature.default_on.condition)) {
      Add(id, named, Link::follows,
          absl::StrCat(feature.name, " is ", DefaultText(catalogue_, id)));
    }
  }

  void AddRule(Formula condition) {
    const std::string text = "a rule: " + catalogue_.TextOf(condition);
    const std::vector<FeatureId> named = AtomsIn(condition);
    const bool has_rivals = AllowsOnlyOne(condition) && named.size() <= kMaxRivalsOfRule;
    for (size_t i = 1; i < named.size(); ++i) {
      // Any other rule is a chain, since it can have too many pairs to draw.
      for (size_t j = has_rivals ? 0 : i - 1; j < i; ++j) {
        Add(named[j], named[i], has_rivals ? Link::excludes : Link::rule, text);
      }
    }
  }

  // Clauses are split at `and` already, so below any other operator a name is only one of the ways.
  void AddRequirement(FeatureId id, Formula part, const std::string& text, bool is_negated,
                      bool is_certain) {
    using enum Formula::Kind;
    if (IsTerm(part, Term::Kind::kAtom)) {
      const Link::Kind wanted = is_certain ? Link::needs : Link::may_use;
      const Link::Kind unwanted = is_certain ? Link::excludes : Link::may_exclude;
      Add(id, Term::Of(part.test()).id, is_negated ? unwanted : wanted, text);
    }
    for (size_t i = 0; i < part.operands().size(); ++i) {
      const bool flips =
          part.kind() == kNot || part.kind() == kAtMostOne || (part.kind() == kImplies && i == 0);
      AddRequirement(id, part.operands()[i], text, is_negated != flips,
                     is_certain && part.kind() == kNot);
    }
  }

  // A number or the compiler is one node, whatever a condition says of it.
  bool StandsForItsSubject(AtomId id) const {
    return catalogue_.atom(id).is_of_selection() && !catalogue_.IsChoice(id);
  }

  std::string NodeOf(AtomId id) const {
    if (catalogue_.IsChoice(id)) return ArgumentOf(catalogue_, {id, true});
    return StandsForItsSubject(id) && catalogue_.IsAssumed(id) ? ":compiler"
                                                               : catalogue_.SubjectOf(id);
  }

  void Add(AtomId from, AtomId to, Link::Kind kind, const std::string& text) {
    if (StandsForItsSubject(to) && kind <= Link::excludes) kind = Link::may_exclude;
    if (NodeOf(from) == NodeOf(to) || !added_.emplace(NodeOf(from), NodeOf(to), kind).second)
      return;
    Link& link = *graph_.add_links();
    link.set_from(NodeOf(from));
    link.set_to(NodeOf(to));
    link.set_kind(kind);
    link.set_text(text);
  }

  const Catalogue& catalogue_;
  api::Graph graph_;
  std::set<std::tuple<std::string, std::string, Link::Kind>> added_;
};

}  // namespace

api::Graph QueryGraph(const ProjectState& snapshot, const api::EmptyQuery& /*query*/) {
  return GraphWriter(snapshot.opened().project.catalogue).Write();
}

}  // namespace tfconfig
