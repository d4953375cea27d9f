#include "engine/lint/broken_edges.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/builds/bazel/hidden_names.h"
#include "engine/lint/context.h"
#include "engine/lint/visibility.h"

namespace tfconfig::lint {
namespace {

using bazel::Edge;
using bazel::Package;
using EdgeFault = BrokenEdge::Kind;

bool IsPackageFolder(const bazel::FileTree& tree, const std::string& folder) {
  return tree.HasFile(folder, "BUILD") || tree.HasFile(folder, "BUILD.bazel");
}

// The deepest package that holds a file, if that lies below `folder`.
std::optional<std::string> InnerPackage(const bazel::FileTree& tree, const std::string& folder,
                                        string_view name) {
  for (size_t end = 0; (end = name.rfind('/')) != string_view::npos;) {
    name = name.substr(0, end);
    if (std::string inner = bazel::Below(folder, name); IsPackageFolder(tree, inner)) return inner;
  }
  return std::nullopt;
}

bool LooksLikeFile(string_view name) {
  return absl::StrContains(name.substr(name.rfind('/') + 1), '.');
}

class EdgeSieve {
 public:
  EdgeSieve(const bazel::PackageSet& loaded, const Package& package, bool checks_visibility)
      : loaded_(loaded), package_(package), checks_visibility_(checks_visibility) {}

  std::vector<EdgeSuspect> Run() {
    std::vector<EdgeSuspect> suspects;
    for (const Edge& edge : package_.edges) {
      if (edge.text.empty() || edge.source == nullptr) continue;
      if (const bazel::PackageSet::Declared* declared = loaded_.FindDeclared(edge.label_hash)) {
        if (const std::optional<EdgeFault> fault = Misuse(edge, *declared))
          suspects.push_back({&edge, fault});
      } else if (!IsOwnFile(edge.text) && (edge.text[0] != '@' || IsWorthJudging(edge))) {
        suspects.push_back({&edge});
      }
    }
    return suspects;
  }

 private:
  std::optional<EdgeFault> Misuse(const Edge& edge, const bazel::PackageSet::Declared& used) {
    // A run with a placeholder filled in leaves out package(), and so has other defaults.
    if (!package_.filled.empty() || !used.package->filled.empty() ||
        package_.attributes[edge.attribute].labels != bazel::EdgeAttribute::Labels::kSurely ||
        used.name.empty() || package_.is_in_download || edge.source->rule == "test_suite" ||
        edge.source->rule == "toolchain")
      return std::nullopt;
    if (used.target->is_for_tests == true && edge.source->is_for_tests == false &&
        edge.source->rule != "build_test" && edge.source->rule != "alias")
      return EdgeFault::kOnlyForTests;
    if (!checks_visibility_ || used.target->audience == nullptr || used.package == &package_)
      return std::nullopt;
    const auto [known, is_new] = may_see_.try_emplace(used.target->audience);
    if (is_new) known->second = MaySee(loaded_, package_, *used.package, *used.target->audience);
    return known->second ? std::nullopt : std::optional(EdgeFault::kNotVisible);
  }

  // Most labels of other repositories lead to one that is declared and absent.
  bool IsWorthJudging(const Edge& edge) {
    const auto [known, is_new] =
        repositories_.try_emplace(edge.text.substr(0, edge.text.find("//")));
    if (!is_new) return known->second;
    const std::string name(bazel::SplitLabel(loaded_.LabelOf(package_, edge)).repository);
    const auto& all = loaded_.repositories().all();
    return known->second = loaded_.repositories().IsUndeclared(name) ||
                           (all.contains(name) && all.at(name).folder);
  }

  bool IsOwnFile(string_view text) const {
    if (text[0] == '@' || text[0] == '/' || !package_.folder) return false;
    if (text[0] == ':') text.remove_prefix(1);
    const size_t slash = text.rfind('/');
    if (slash == string_view::npos) return loaded_.tree().HasFile(*package_.folder, text);
    const auto [folder, is_new] = folders_.try_emplace(text.substr(0, slash));
    if (is_new && !InnerPackage(loaded_.tree(), *package_.folder, text))
      folder->second = bazel::Below(*package_.folder, folder->first);
    return folder->second && loaded_.tree().HasFile(*folder->second, text.substr(slash + 1));
  }

