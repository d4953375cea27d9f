// A load of a file or a symbol that is not there, or a name that nothing defines.
#include "engine/lint/rules.h"

namespace tfconfig::lint {

void CheckUnknownSymbol(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnknownSymbol);
}

}  // namespace tfconfig::lint
