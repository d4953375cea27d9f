// A select in a list, in a branch of another, in a loop, or in an attribute such as tags.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void ReportMisplaced(Context& context, const bazel::Package& package,
                     const bazel::MisplacedSelect& select) {
  const bool is_inner = select.outer.file != nullptr;
  std::pair<string_view, std::string> fault(
      "cannot be a select()", "Bazel needs this attribute before it knows the configuration");
  if (select.is_element)
    fault = {"has a select() as an element",
             "a select() stands for a whole value: write [...] + select(...)"};
  if (is_inner) {
    fault = {"has a select() inside a branch of another",
             "join the conditions with config_setting_group(match_all), or give the inner select() "
             "a target of its own"};
  }
  Finding& finding = context.Report(
      Severity::kError, select.attribute,
      absl::StrCat("'", select.owner.attribute, "' of ", select.owner.target, " ", fault.first),
      fault.second);
  AddNote(finding, select.outer, "the outer select");
  AddNote(finding, select.site, is_inner ? "the inner select" : "the select");
  AddNote(finding, select.caller, "called from here");
  AddPlaceholder(finding, package);
}

void CheckNestedSelect(Context& context) {
  context.ReportLoadFaults(
      bazel::LoadFault::Kind::kSelectMisuse, Severity::kError,
      "a select() has no value until Bazel knows the configuration: only + and | take one");
  absl::flat_hash_set<Span> seen;  // A fault in a macro recurs in each file that calls it.
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::MisplacedSelect& select : package->misplaced_selects) {
      if (seen.insert(select.attribute).second) ReportMisplaced(context, *package, select);
    }
  }
}

}  // namespace

extern const LintRule kNestedSelect{
    "nested-select", "A select stands where Bazel needs a plain value",
    "Join the conditions with config_setting_group, or give the inner select a target of its own.",
    CheckNestedSelect};

}  // namespace tfconfig::lint
