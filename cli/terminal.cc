#include "cli/terminal.h"

#include <algorithm>
#include <array>

#include "cli/console.h"

namespace tfconfig {
namespace {

// In the order of Style.
constexpr std::array<string_view, 7> kCodes = {"", "1", "2", "1;31", "32", "1;33", "36"};

// One long cell, such as a rule's message, should not push a whole column off the screen.
constexpr int kMaxAlignedWidth = 72;

}  // namespace

std::string Terminal::Paint(Style style, string_view text) const {
  if (!has_colour_ || style == Style::kPlain || text.empty()) return std::string(text);
  return absl::StrCat("\x1b[", kCodes[static_cast<int>(style)], "m", text, "\x1b[0m");
}

void Terminal::Table(const std::vector<std::vector<Styled>>& rows, string_view indent) {
  std::vector<int> widths;
  for (const std::vector<Styled>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i + 1 < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(Width(row[i].text), kMaxAlignedWidth));
    }
  }
  for (const std::vector<Styled>& row : rows) {
    Write(indent);
    int gap = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      if (!row[i].text.empty()) {
        pending_.append(gap, ' ').append(Paint(row[i].style, row[i].text));
        gap = 0;
      }
      gap += std::max(0, widths[i] - Width(row[i].text)) + 2;
    }
    Write("\n");
  }
}

bool Terminal::Flush() {
  has_failed_ |= !WriteToStream(stream_, pending_);
  pending_.clear();
  return !has_failed_;
}

}  // namespace tfconfig
