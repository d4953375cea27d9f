#include "engine/host/system_host.h"

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"

namespace tfconfig {

absl::StatusOr<std::string> SystemHost::Read(const std::string& path) const {
  absl::StatusOr<std::string> text = ReadUpTo(path, caps::kGeneratedBytes);
  const bool is_too_large =
      text.ok() ? std::ssize(*text) > SizeCapOf(*text) : absl::IsResourceExhausted(text.status());
  if (is_too_large) return TooLarge(caps::kFileBytes);
  return text;
}

absl::Status SystemHost::Replace(const std::vector<FileContent>& files) {
  const std::vector<std::string> paths =
      Mapped(files, [&](const FileContent& file) { return RealPath(file.path); });
  const auto give_up = [&](size_t failed, const absl::Status& cause) {
    for (const std::string& path : paths) Delete(DraftPath(path)).IgnoreError();
    return absl::Status(cause.code(),
                        absl::StrCat("cannot write ", files[failed].path, ": ", cause.message()));
  };
  for (size_t i = 0; i < files.size(); ++i) {
    absl::Status status = MakeFolders(ParentPath(paths[i]));
    Delete(DraftPath(paths[i])).IgnoreError();
    if (status.ok()) status = WriteNew(DraftPath(paths[i]), files[i].text, paths[i]);
    if (status.ok()) status = AwaitReplaceable(paths[i]);
    if (!status.ok()) return give_up(i, status);
  }
  for (size_t i = 0; i < files.size(); ++i) {
    const absl::Status status = Rename(DraftPath(paths[i]), paths[i]);
    if (!status.ok()) return give_up(i, status);
  }
  return absl::OkStatus();
}

absl::Status SystemHost::JudgeChild(const Invocation& invocation, int64_t printed_bytes,
                                    bool is_late) {
  if (printed_bytes > caps::kPrintedBytes) {
    return absl::UnknownError(
        absl::StrCat("it printed more than ", InMebibytes(caps::kPrintedBytes)));
  }
  if (!is_late) return absl::OkStatus();
  return absl::UnknownError(
      absl::StrCat("it gave no answer in ", invocation.time_limit.count() / 1000.0, " s"));
}

}  // namespace tfconfig
