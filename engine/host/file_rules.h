// Which files tfconfig reads and writes, on every host. Nothing here touches the disk.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "engine/base/text.h"

namespace tfconfig {

// The cap that holds for a file with this text.
int64_t SizeCapOf(string_view text);

// The failure for what is larger than a cap.
absl::Status TooLarge(int64_t cap);

// Where a file's new content is put before it takes the file's place.
std::string DraftPath(string_view path);
bool IsDraftName(string_view name);

// Whether a path from JoinPath lies below its base, and outside the folders of version control,
// whose hooks and settings run programs.
bool IsProjectPath(string_view path);

}  // namespace tfconfig
