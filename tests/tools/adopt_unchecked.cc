// `tfconfig adopt` in the current folder, without its comparison of before and after.
#include "service/commands/operations.h"

int main() {
  const std::unique_ptr<tfconfig::Host> host = tfconfig::MakeSystemHost();
  return tfconfig::Adopt(*host, {}, false).exit_code();
}
