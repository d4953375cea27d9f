#include "engine/lint/context.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"

namespace tfconfig::lint {
namespace {

constexpr size_t kMaxNotes = 30;  // Of one finding.

// Each place has these steps of its own, with more for the catalogue, which every question is also
// about. Beyond them a rule may take caps::kQuestionSteps for one place, and twice as many for all.
constexpr int64_t kStepsPerSelect = 150'000;
constexpr int64_t kStepsPerPartOfCatalogue = 500;

// A message quotes names, which may be of any length.
std::string Shortened(std::string message) {
  constexpr size_t kEnd = 1000;
  if (message.size() > 2 * kEnd) message.replace(kEnd, message.size() - 2 * kEnd, "...");
  return message;
}

Listing After(const std::shared_future<EdgeSuspects>& earlier, const Listing& listing) {
  return std::async(std::launch::deferred, [=] {
    earlier.wait();
    return listing.get();
  });
}

bool IsExpectedInUnusedFile(const bazel::LoadFault& fault) {
  using Kind = bazel::LoadFault::Kind;
  const string_view path(fault.place.file);
  const bool may_be_template = !absl::EndsWith(path, ".bzl") || absl::StrContains(path, "template");
  return fault.kind == Kind::kMissingFile || (fault.kind == Kind::kSyntax && may_be_template) ||
         (fault.kind == Kind::kUnknownSymbol && fault.cause.empty());
}

}  // namespace

HeadStart::HeadStart(const Host& host, const LintInput& input) {
  listing = std::async(std::launch::async, [&] {
    return std::make_shared<const bazel::FileTree>(host, input.workspace);
  });
  if (MainCmakeFolder(host, input)) main_cmake = StartReadingCmake(host, input, listing);
  // They must not take a core from CMake, for which everything else may have to wait.
  mentions = std::async(
      main_cmake.valid() ? std::launch::deferred : std::launch::async,
      [&, tree = listing] { return FindScriptMentions(host, input.workspace, *tree.get()); });
}

Context::Context(const Host& on, const LintInput& given, HeadStart start)
    : Model(on, {given.workspace, given.bazel_version, given.repositories, given.catalogue,
                 given.is_version_stated, given.platforms, true, start.listing.get(),
                 given.loads_packages}),
      host(on),
      input(given),
      mentions(start.mentions.get()),
      edge_suspects(std::async(std::launch::async, [this] { return SiftEdges(loaded, configs); })),
      cmake_builds(start.main_cmake.valid()
                       ? start.main_cmake
                       : StartReadingCmake(on, given, After(edge_suspects, start.listing))),
      set_up(on, given.workspace, loaded.tree()),
      graph(loaded, options, conditions, builds, given.bazel_version),
      witnesses(options, builds, Habits(options, configs, builds, mentions),
                given.catalogue != nullptr
                    ? TranslateCatalogue(*given.catalogue, builds, options, conditions)
                    : bazel::CatalogueLogic()) {
  for (const std::string& label : mentions.platforms) builds.Offer(options.LabelOf(label));
  for (const std::string& cpu : mentions.cpus) builds.AddCpu(cpu);
}

std::string Context::Read(const std::string& path) const {
  return host.Read(JoinPath(input.workspace, path)).value_or("");
}

const std::vector<BrokenEdge>& Context::BrokenEdges() {
  if (!broken_edges) broken_edges = FindBrokenEdges(*this);
  return *broken_edges;
}

void Context::StartRule(const LintRule& next) {
  rule = &next;
  finding_count = 0;
  rescued_errors = 0;
  has_run_out = false;
  suggester = {};
  steps_left = 2 * caps::kQuestionSteps;
  steps_by_place.clear();
}

void Context::Ask(const Span& at, absl::FunctionRef<void()> questions) {
  const int64_t share =
      kStepsPerSelect + kStepsPerPartOfCatalogue * static_cast<int64_t>(witnesses.catalogue_size());
  int64_t& taken = steps_by_place[at];
  const int64_t own = std::max<int64_t>(share - taken, 0);
  const int64_t allowed = own + std::min(steps_left, caps::kQuestionSteps);
  if (allowed == 0 && has_run_out) return;
  logic.budget() = Budget(allowed, "it takes");
  std::optional<std::string> cause;
  try {
    questions();
  } catch (const PastCap& cap) {
    cause = cap.message;
  }
  const int64_t spent = allowed - std::max<int64_t>(std::exchange(logic.budget(), {}).left(), 0);
  taken += spent;
  steps_left -= std::max<int64_t>(spent - own, 0);
  if (!cause || has_run_out) return;
  has_run_out = steps_left == 0;
  ReportAs(kNotChecked, Severity::kWarning,
           {at, absl::StrCat(rule->name, " was not checked here",
                             has_run_out ? ", nor at later places that are as hard: the workspace "
                                           "takes it too many steps"
                                         : ": " + *cause)});
}

std::optional<Witness> Context::FindFault(const bazel::Package& package, const bazel::Owner& owner,
                                          Formula fault, Quest quest) {
  using bazel::Start;
  // A target may well be manual because it builds only in some configurations.
  const Severity by_name = quest == Quest::kGap ? Severity::kNote : Severity::kWarning;
  std::optional<Witness> best;
  Formula tried;
  for (const auto& [start, most] :
       {std::pair(Start::kWildcard, Severity::kError),
        std::pair(Start::kToolchain, Severity::kWarning), std::pair(Start::kName, by_name)}) {
    if (best && best->severity <= most) break;
    const Formula fails = graph.When(owner, fault, start);
    const Witness* found = fails == tried ? nullptr : witnesses.Find(fails, quest);
    tried = fails;
    if (found == nullptr || (best && best->severity <= found->severity)) continue;
    best = *found;
    best->severity = std::max(best->severity, most);
  }
  if (best) best->Enter(package, graph.Inside(owner, fault, best->values));
  return best;
}

std::optional<Witness> Context::FindFaultWithoutFlags(const ResolvedSelect& use, Formula fault) {
  std::optional<Witness> found =
      witnesses.FindWithoutFlags(graph.When(use.owner, fault, bazel::Start::kName));
  if (found) found->Enter(use.package, graph.Inside(use.owner, fault, found->values));
  return found;
}

Witness Context::FindBranch(const bazel::Package& package, const bazel::Owner& owner, int use,
                            int branch) {
  const bazel::Select* select =
      use == bazel::Edge::kAlways ? nullptr : &package.selects[use].select;
  std::optional<Witness> witness;
  Ask(select != nullptr ? select->site : owner.targets[0]->caller, [&] {
    const bazel::Matching* matching = select != nullptr ? conditions.Match(*select) : nullptr;
    if (select != nullptr && matching == nullptr) return;
    witness = FindFault(package, owner, select != nullptr ? matching->chosen[branch] : Logic::kTrue,
                        Quest::kSum);
  });
  if (!witness) return {};
  witness->severity = std::min(witness->severity, Severity::kWarning);
  return *std::move(witness);
}

void Context::RescueError() {
  const Finding last = std::exchange(dropped, {});
  if (!last.is_kept && last.diagnostic.severity == Severity::kError &&
      ++rescued_errors <= caps::kErrors)
    findings.push_back(last);
}

Finding& Context::Report(Severity severity, Place at, std::string message, std::string help) {
  RescueError();
  if (++finding_count == caps::kFindings + 1) {
    ReportAs(kNotChecked, Severity::kWarning,
             {at, absl::StrCat(rule->name, " has more than ", caps::kFindings,
                               " findings, so from here on only some errors are shown")});
  }
  Finding finding{.subject = Shortened(std::move(message)),
                  .is_kept = finding_count <= caps::kFindings};
  finding.diagnostic = {severity, std::string(rule->name), std::move(at), finding.subject,
                        Shortened(std::move(help))};
  finding.diagnostic.role = rule->role;
  return finding.is_kept ? findings.emplace_back(std::move(finding)) : dropped = std::move(finding);
}

void Context::JoinRepeats() {
  const auto first = std::ranges::find(
      findings, rule->name, [](const Finding& one) { return string_view(one.diagnostic.rule); });
  std::vector<Finding> own(std::make_move_iterator(first), std::make_move_iterator(findings.end()));
  findings.erase(first, findings.end());
  std::ranges::stable_sort(own, {}, [](const Finding& one) { return one.diagnostic.severity; });
  absl::flat_hash_map<std::pair<std::string, std::string>, size_t> kept;
  for (Finding& finding : own) {
    const Place& at = finding.diagnostic.place;
    const auto [earlier, is_new] = kept.try_emplace(
        {finding.subject.starts_with("@") ? "" : at.file, finding.subject}, findings.size());
    if (is_new || !finding.diagnostic.edits.empty()) {
      findings.push_back(std::move(finding));
    } else if (findings[earlier->second].diagnostic.place.line != at.line ||
               findings[earlier->second].diagnostic.place.file != at.file) {
      AddNote(findings[earlier->second], at, "also here");
    }
  }
}

void Context::ReportAs(const LintRule& other, Severity severity, const Remark& remark) {
  if (!input.rules.contains(&other)) return;
  Finding& finding =
      findings.emplace_back(Finding{.subject = Shortened(remark.message), .shares_place = true});
  finding.diagnostic = {severity, std::string(other.name), remark.place, finding.subject,
                        remark.help};
  finding.diagnostic.role = other.role;
}

void Context::ReportLoadFaults(bazel::LoadFault::Kind kind, Severity severity,
                               const std::string& help) {
  // A fault in a macro recurs in each file that calls it.
  const bool names_its_file = kind == bazel::LoadFault::Kind::kCap;
  absl::flat_hash_set<std::tuple<string_view, int, int, bool>> seen;
  for (const bazel::LoadedFile* file : loaded.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind != kind) continue;
      if (kind == bazel::LoadFault::Kind::kMissingFile && set_up.MayMake(fault.cause)) continue;
      const Place& at = fault.place;
      if (!seen.emplace(string_view(at.file), at.line, at.column, fault.is_unused_file).second &&
          !names_its_file)
        continue;
      // Bazel never reads a file that nothing loads, but another repository may load it.
      // More often it is a fragment, a template or a leftover, unless what it loads has changed.
      const Severity if_unused =
          IsExpectedInUnusedFile(fault) ? Severity::kNote : Severity::kWarning;
      Finding& finding = Report(fault.is_unused_file ? std::max(severity, if_unused) : severity, at,
                                fault.message, fault.help + help);
      finding.shares_place = names_its_file;
      for (const Remark& note : fault.notes) AddNote(finding, note.place, note.message);
      if (!fault.cause.empty()) finding.causes.push_back(fault.cause);
    }
  }
}

