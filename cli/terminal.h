// Text on its way to stdout or stderr, in colour where that is wanted.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/base/text.h"

namespace tfconfig {

enum class Style { kPlain, kBold, kDim, kRed, kGreen, kYellow, kCyan };

struct Styled {
  std::string text;
  Style style = Style::kPlain;
};

class Terminal {
 public:
  Terminal(std::FILE* stream, bool has_colour) : stream_(stream), has_colour_(has_colour) {}

  std::string Paint(Style style, string_view text) const;

  template <typename... Parts>
  void Line(const Parts&... parts) {
    absl::StrAppend(&pending_, parts..., "\n");
  }
  void Write(string_view text) { absl::StrAppend(&pending_, text); }

  // Each row on a line after `indent`, with the columns aligned.
  void Table(const std::vector<std::vector<Styled>>& rows, string_view indent = "  ");

  // False if the stream has failed.
  bool Flush();

 private:
  std::FILE* stream_;
  bool has_colour_;
  bool has_failed_ = false;
  std::string pending_;
};

}  // namespace tfconfig
