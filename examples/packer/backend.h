#pragma once

#include <string>

// Each back end defines it, and the build takes one of them.
std::string Pack(const std::string& block);