bool Context::IsGenerated(const Span& at) {
  return input.catalogue != nullptr && at.file != nullptr && generated.Holds(*at.file, at.begin);
}

bool Context::IsFetched(const Span& at) const {
  return !loaded.Owns(at.file) && loaded.repositories().IsFetched(at.file->name());
}

void AddNote(Finding& finding, Place at, std::string message) {
  std::vector<Remark>& notes = finding.diagnostic.related;
  if (at.file.empty() || !finding.is_kept || notes.size() > kMaxNotes) return;
  if (notes.size() == kMaxNotes) message += " (further places are not shown)";
  notes.push_back({std::move(at), std::move(message)});
}

void AddCure(Finding& finding, const Span& within, string_view written, const std::string& meant) {
  const size_t start = within.file != nullptr ? TextOf(within).rfind(written) : string_view::npos;
  if (start == string_view::npos || written.empty()) return;
  const size_t begin = within.begin + start;
  finding.diagnostic.edits.emplace_back(Span(within.file, begin, begin + written.size()), meant);
}

std::string WhereIt(const Witness& witness) {
  return witness.platform.empty() ? "" : absl::StrCat(" ", witness.Describe());
}

void AddBranch(Finding& finding, const bazel::Package& package, int use, int branch) {
  if (use != bazel::Edge::kAlways)
    AddNote(finding, package.selects[use].select.branches[branch].at, "in this branch");
}

