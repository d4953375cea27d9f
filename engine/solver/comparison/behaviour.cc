// The differences in what switches and requests do, each with switches that show it.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/solver/comparison/differences.h"
#include "engine/solver/comparison/joint_formula.h"
#include "engine/solver/solve.h"
#include "engine/solver/wording.h"

namespace tfconfig::comparison {
namespace {

class BehaviourComparer {
 public:
  BehaviourComparer(const Pairing& pairing, PlatformPair platform)
      : pairing_(pairing),
        before_(pairing.before),
        after_(pairing.after),
        platform_(platform),
        unchanged_(pairing.Unchanged(platform)),
        has_same_rules_(pairing.HasSameRules(platform)) {
    for (AtomId id = 0; id < after_.atom_count(); ++id) {
      if (IsComparable(id) && !unchanged_[id]) changed_.push_back(id);
    }
  }

  std::vector<Difference> Run(Surveys& surveys) {
    if (!changed_.empty() || !has_same_rules_ || HasOtherSettings()) {
      CompareAvailability(surveys);
      JointFormula formula(pairing_, platform_, unchanged_);
      FindBrokenSwitches(formula);
      FindChangedDefaults(formula);
      FindChangedSolutions();
    }
    FindRequestsThatManualStops();
    return std::move(differences_);
  }

 private:
  const std::string& NameOf(AtomId id) const { return after_.atom(id).name; }

  // "cuda switched on and nccl switched off".
  std::string InWords(const Witness& witness) const {
    std::vector<std::string> words;
    for (const Request& request : witness.requests) words.push_back(SwitchText(after_, request));
    for (const Request& request : witness.old_assumptions)
      words.push_back(SwitchText(before_, request));
    return words.empty() ? "no switch set" : ListInWords(words);
  }

  // A setting can break builds without being switched, by a default that is outside its limits.
  bool HasOtherSettings() const {
    return std::find(unchanged_.begin() + after_.size(), unchanged_.end(), false) !=
               unchanged_.end() ||
           std::find(pairing_.successor.begin() + before_.size(), pairing_.successor.end(),
                     std::nullopt) != pairing_.successor.end();
  }

  // Those that diff speaks of.
  bool IsComparable(AtomId id) const {
    if (id < after_.size()) return pairing_.predecessor[id].has_value();
    return after_.IsChoice(id) && pairing_.OldSelection(*after_.SelectionOf(id)) != nullptr;
  }

  // For one request, or none.
  std::string AsCommand(const Requests& requests) const {
    if (requests.empty()) return "solving without a request";
    return absl::StrCat("`tfconfig ", VerbOf(after_, requests[0]), " ",
                        ArgumentOf(after_, requests[0]), "`");
  }

  void Add(Difference difference, const Witness& witness, std::string ending) {
    for (const Request& request : witness.requests) {
      (after_.IsAssumed(request.atom)         ? difference.assume
       : after_.atom(request.atom).is_value() ? difference.set
       : request.enable                       ? difference.enable
                                              : difference.disable)
          .push_back(ArgumentOf(after_, request));
    }
    for (const Request& request : witness.old_assumptions)
      difference.assume.push_back(ArgumentOf(before_, request));
    difference.ending = std::move(ending);
    differences_.push_back(std::move(difference));
  }

  Requests InOldNames(Requests requests) const {
    for (Request& request : requests) request.atom = *pairing_.predecessor[request.atom];
    return requests;
  }

  void CompareAvailability(Surveys& surveys) {
    for (AtomId id = 0; id < after_.atom_count(); ++id) {
      const std::optional<AtomId> old = pairing_.predecessor[id];
      const bool is = surveys.after.IsAvailable(id, platform_.after);
      if (!old || !IsComparable(id) || is == surveys.before.IsAvailable(*old, platform_.before))
        continue;
      const std::string text = NameOf(id) + (is ? " is now available" : " is now unavailable");
      Add({Change::kAvailability, NameOf(id), text, !is, is ? "unavailable" : "available",
           is ? "available" : "unavailable"},
          {}, "");
    }
  }

  bool CanBreak(AtomId id) const {
    return !unchanged_[id] && !after_.atom(id).is_soft && (IsComparable(id) || after_.IsChoice(id));
  }

  void FindBrokenSwitches(JointFormula& formula) {
    for (const Demand& demand : CatalogueDemands(after_)) {
      if (demand.kind != Demand::Kind::kRule && !CanBreak(demand.atom)) continue;
      const std::optional<Witness> switches = formula.SwitchesThatBreak(demand);
      if (!switches) continue;
      const bool is_solvable = CanHold(after_, platform_.after, switches->requests);
      const std::string text = absl::StrCat("a build with ", InWords(*switches), " now fails");
      Add({Change::kRequest, "", text, true, "valid", is_solvable ? "solvable" : "refused"},
          *switches,
          absl::StrCat(": ", DemandText(after_, demand, std::nullopt),
                       is_solvable ? " (tfconfig can add the switches for that)" : ""));
    }
  }

