#include "engine/lint/cmake_needs.h"

#include "absl/strings/match.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/vocabulary.h"

namespace tfconfig::lint {
namespace {

using cmake::Need;
using cmake::Product;
using cmake::Supplier;

// "absl::" of "absl::strings", and "pw_log." of "pw_log.facade".
string_view NamespaceOf(string_view name) { return name.substr(0, name.find_last_of(":.") + 1); }

bool HasWordOf(string_view supplier, string_view name) {
  constexpr string_view kCommon[] = {"add", "cmake",  "find", "lib",  "library",
                                     "src", "target", "test", "tests"};
  const std::vector<std::string> words = WordsOf(name);
  return std::ranges::any_of(
      WordsOf(supplier.substr(supplier.rfind('/') + 1)), [&](const std::string& word) {
        return word.size() > 1 && !Contains(kCommon, word) &&
               std::ranges::any_of(words, [&](const std::string& own) {
                 return own == word ||
                        (std::min(own.size(), word.size()) > 2 && !Contains(kCommon, own) &&
                         (absl::StrContains(own, word) || absl::StrContains(word, own)));
               });
      });
}

// Whether it may make this though their names have nothing in common.
bool MayMakeAnyName(const Supplier& supplier, const Need& need) {
  if (supplier.kind == Supplier::Kind::kPackage)
    return need.kind != Need::Kind::kExportSet && !need.is_built_here;
  // CMake's modules use those that check and push.
  if (supplier.kind == Supplier::Kind::kModule)
    return need.kind == Need::Kind::kCommand &&
           (need.name.starts_with("check_") || need.name.starts_with("find_package_") ||
            (need.name.starts_with("cmake_") && need.name != "cmake_dependent_option") ||
            need.name == "select_library_configurations");
  return supplier.kind != Supplier::Kind::kTarget && !supplier.name.starts_with(need.name);
}

// Such a switch chooses between the project's copy of a library and the one that the linker finds.
bool ChoosesSystemLibrary(const Witness& witness) {
  constexpr string_view kWords[] = {"bundled",  "download", "fetch",    "embedded", "external",
                                    "internal", "system",   "vendored", "builtin"};
  return std::ranges::any_of(witness.flags, [&](const std::string& flag) {
    const std::vector<std::string> words = WordsOf(flag.substr(2));
    return std::ranges::find_first_of(words, kWords) != words.end();
  });
}

class NeedJudge {
 public:
  explicit NeedJudge(CmakeBuild& build) : build_(build), inventory_(build.inventory) {
    for (const auto& [name, target] : inventory_.targets) {
      if (target.first.command == nullptr) continue;
      target_names_.push_back(name);
      if (target.is_own || target.is_alias) namespaces_.emplace(NamespaceOf(name));
    }
    if (!build.project.name.empty()) namespaces_.insert(build.project.name + "::");
    for (const auto& [name, set] : inventory_.export_sets) {
      if (set.first.command != nullptr) export_names_.push_back(name);
    }
    for (const auto& [name, command] : inventory_.commands) {
      if (command.first.command != nullptr) command_names_.push_back(name);
    }
    Append(command_names_, cmake::BuiltInCommands());
  }

  std::optional<UnmetNeed> Judge(const Need& need) {
    const Product& product = ProductOf(need);
    const bool is_for_later = need.kind != Need::Kind::kTarget && need.kind != Need::Kind::kCommand;
    if (is_for_later && !build_.IsWhole()) return std::nullopt;
    Fact is_there = (is_for_later ? product.is_made : need.was_made) | product.is_found;
    if (need.site.when.Implies(is_there)) return std::nullopt;
    UnmetNeed unmet{&need};
    if (product.first.command != nullptr) {
      unmet.maker = &product.first;
    } else if (!IsSurelyOwn(need, unmet.meant)) {
      return std::nullopt;
    }
    if (need.kind == Need::Kind::kExportSet) is_there |= inventory_.has_unknown_export_set;
    for (const Supplier& supplier : inventory_.suppliers) {
      if (MaySupply(supplier, need, product) && !(supplier.when & need.site.when).is_false())
        is_there = build_.diagram.Untangled(is_there | supplier.when);
      if (is_there.is_true()) return std::nullopt;
    }
    std::optional<Witness> witness = build_.witnesses->Find(need.site.when, !is_there);
    if (!witness || (need.kind == Need::Kind::kLibrary && ChoosesSystemLibrary(*witness)))
      return std::nullopt;
    unmet.witness = *std::move(witness);
    unmet.is_certain = unmet.maker != nullptr ||
                       std::ranges::none_of(inventory_.suppliers, [&](const Supplier& one) {
                         return MayMakeAnyName(one, need);
                       });
    return unmet;
  }

 private:
  const Product& ProductOf(const Need& need) const {
    if (need.kind == Need::Kind::kCommand) return inventory_.commands.at(need.name);
    if (need.kind == Need::Kind::kExportSet) return inventory_.export_sets.at(need.name);
    return inventory_.targets.at(need.name);
  }