void AddWitness(Finding& finding, const Witness& witness) {
  finding.diagnostic.severity = std::max(finding.diagnostic.severity, witness.severity);
  finding.diagnostic.flags = witness.flags;
  finding.diagnostic.platform = witness.platform;
  for (const auto& [user, attribute] : witness.users) {
    AddNote(finding, user->caller,
            attribute.empty() ? "needed as the value of this flag"
                              : absl::StrCat("needed by '", attribute, "' of this target"));
  }
}

void AddOrigin(Finding& finding, const bazel::Select& select, const bazel::Owner& owner) {
  if (owner.target.empty()) {
    finding.diagnostic.severity = Severity::kNote;
    absl::StrAppend(&finding.diagnostic.message, " (no target is known to use this select)");
  } else if (select.caller != select.site) {
    AddNote(finding, select.caller,
            absl::StrCat("called from here, for '", owner.attribute, "' of ", owner.target));
  }
}

void AddPlaceholder(Finding& finding, const bazel::Package& package) {
  if (package.filled.empty()) return;
  finding.diagnostic.severity = std::max(finding.diagnostic.severity, Severity::kWarning);
  absl::StrAppend(&finding.diagnostic.message, ", if ", package.filled, " is True");
}

void AddKeyFiles(Context& context, Finding& finding, const bazel::Select& select) {
  if (!finding.is_kept) return;
  constexpr size_t kStepsPerKey = 30;
  context.logic.budget().Spend(kStepsPerKey * select.branches.size());
  std::set<string_view> files = {".bazelrc"};
  for (const bazel::Branch& branch : select.branches) {
    const bazel::Target* target = context.loaded.Find(branch.key).target;
    if (target == nullptr) continue;
    files.insert({target->at.file->name(), target->caller.file->name()});
  }
  for (const string_view file : files) finding.causes.emplace_back(file);
}

