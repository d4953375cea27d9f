#pragma once

#include <vector>

// Sets y to a * x + y. False if there is no GPU to do it.
bool SaxpyOnGpu(float a, const std::vector<float>& x, std::vector<float>& y);