  // For what nothing makes: whether the project was meant to. Anything else is another project's.
  bool IsSurelyOwn(const Need& need, std::string& meant) {
    const auto [known, is_new] = near_misses_.try_emplace(need.name);
    if (is_new) {
      known->second = NearMiss(need.name,
                               need.kind == Need::Kind::kCommand     ? command_names_
                               : need.kind == Need::Kind::kExportSet ? export_names_
                                                                     : target_names_,
                               kLongPart)
                          .value_or("");
    }
    meant = known->second;
    if (!build_.project.errors.empty()) return false;
    // -lz is no slip for a target named Z.
    if (need.kind == Need::Kind::kLibrary && absl::EqualsIgnoreCase(meant, need.name) &&
        NamespaceOf(need.name).empty())
      meant.clear();
    if (!meant.empty()) return true;
    if (need.kind == Need::Kind::kCommand && !cmake::ModuleOfCommand(need.name).empty())
      return true;
    if (!NamespaceOf(need.name).empty() && namespaces_.contains(NamespaceOf(need.name)))
      return true;
    const auto may_make_any = [&](const Supplier& one) { return MayMakeAnyName(one, need); };
    return need.kind != Need::Kind::kLibrary &&
           std::ranges::none_of(inventory_.suppliers, may_make_any);
  }

  bool MaySupply(const Supplier& supplier, const Need& need, const Product& product) const {
    if (supplier.kind == Supplier::Kind::kAnything) return need.kind != Need::Kind::kCommand;
    // A project may have a Find module of its own under the name of one of CMake's.
    if (supplier.kind == Supplier::Kind::kModule)
      return MayMakeAnyName(supplier, need) ||
             (product.first.command == nullptr && build_.other_text.Has(need.name)) ||
             (!need.is_built_here && HasWordOf(supplier.name, need.name));
    if (need.kind == Need::Kind::kCommand) return MaySupplyCommand(supplier, need, product);
    if (supplier.kind == Supplier::Kind::kTarget) {
      // A name of which nothing is known mostly comes from a loop over tests or examples.
      const string_view start = cmake::KnownStart(supplier.name);
      const string_view end = cmake::KnownEnd(supplier.name);
      return need.kind != Need::Kind::kExportSet && absl::StartsWith(need.name, start) &&
             absl::EndsWith(need.name, end) && (supplier.when & product.is_made).is_false();
    }
    if (supplier.kind == Supplier::Kind::kPackage && !MayMakeAnyName(supplier, need)) return false;
    if (product.first.command == nullptr)
      return HasWordOf(supplier.name, need.name) ||
             (supplier.kind == Supplier::Kind::kProject && !cmake::IsKnown(supplier.name));
    // What runs beside the command that makes a target cannot make one of that name too.
    return (supplier.when & product.is_made).is_false() ||
           (HasWordOf(supplier.name, need.name) &&
            (need.kind == Need::Kind::kExportSet || !supplier.when.is_true() ||
             !inventory_.targets.at(need.name).is_own));
  }

  static bool MaySupplyCommand(const Supplier& supplier, const Need& need, const Product& product) {
    if (supplier.kind == Supplier::Kind::kTarget || supplier.name.starts_with(need.name))
      return false;
    // Other projects and packages include CMake's modules as they please.
    if (!cmake::ModuleOfCommand(need.name).empty()) {
      return supplier.kind == Supplier::Kind::kProject || !need.name.starts_with("gtest_") ||
             absl::EqualsIgnoreCase(supplier.name, "gtest");
    }
    return HasWordOf(supplier.name, need.name) ||
           (product.first.command != nullptr ? (supplier.when & product.is_made).is_false()
                                             : !cmake::IsKnown(supplier.name));
  }

  CmakeBuild& build_;
  const cmake::Inventory& inventory_;
  std::vector<std::string> target_names_;
  std::vector<std::string> export_names_;
  std::vector<std::string> command_names_;
  std::set<std::string, std::less<>> namespaces_;
  absl::flat_hash_map<std::string, std::string> near_misses_;
};

}  // namespace

std::vector<UnmetNeed> FindUnmetNeeds(CmakeBuild& build) {
  NeedJudge judge(build);
  std::vector<UnmetNeed> unmet;
  absl::flat_hash_set<std::pair<string_view, const cmake::Command*>> reported;
  for (const Need& need : build.inventory.needs) {
    const std::pair<string_view, const cmake::Command*> key(
        need.name, need.site.caller != nullptr ? need.site.caller : need.site.command);
    if (reported.contains(key)) continue;
    if (std::optional<UnmetNeed> found = judge.Judge(need)) {
      reported.insert(key);
      unmet.push_back(*std::move(found));
    }
  }
  return unmet;
}

}  // namespace tfconfig::lint