  void FindChangedDefaults(JointFormula& formula) {
    for (const AtomId id : changed_) {
      for (const bool on : {true, false}) {
        const Selection* selection = after_.SelectionOf(id);
        // A choice that is lost is another's gain.
        if (selection != nullptr && !on) continue;
        const std::optional<Witness> switches = formula.SwitchesThatTurn(id, on);
        if (!switches) continue;
        const bool is_asked_for = Contains(switches->requests, id, &Request::atom);
        const std::string value = selection != nullptr ? selection->ValueOf(id).text
                                  : on                 ? "on"
                                                       : "off";
        const std::string& name = after_.SubjectOf(id);
        const bool has_switches = !switches->requests.empty() || !switches->old_assumptions.empty();
        Add({Change::kDefault, name,
             absl::StrCat(name, " is now ", value, is_asked_for ? "" : " by default"), false,
             selection != nullptr ? ""
             : on                 ? "off"
                                  : "on",
             value},
            *switches, has_switches ? ", with " + InWords(*switches) : "");
      }
    }
  }

  // The order of alternatives changes no build by hand, but it guides the solver.
  void FindChangedSolutions() {
    if (!has_same_rules_) CompareSolutions("", {});
    for (const AtomId id : changed_) {
      if (!pairing_.predecessor[id]) continue;
      const Atom& old = before_.atom(*pairing_.predecessor[id]);
      if (!pairing_.IsSame(old.meaning.has_requirements, after_.atom(id).meaning.has_requirements,
                           platform_)) {
        CompareSolutions(NameOf(id), {{id, true}});
      }
    }
  }

  void CompareSolutions(const std::string& name, const Requests& requests) {
    const auto old = Solve(before_, platform_.before, InOldNames(requests));
    const auto now = Solve(after_, platform_.after, requests);
    if (!old || !now) return;
    // With the same switches, other differences say all that there is to say.
    bool is_solved_alike = true;
    for (AtomId id = 0; id < after_.atom_count(); ++id) {
      const std::optional<AtomId> was = pairing_.predecessor[id];
      is_solved_alike &= now->switches[id] == (was ? old->switches[*was] : Switch::kAuto);
    }
    const std::string change = GainsAndLosses(pairing_, old->enabled, now->enabled);
    if (is_solved_alike || change.empty()) return;
    Add({Change::kEffect, name, absl::StrCat(AsCommand(requests), " ", change)}, {requests}, "");
  }

  // Builds know nothing of `manual`, so only solving shows what it takes away.
  void FindRequestsThatManualStops() {
    std::vector<std::string> names;
    for (FeatureId id = 0; id < after_.size(); ++id) {
      const std::optional<AtomId> old = pairing_.predecessor[id];
      if (old && after_.atom(id).manual && !before_.atom(*old).manual) {
        names.push_back(NameOf(id));
      }
    }
    if (names.empty()) return;
    const auto is_stopped = [&](const Requests& requests) {
      const auto old = Solve(before_, platform_.before, InOldNames(requests));
      if (!old || !WasSolvedWith(*old, names) || CanHold(after_, platform_.after, requests)) {
        return false;
      }
      const std::string text = AsCommand(requests) + " is now refused";
      Add({Change::kRequest, "", text, true, "solvable", "refused"}, {requests},
          absl::StrCat(": only the user may now switch ", ListInWords(names)));
      return true;
    };
    if (is_stopped({})) return;
    for (FeatureId id = 0; id < after_.size(); ++id) {
      if (!pairing_.predecessor[id]) continue;
      is_stopped({{id, true}});
      is_stopped({{id, false}});
    }
  }

  bool WasSolvedWith(const Configuration& old, const std::vector<std::string>& names) const {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return old.switches[*pairing_.predecessor[*after_.Find(name)]] != Switch::kAuto;
    });
  }

  const Pairing& pairing_;
  const Catalogue& before_;
  const Catalogue& after_;
  PlatformPair platform_;
  std::vector<bool> unchanged_;
  bool has_same_rules_;
  std::vector<AtomId> changed_;  // Of those that both catalogues have.
  std::vector<Difference> differences_;
};

}  // namespace

std::vector<Difference> CompareBehaviour(const Pairing& pairing, Surveys& surveys,
                                         PlatformPair platform) {
  return BehaviourComparer(pairing, platform).Run(surveys);
}

}  // namespace tfconfig::comparison
