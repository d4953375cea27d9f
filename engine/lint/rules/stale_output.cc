// A generated file that `tfconfig generate` would change. The comparison needs the emitters, which
// lie above this layer, so the caller makes it.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckStaleOutput(Context& context) {
  for (const Diagnostic& stale : context.input.stale_outputs) {
    Finding& finding = context.findings.emplace_back(Finding{stale});
    finding.diagnostic.rule = std::string(context.rule);
    for (const Feature& feature : context.input.catalogue->features) {
      finding.causes.push_back(PlaceOf(feature.location).file);
    }
  }
}

}  // namespace tfconfig::lint
