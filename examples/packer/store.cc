#include "backend.h"

std::string Pack(const std::string& block) { return block; }
