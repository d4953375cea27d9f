// A generated file that `tfconfig generate` would change. The comparison needs the emitters, which
// lie above this layer, so the caller makes it.
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void CheckStaleOutput(Context& context) {
  for (const Diagnostic& stale : context.input.stale_outputs) {
    Finding& finding = context.findings.emplace_back(Finding{stale});
    std::set<std::string> files;
    for (const Feature& feature : context.input.catalogue->features) {
      if (feature.location.file != nullptr) files.insert(feature.location.file->name());
    }
    finding.causes.assign(files.begin(), files.end());
  }
}

}  // namespace

extern const LintRule kStaleOutput{"stale-output", "A generated file differs from the catalogue",
                                   "Run `tfconfig generate`.", CheckStaleOutput};

}  // namespace tfconfig::lint
