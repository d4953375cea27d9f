// Child processes on Linux, macOS and the BSDs.
#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/host/system_host.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace tfconfig {
namespace {

using Clock = std::chrono::steady_clock;

absl::Status ErrorOf(int code) { return absl::UnknownError(std::generic_category().message(code)); }

class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0) return;
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(reader(), F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (int& end : ends_) Close(end);
  }

  int reader() const { return ends_[0]; }  // Negative after the end of the text.
  int writer() const { return ends_[1]; }
  void CloseWriter() { Close(ends_[1]); }

  // Takes what is there, without waiting.
  void ReadInto(std::string& text) {
    std::array<char, 1 << 16> block;
    while (reader() >= 0 && std::ssize(text) <= caps::kPrintedBytes) {
      const ssize_t count = read(reader(), block.data(), block.size());
      if (count < 0) return;
      if (count == 0) Close(ends_[0]);
      text.append(block.data(), count);
    }
  }

 private:
  static void Close(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  std::array<int, 2> ends_ = {-1, -1};
};

// In a process group of its own, so that what it starts can be stopped with it.
absl::StatusOr<pid_t> Spawn(Invocation invocation, const Pipe& out, const Pipe& err) {
  if (out.writer() < 0 || err.writer() < 0) return ErrorOf(errno);
  std::vector<char*> arguments;
  arguments.reserve(invocation.arguments.size() + 1);
  for (std::string& argument : invocation.arguments) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.writer(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.writer(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!invocation.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, invocation.directory.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int code =
      posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) return ErrorOf(code);
  return child;
}

}  // namespace

absl::StatusOr<ProgramOutput> SystemHost::Run(const Invocation& invocation) const {
  Pipe out;
  Pipe err;
  const absl::StatusOr<pid_t> child = Spawn(invocation, out, err);
  if (!child.ok()) return child.status();
  out.CloseWriter();
  err.CloseWriter();

  const Clock::time_point deadline = Clock::now() + invocation.time_limit;
  ProgramOutput output;
  int status = 0;
  // Its exit ends the wait: a server that it starts, as Bazel does, may keep the pipes open.
  for (bool has_ended = false; !has_ended;) {
    std::array<pollfd, 2> pipes = {{{out.reader(), POLLIN, 0}, {err.reader(), POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), out.reader() < 0 && err.reader() < 0 ? 1 : 20);
    has_ended = waitpid(*child, &status, WNOHANG) != 0;
    out.ReadInto(output.out);
    err.ReadInto(output.err);
    absl::Status verdict = JudgeChild(invocation, std::ssize(output.out) + std::ssize(output.err),
                                      !has_ended && Clock::now() > deadline);
    if (!verdict.ok()) {
      kill(-*child, SIGKILL);
      waitpid(*child, nullptr, 0);
      return verdict;
    }
  }
  if (!WIFEXITED(status)) {
    return absl::UnknownError(absl::StrCat("it was killed by signal ", WTERMSIG(status)));
  }
  output.exit_code = WEXITSTATUS(status);
  return output;
}

}  // namespace tfconfig

#endif