  const bazel::PackageSet& loaded_;
  const Package& package_;
  bool checks_visibility_;
  absl::flat_hash_map<string_view, bool> repositories_;
  absl::flat_hash_map<const std::vector<std::string>*, bool> may_see_;
  mutable absl::flat_hash_map<string_view, std::optional<std::string>> folders_;
};

// A macro that cannot be read may turn one file into another, as a.ts into a.js.
bool MayBeDerived(const bazel::FileTree& tree, const std::string& path) {
  const std::string name = BaseName(path);
  const std::string stem = name.substr(0, name.find('.') + 1);
  const auto listing = tree.folders().find(ParentPath(path));
  return listing != tree.folders().end() &&
         std::ranges::any_of(listing->second, [&](const DirectoryEntry& entry) {
           return !stem.empty() && entry.name.starts_with(stem) && !IsCSource(entry.name);
         });
}

// A download is a repository of its own, in which "//" means itself.
std::optional<BrokenEdge> JudgeInDownload(Context& context, const Package& package,
                                          const Edge& edge) {
  if (!absl::StartsWith(edge.text, "//") || edge.is_in_full || package.folder ||
      absl::StartsWith(edge.text, "//:"))
    return std::nullopt;
  const std::string in_main = context.options.LabelOf(edge.text);
  const bazel::PackageSet::Lookup found = context.loaded.Find(in_main);
  if (found.target == nullptr) return std::nullopt;
  return BrokenEdge{EdgeFault::kMeantForMain, false, in_main, found.build_file};
}

}  // namespace

std::optional<BrokenEdge> JudgeLabel(Context& context, const std::string& label, bool is_plain) {
  const bazel::LabelParts parts = bazel::SplitLabel(label);
  const auto& repositories = context.loaded.repositories().all();
  const auto repository = repositories.find(std::string(parts.repository));
  if (context.loaded.repositories().IsUndeclared(parts.repository))
    return BrokenEdge{EdgeFault::kNoRepository, true, label, "MODULE.bazel"};
  if (repository == repositories.end() || !repository->second.folder ||
      repository->second.is_a_guess || parts.package == "visibility" ||
      parts.package == "conditions")
    return std::nullopt;
  const bazel::PackageSet::Lookup found = context.loaded.Find(label);
  if (found.target != nullptr || !(found.is_missing || found.is_likely_missing))
    return std::nullopt;
  if (found.package == nullptr) {
    if (!AbsenceOf(context, found.build_file) || context.set_up.MayMake(found.build_file))
      return std::nullopt;
    return BrokenEdge{EdgeFault::kNoPackage, true, label, found.build_file};
  }
  const std::string folder = bazel::Below(*repository->second.folder, parts.package);
  if (const auto inner = InnerPackage(context.loaded.tree(), folder, parts.name))
    return BrokenEdge{EdgeFault::kInOtherPackage, true, label, *inner};
  if (!found.is_likely_missing) return std::nullopt;
  const std::string path = JoinPath(folder, parts.name);
  const std::optional<Absence> absence = AbsenceOf(context, path);
  if (!absence || (!found.package->opaque.empty() && MayBeDerived(context.loaded.tree(), path)))
    return std::nullopt;
  // A plain name may be that of a file too.
  if (!HasSourcesLike(context, path) &&
      (LooksLikeFile(parts.name) || (is_plain && !NearMiss(parts.name, found.package->names))))
    return std::nullopt;
  return LooksLikeFile(parts.name) || !absence->in_other_case.empty()
             ? BrokenEdge{EdgeFault::kNoFile, found.is_missing, label, path, *absence}
             : BrokenEdge{EdgeFault::kNoTarget, found.is_missing, label, found.build_file};
}

EdgeSuspects SiftEdges(const bazel::PackageSet& loaded, const bazel::RcConfigs& configs) {
  const bool checks_visibility = configs.CommonValue("check_visibility").value_or("true") == "true";
  return Mapped(loaded.packages(), [&](const Package* package) {
    return EdgeSieve(loaded, *package, checks_visibility).Run();
  });
}

std::vector<BrokenEdge> FindBrokenEdges(Context& context) {
  const std::vector<const Package*>& packages = context.loaded.packages();
  const EdgeSuspects& suspects = context.edge_suspects.get();
  std::vector<BrokenEdge> broken;
  absl::flat_hash_map<size_t, std::unique_ptr<BrokenEdge>> verdicts;  // By the label.
  absl::flat_hash_set<std::tuple<Span, size_t, bool>> seen;
  for (size_t i = 0; i < packages.size(); ++i) {
    const Package& package = *packages[i];
    for (const auto& [edge, misuse] : suspects[i]) {
      std::optional<BrokenEdge> fault;
      if (misuse) {
        fault = {*misuse, true, context.loaded.LabelOf(package, *edge),
                 context.loaded.FindDeclared(edge->label_hash)->package->file->name()};
      } else if (package.is_in_download || !package.repository.empty()) {
        fault = JudgeInDownload(context, package, *edge);
      } else {
        const auto [verdict, is_new] = verdicts.try_emplace(edge->label_hash);
        if (is_new) {
          if (auto found = JudgeLabel(context, context.loaded.LabelOf(package, *edge),
                                      !absl::StrContains(edge->text, ':')))
            verdict->second = std::make_unique<BrokenEdge>(*std::move(found));
        }
        if (verdict->second != nullptr) fault = *verdict->second;
      }
      // A BUILD file among other projects is often copied into one of them.
      if (!fault || (IsVendored(package.name) && (fault->kind == EdgeFault::kNoPackage ||
                                                  fault->kind == EdgeFault::kNoRepository)))
        continue;
      const bool is_ordinary = edge->source->role == bazel::Target::Role::kOrdinary;
      if (!seen.emplace(PlaceOf(context, *edge), edge->label_hash, is_ordinary).second) continue;
      fault->is_certain &=
          package.attributes[edge->attribute].labels == bazel::EdgeAttribute::Labels::kSurely;
      fault->package = &package;
      fault->edge = edge;
      broken.push_back(*std::move(fault));
    }
  }
  std::set<string_view> always_absent;
  for (const BrokenEdge& one : broken) {
    if (one.kind == EdgeFault::kNoFile && one.edge->use == Edge::kAlways)
      always_absent.insert(one.path);
  }
  if (IsOverlay(context.loaded.tree(), always_absent.size())) {
    std::erase_if(broken, [](const BrokenEdge& one) {
      return one.kind == EdgeFault::kNoFile ||
             (one.kind == EdgeFault::kNoTarget && !absl::StrContains(one.edge->text, ':'));
    });
  }
  return broken;
}

Span PlaceOf(Context& context, const Edge& edge) {
  if (const Span literal = context.loaded.Locate(edge.text); literal.file != nullptr)
    return literal;
  // A computed label mostly ends with a literal.
  const std::string end = absl::StrCat(edge.text.substr(edge.text.find_last_of("/:") + 1), "\"");
  for (const SourceFile* file : {edge.source->caller.file, edge.source->at.file}) {
    const size_t at = file->text().find(end);
    if (at != std::string::npos && at > 0 && absl::StrContains("\"/:", file->text()[at - 1]) &&
        file->text().find(end, at + 1) == std::string::npos)
      return {file, file->text().rfind('"', at), at + end.size()};
  }
  return edge.source->caller;
}

bazel::Owner OwnerOf(const Context& context, const Package& package, const Edge& edge) {
  const bazel::PackageSet::Declared* user = context.loaded.FindDeclared(edge.source->label_hash);
  return {package.LabelOf(user != nullptr ? user->name : "..."),
          package.attributes[edge.attribute].name,
          {edge.source}};
}

Finding& ReportEdge(Context& context, const BrokenEdge& broken, const std::string& message,
                    std::string help) {
  const Edge& edge = *broken.edge;
  const bazel::Owner owner = OwnerOf(context, *broken.package, edge);
  Witness witness = context.FindBranch(*broken.package, owner, edge.use, edge.branch);
  // Such a target is often a fixture, which is analysed and never built.
  if (broken.kind == EdgeFault::kNoFile && !owner.IsOrdinary() && edge.use == Edge::kAlways &&
      witness.users.empty())
    witness.severity = Severity::kNote;
  const Span at = PlaceOf(context, edge);
  Finding& finding = context.Report(broken.is_certain ? Severity::kError : Severity::kWarning, at,
                                    absl::StrCat(message, ", and '", owner.attribute, "' of ",
                                                 owner.target, " has it", WhereIt(witness)),
                                    std::move(help));
  finding.subject = broken.label;
  if (broken.kind == EdgeFault::kNoRepository)
    finding.subject = absl::StrCat("@", bazel::SplitLabel(broken.label).repository);
  if (broken.kind == EdgeFault::kNoPackage) finding.subject = broken.path;
  finding.shares_place = true;
  finding.causes = {broken.path};
  AddBranch(finding, *broken.package, edge.use, edge.branch);
  if (edge.source->caller.file != at.file)
    AddNote(finding, edge.source->caller, "called from here");
  AddWitness(finding, witness);
  return finding;
}

}  // namespace tfconfig::lint
