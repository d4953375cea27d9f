// Which built-in catalogue fits a workspace that has none of its own.
#pragma once

#include <string>

#include "engine/host/host.h"

namespace tfconfig {

struct Checkout {
  std::string catalogue;
  bool is_recognized = false;  // Else the catalogue is only the usual one.
  std::string caveat;          // How the checkout differs from what the catalogue describes.
};

Checkout RecognizeCheckout(const Host& host, const std::string& workspace);

}  // namespace tfconfig
