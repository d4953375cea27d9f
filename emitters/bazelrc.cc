// Two configs for each feature. An rc has no conditions, so all limits are in the BUILD file.
#include "absl/strings/str_cat.h"
#include "emitters/bazel_switch.h"
#include "emitters/emitters.h"
#include "emitters/quoting.h"

namespace tfconfig {

std::string EmitBazelrc(const EmitContext& context) {
  std::string text;
  for (const Feature& feature : context.catalogue.features) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", FeatureComment(feature));
    for (const bool on : {true, false}) {
      for (const std::string& argument : ConfigArguments(context.catalogue, feature, on)) {
        absl::StrAppend(&text, "build:", feature.names.Side(on).config, " ", RcArgument(argument),
                        "\n");
      }
    }
    if (HasAutoConfig(feature)) {
      absl::StrAppend(&text, "build:", AutoConfig(feature), " ",
                      RcArgument(AutoArgument(context.catalogue, feature)), "\n");
    }
  }
  return text;
}

}  // namespace tfconfig
