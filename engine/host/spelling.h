// The ways in which a path can be written, by the rules of the host's system.
#pragma once

#include <optional>
#include <string>

#include "engine/host/host.h"

namespace tfconfig {

// With '/' between the parts, also on Windows.
std::string WithSlashes(const Host& host, string_view path);

// The absolute path that a person means by `typed`, from the current folder.
std::string PathFromHere(const Host& host, string_view typed);

// How the disk spells a path that a project's file gives in another letter case or with
// backslashes. It would be missing on Linux, so it must not pass here. `root` is a real path, and
// both others are relative to it.
std::optional<std::string> OtherSpellingOnDisk(const Host& host, const std::string& root,
                                               string_view path);

}  // namespace tfconfig
