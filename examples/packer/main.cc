#include <iostream>
#include <string>

#include "backend.h"
#include "packer/config.h"

#ifdef PACKER_HAVE_ZLIB
#include <zlib.h>
#endif

int main() {
  const std::string text(10000, 'a');
  size_t blocks = 0;
  size_t bytes = 0;
  for (size_t start = 0; start < text.size(); start += PACKER_BLOCK_SIZE) {
    ++blocks;
    bytes += Pack(text.substr(start, PACKER_BLOCK_SIZE)).size();
  }
  std::cout << PACKER_BACKEND_NAME << ": " << blocks << " blocks, " << bytes << " bytes\n";
#ifdef PACKER_HAVE_ZLIB
  std::cout << "crc32: " << std::hex
            << crc32(0, reinterpret_cast<const Bytef*>(text.data()), text.size()) << "\n";
#endif
}
