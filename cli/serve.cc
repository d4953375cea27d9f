#include "service/server/serve.h"

#include <cstdlib>

#include "cli/command.h"
#include "cli/print.h"
#include "cli/signals.h"
#include "service/api/json.h"

namespace tfconfig {
namespace {

// Only the URL goes to stdout, so that a script can read it.
void Announce(const api::Listening& listening, const std::string& format) {
  Terminal out(stdout, false);
  Terminal err(stderr, false);
  if (format == "json") {
    out.Line(ToCompactJson(listening));
  } else {
    for (const api::Diagnostic& diagnostic : listening.diagnostics()) {
      PrintDiagnostic(diagnostic, err);
    }
    if (listening.read_only())
      err.Line("To see this machine's settings too, add ?token=", listening.token(),
               " to the URL.");
    err.Line(listening.read_only() ? "Serving read-only" : "Serving",
             " until Ctrl-C. Open this in a browser:");
    out.Line(listening.url());
  }
  err.Flush();
  out.Flush();
}

api::Report RunServe(Host& host, const Arguments& arguments) {
  ServeOptions options{.context = arguments.context,
                       .address = arguments.Last("--host"),
                       .allowed_hosts = arguments.All("--allow-host"),
                       .is_read_only = arguments.Has("--read-only")};
  if (arguments.Has("--port")) options.port = arguments.Last("--port");
  HoldStopSignals();
  const auto wait = [&](const api::Listening& listening) {
    Announce(listening, arguments.format);
    WaitForStopSignal();
  };
  // Even a save leaves each file whole, wherever it is cut short.
  return Serve(host, options, wait, [] { std::_Exit(0); });
}

}  // namespace

Command ServeCommand() {
  using enum Parameter::Kind;
  return {
      .name = "serve",
      .summary = "Explore the catalogue in a browser, or ask about it over HTTP",
      .details =
          R"(Prints a URL, and runs until Ctrl-C or SIGTERM. It follows edits of the catalogue.
It takes the token in that URL to save, and to see this machine's settings or lines of files.
On any address but 127.0.0.1 it is read-only.

Examples:
  tfconfig serve
  tfconfig serve --port=0 --format=json                 For a script: the URL, port and token
  tfconfig serve --host=0.0.0.0 --allow-host=ci.example For a team, read-only
  curl 'http://127.0.0.1:8377/v1/resolve?platform=windows&enable=nccl')",
      .options = {{kValue, "--port", "NUMBER", "Default: 8377; 0 picks a free one"},
                  {kValue, "--host", "ADDRESS", "Where to listen (default: 127.0.0.1)"},
                  {kList, "--allow-host", "HOST", "A host name by which clients reach this server"},
                  {kFlag, "--read-only", "", "Refuse to save"}},
      .run = RunServe,
  };
}

}  // namespace tfconfig
