#include "components.h"

std::string Framed(const std::string& text) {
  std::string bar;
  for (size_t i = 0; i < text.size() + 2; ++i) bar += "─";
  return "┌" + bar + "┐\n│ " + text + " │\n└" + bar + "┘";
}
