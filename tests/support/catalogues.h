// Catalogues for tests: from text, or at random.
#pragma once

#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/solver/request.h"
#include "tests/support/fake_host.h"

namespace tfconfig {

// Throws, with the diagnostics, if the catalogue is faulty.
Catalogue CatalogueOf(const std::string& yaml);

// "file:line:column: message | help" for each diagnostic of /w/tfconfig.yaml.
std::vector<std::string> FaultsOf(const Files& files);
std::vector<std::string> Rendered(const Diagnostics& diagnostics);

Platform PlatformOf(const Catalogue& catalogue, string_view name);

// From words such as "+nccl -cuda".
Requests RequestsOf(const Catalogue& catalogue, string_view words);

// The same draws with every standard library, unlike std::uniform_int_distribution.
class Random {
 public:
  explicit Random(int seed) : engine_(seed) {}
  int Below(int limit) { return static_cast<int>(engine_() % limit); }
  bool Percent(int chance) { return Below(100) < chance; }

 private:
  std::mt19937 engine_;
};

// Features f0 to f(count - 1), densely tied, and declared in a random order.
// With kAll, some are soft, and after the rules come the probe p, the number n from 1 to 4, and the
// choice c. The features from f1 on may name n, and those from f2 on c.
enum class Kinds { kFeatures, kAll };
std::string RandomCatalogue(Random& random, int count, Kinds kinds = Kinds::kFeatures);

// How many seeds to try. Under the sanitizers each takes over ten times as long.
inline int Seeds(int usual) {
  return std::getenv("TFCONFIG_FEWER_SEEDS") != nullptr ? usual / 4 : usual;
}

}  // namespace tfconfig
