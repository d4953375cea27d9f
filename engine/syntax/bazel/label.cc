#include "engine/syntax/bazel/label.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig::bazel {

void WriteFullLabel(string_view text, const LabelContext& context, std::string& out) {
  if (context.repository.empty() && absl::StartsWith(text, "//") && absl::StrContains(text, ':')) {
    out.assign(text.data(), text.size());  // Most labels are written in full.
    return;
  }
  string_view repository = context.repository;
  string_view package = context.package;
  string_view name;
  if (absl::ConsumePrefix(&text, "@")) {
    absl::ConsumePrefix(&text, "@");
    repository = text.substr(0, text.find("//"));
    text.remove_prefix(repository.size());
    package = "";
    name = repository;
    const auto alias = context.aliases->find(repository);
    if (alias != context.aliases->end()) repository = alias->second;
  } else if (absl::StartsWith(text, "//conditions:") || absl::StartsWith(text, "//visibility:")) {
    repository = "";
  }
  if (absl::ConsumePrefix(&text, "//")) {
    const size_t colon = text.find(':');
    package = text.substr(0, colon);
    name = text.substr((colon != string_view::npos ? colon : text.rfind('/')) + 1);
  } else if (!text.empty()) {
    name = absl::StripPrefix(text, ":");
  }
  out.clear();
  if (!repository.empty()) out.append("@").append(repository.data(), repository.size());
  out.append("//").append(package.data(), package.size());
  out.append(":").append(name.data(), name.size());
}

std::string FullLabel(string_view text, const LabelContext& context) {
  std::string label;
  WriteFullLabel(text, context, label);
  return label;
}

LabelParts SplitLabel(string_view full_label) {
  const size_t slashes = full_label.find("//");
  const size_t colon = full_label.find(':', slashes);
  if (colon == string_view::npos) return {};
  return {absl::StripPrefix(full_label.substr(0, slashes), "@"),
          full_label.substr(slashes + 2, colon - slashes - 2), full_label.substr(colon + 1)};
}

std::string Below(string_view base, string_view path) {
  return absl::StrCat(base, base.empty() || path.empty() ? "" : "/", path);
}

}  // namespace tfconfig::bazel
