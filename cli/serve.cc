#include "cli/command.h"
#include "cli/server/run.h"

namespace tfconfig {

Command ServeCommand() {
  using enum Option::Kind;
  return {
      .name = "serve",
      .summary = "Explore the catalogue in a browser, or ask about it over HTTP",
      .details =
          R"(Prints a URL, and runs until Ctrl-C or SIGTERM. It follows edits of the catalogue.
Saving needs the token in that URL. On any address but 127.0.0.1 it is read-only.

Examples:
  tfconfig serve
  tfconfig serve --port=0 --format=json                 For a script: the URL, port and token
  tfconfig serve --host=0.0.0.0 --allow-host=ci.example For a team, read-only
  curl 'http://127.0.0.1:8377/v1/resolve?platform=windows&enable=nccl')",
      .options = {{kValue, "--port", "NUMBER", "Default: 8377; 0 picks a free one"},
                  {kValue, "--host", "ADDRESS", "Where to listen (default: 127.0.0.1)"},
                  {kList, "--allow-host", "NAME", "A host name by which clients reach this server"},
                  {kFlag, "--read-only", "", "Refuse to save"}},
      .run = RunServer,
  };
}

}  // namespace tfconfig