std::string KeysOf(const bazel::Select& select) {
  std::set<string_view> keys;
  for (const bazel::Branch& branch : select.branches) keys.insert(branch.key);
  return absl::StrJoin(keys, " ");
}

std::vector<std::pair<const ResolvedSelect*, Witness>> SimplestBySite(
    Context& context, const std::vector<ResolvedSelect>& uses, Quest quest,
    absl::FunctionRef<Formula(const ResolvedSelect&)> fault_of,
    absl::FunctionRef<std::optional<Witness>(const ResolvedSelect&)> find) {
  std::vector<std::pair<const ResolvedSelect*, Witness>> simplest;
  absl::flat_hash_map<Span, size_t> index;
  for (const ResolvedSelect& use : uses) {
    if (context.IsGenerated(use.select.site)) continue;
    const Formula fault = fault_of(use);
    if (fault.is_false()) continue;
    const auto known = index.find(use.select.site);
    if (known != index.end() && !use.package.filled.empty()) continue;  // That only adds to it.
    std::optional<Witness> witness;
    context.Ask(use.select.site, [&] {
      // A macro has thousands of uses, and what builds them can only make the witness longer.
      if (!context.graph.IsShifted(use.owner)) {
        const Witness* shortest = context.witnesses.Find(fault, quest);
        if (shortest == nullptr ||
            (known != index.end() && !shortest->IsSimplerThan(simplest[known->second].second)))
          return;
      }
      witness = find(use);
    });
    if (!witness) continue;
    if (use.owner.target.empty()) witness->severity = Severity::kNote;
    const auto [entry, is_new] = index.try_emplace(use.select.site, simplest.size());
    if (is_new) {
      simplest.emplace_back(&use, *std::move(witness));
    } else if (witness->IsSimplerThan(simplest[entry->second].second)) {
      simplest[entry->second] = {&use, *std::move(witness)};
    }
  }
  return simplest;
}

}  // namespace tfconfig::lint
