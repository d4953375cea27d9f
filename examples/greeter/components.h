// Each of these is compiled only in a build with its feature.
#pragma once

#include <string>

std::string Framed(const std::string& text);
std::string Shouted(std::string text);
