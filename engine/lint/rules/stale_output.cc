// A generated file that `tfconfig generate` would change. The comparison needs the emitters, which
// lie above this layer, so the caller makes it.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckStaleOutput(Context& context) {
  for (const Diagnostic& stale : context.input.stale_outputs) {
    Finding& finding = context.findings.emplace_back(Finding{stale});
    finding.diagnostic.rule = std::string(context.rule);
    std::set<std::string> files;
    for (const Feature& feature : context.input.catalogue->features) {
      if (feature.location.file != nullptr) files.insert(feature.location.file->name());
    }
    finding.causes.assign(files.begin(), files.end());
  }
}

}  // namespace tfconfig::lint
