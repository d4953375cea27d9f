#include <zlib.h>

#include <stdexcept>

#include "backend.h"

std::string Pack(const std::string& block) {
  uLongf size = compressBound(block.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(&packed.front()), &size,
               reinterpret_cast<const Bytef*>(block.data()), block.size()) != Z_OK) {
    throw std::runtime_error("zlib could not pack a block");
  }
  return packed.substr(0, size);
}
