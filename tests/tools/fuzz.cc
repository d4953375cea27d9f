// libFuzzer's entry point. FUZZ_TARGET names one of tests/fuzz/targets.cc.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/fuzz/targets.h"

namespace {

const tfconfig::FuzzTarget& ChosenTarget() {
  const char* name = std::getenv("FUZZ_TARGET");
  for (const tfconfig::FuzzTarget& target : tfconfig::FuzzTargets()) {
    if (name != nullptr && target.name == name) return target;
  }
  std::cerr << "FUZZ_TARGET must name a target of tests/fuzz/targets.cc\n";
  std::exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const tfconfig::FuzzTarget& target = ChosenTarget();
  const std::string fault = target.run(std::string(data, data + size));
  if (fault.empty()) return 0;
  std::cerr << fault << "\n";
  std::abort();
}
