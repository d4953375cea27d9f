// A load of a file or a symbol that is not there, or a name that nothing defines.
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

void CheckUnknownSymbol(Context& context) {
  context.ReportLoadFaults(bazel::LoadFault::Kind::kUnknownSymbol);
  context.ReportLoadFaults(bazel::LoadFault::Kind::kMissingFile);
}

}  // namespace

extern const LintRule kUnknownSymbol{
    "unknown-symbol", "A name is loaded or used, but not defined",
    "Load the name from the file that defines it, or remove its uses.", CheckUnknownSymbol};

}  // namespace tfconfig::lint
