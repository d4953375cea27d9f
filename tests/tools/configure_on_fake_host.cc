// Runs `configure` on a fake host of another system, and prints its report as JSON.
//
//   configure_on_fake_host SYSTEM FOLDER CATALOGUE [PLATFORM]
//
// The fake host starts as a copy of FOLDER, of this environment and of $PYTHON_BIN_PATH. Its
// programs really run. The files that it writes are copied back.
#include <iostream>

#include "engine/base/path.h"
#include "service/api/json.h"
#include "service/commands/operations.h"
#include "tests/support/fake_host.h"

namespace tfconfig {
namespace {

void Copy(const Host& real, const std::string& path, FakeHost& fake) {
  if (real.IsProgram(path)) {
    fake.PutProgram(path, [&real](const Invocation& invocation) { return real.Run(invocation); });
  } else if (real.KindOf(path) == FileKind::kFile) {
    fake.Put(path, *real.Read(path));
  }
  for (const DirectoryEntry& entry : real.ListReadable(path))
    Copy(real, JoinPath(path, entry.name), fake);
}

int Main(const std::vector<std::string>& words) {
  const std::unique_ptr<Host> real = MakeSystemHost();
  FakeHost fake;
  fake.machine.system = words.at(0);
  fake.current_directory = real->CurrentDirectory();
  for (const std::string& name : real->EnvironmentNames()) {
    fake.environment[name] = *real->Environment(name);
  }
  Copy(*real, words.at(1), fake);
  if (const auto python = real->Environment("PYTHON_BIN_PATH")) Copy(*real, *python, fake);

  api::ConfigureRequest request;
  request.mutable_context()->set_catalogue(words.at(2));
  if (words.size() > 3) request.mutable_context()->set_platform(words[3]);
  const api::Report report = Configure(fake, request, {});
  std::cout << ToJson(report);

  std::vector<FileContent> written;
  written.reserve(fake.written.size());
  for (const std::string& path : fake.written) {
    written.push_back({JoinPath(FakeHost::kWorkspace, path), fake.Get(path)});
  }
  return real->Replace(written).ok() ? report.exit_code() : 3;
}

}  // namespace
}  // namespace tfconfig

int main(int argc, char** argv) { return tfconfig::Main({argv + 1, argv + argc}); }
