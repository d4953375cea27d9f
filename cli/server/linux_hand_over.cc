// `tfconfig serve` becomes `tfconfig-serve serve`, in the same process.
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/server/run.h"
#include "engine/base/path.h"
#include "service/outcome.h"

namespace tfconfig {

api::Report RunServer(Host& host, const Arguments& arguments) {
  const std::string twin = JoinPath(ParentPath(host.RealPath("/proc/self/exe")), "tfconfig-serve");
  std::vector<std::string> words = {twin, "serve"};
  for (const auto& [option, values] : arguments.options) {
    for (const std::string& value : values) {
      if (value.empty() && option != "--read-only") {
        return UsageReport(option + " needs a value", "`tfconfig help serve` shows how to use it");
      }
      words.push_back(value.empty() ? option : absl::StrCat(option, "=", value));
    }
  }
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  execv(twin.c_str(), pointers.data());
  const std::string cause = std::generic_category().message(errno);
  return UsageReport(absl::StrCat("cannot run ", twin, ": ", cause),
                     "tfconfig-serve is built with tfconfig, and belongs in the same folder");
}

}  // namespace tfconfig
