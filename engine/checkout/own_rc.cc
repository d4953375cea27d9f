#include "engine/checkout/own_rc.h"

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/host/overlay_host.h"

namespace tfconfig {
namespace {

WorkspaceRc ReadWithLocalText(const Host& host, const std::string& root,
                              const std::string& local_file, const std::string& local_text) {
  OverlayHost overlay(host);
  overlay.Put(JoinPath(root, local_file), local_text);
  WorkspaceRc rc(overlay, root, {});
  if (local_text.empty() || rc.Includes(local_file)) return rc;
  const std::string main = JoinPath(root, ".bazelrc");
  overlay.Put(main,
              absl::StrCat(host.Read(main).value_or(""), "\nimport %workspace%/", local_file));
  return {overlay, root, {}};
}

}  // namespace

OwnRc::OwnRc(const Host& host, const std::string& root, const std::string& local_file,
             const std::string& local_text)
    : files_(ReadWithLocalText(host, root, local_file, local_text)), configs_(files_) {}

OptionsInEffect OwnRc::OptionsOf(const BazelCommand& command) const {
  std::vector<std::string> arguments = command.arguments;
  if (!command.config.empty()) arguments.insert(arguments.begin(), "--config=" + command.config);
  return OptionsInEffect(configs_.CommandLine(command.host_os, arguments));
}

Location OwnRc::PlaceOf(const std::string& option, const BazelCommand& command) const {
  std::vector<const RcLine*> lines = configs_.LinesOf(command.host_os);
  Append(lines, configs_.LinesOf(""));
  if (!command.config.empty()) Append(lines, configs_.LinesOf(command.config));
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    const std::vector<std::string> words = Mapped((*line)->arguments, &RcWord::text);
    if (Contains(JoinedOptions(configs_.Expand(words)), option)) return (*line)->at.location();
  }
  return {top_file()};
}

}  // namespace tfconfig
