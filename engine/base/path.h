// Paths as text, with '/' between the parts. Nothing here touches the disk. std::filesystem would
// read a backslash or a drive letter differently on each system.
#pragma once

#include <string>

#include "engine/base/text.h"

namespace tfconfig {

inline constexpr char kSlashAdvice[] = "write '/' between folders, on Windows too";

// "/" or "C:/", whatever the host is, and on Windows "//server/share". Empty for a relative path.
string_view RootOf(string_view path);

bool IsAbsolutePath(string_view path);

// A path as people give it on Windows, with slashes. No name there has a quote or ends in a blank,
// but cmd.exe leaves both in a variable, and in "C:\my folder\" the last quote is part of the word.
std::string FromWindows(string_view path);

// Without "." and ".." parts or a final slash. An absolute `path` replaces `base`.
std::string JoinPath(string_view base, string_view path);

// "a/b" for "a/b/c"; empty for "c".
std::string ParentPath(string_view path);

std::string BaseName(string_view path);

// The way from the folder `base` to `path`. Both are absolute, or both relative. To another drive,
// the way is `path` itself.
std::string RelativePath(string_view path, string_view base);

// Whether `path` is `folder` or lies below it.
bool IsWithin(string_view path, string_view folder);

}  // namespace tfconfig
