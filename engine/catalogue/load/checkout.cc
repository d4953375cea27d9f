#include "engine/catalogue/load/checkout.h"

#include "absl/strings/match.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

Checkout RecognizeCheckout(const Host& host, const std::string& workspace) {
  constexpr const char* kTable = "features/checkouts/table.yaml";
  const SourceFile file(kTable, std::string(*ReadEmbedded(kTable)));
  Diagnostics none;
  const YamlNode table = ParseYaml(file, none);
  for (const YamlNode& row : table["checkouts"].children) {
    const std::string text = host.Read(JoinPath(workspace, row["file"].text)).value_or("");
    if (absl::StrContains(text, row["holds"].text)) {
      return {row["catalogue"].text, true, row["caveat"].text};
    }
  }
  return {table["otherwise"].text};
}

}  // namespace tfconfig
