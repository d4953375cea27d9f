// A comparison in words, for a terminal or a pull request.
#pragma once

#include <string>
#include <vector>

#include "engine/base/text.h"
#include "service/api/report.pb.h"

namespace tfconfig {

struct DiffItem {
  string_view heading;
  std::string text;
  bool is_breaking;
  std::vector<std::string> uses;
};

// A feature has a dozen spellings, so those that no file uses share an item.
std::vector<DiffItem> ItemsOf(const api::Comparison& comparison);

std::string TitleOf(const api::Comparison& comparison);
string_view VerdictOf(const api::Comparison& comparison);

std::string DiffAsMarkdown(const api::Report& report);

}  // namespace tfconfig
