// Paths as text, with '/' between the parts. Nothing here touches the disk.
#pragma once

#include <string>

#include "engine/base/text.h"

namespace tfconfig {

// "/usr" or "C:/Windows", whatever the host is.
bool IsAbsolutePath(string_view path);

// Without "." and ".." parts or a final slash. An absolute `path` replaces `base`.
std::string JoinPath(string_view base, string_view path);

// "a/b" for "a/b/c"; empty for "c".
std::string ParentPath(string_view path);

std::string BaseName(string_view path);

// The way from the folder `base` to `path`. Both are absolute, or both relative.
std::string RelativePath(string_view path, string_view base);

// Whether `path` is `folder` or lies below it.
bool IsWithin(string_view path, string_view folder);

}  // namespace tfconfig
