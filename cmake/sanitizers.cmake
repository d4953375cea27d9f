# A build with TFCONFIG_SANITIZERS. tools/sanitize and tools/fuzz make these with clang.

add_compile_options(-fsanitize=${TFCONFIG_SANITIZERS} -fno-sanitize-recover=all -g1)
add_link_options(-fsanitize=${TFCONFIG_SANITIZERS})
# Protobuf's headers must agree with its library on NDEBUG.
add_compile_definitions(NDEBUG _GLIBCXX_ASSERTIONS)
# Under the wider address randomisation of new kernels, a movable program can land in the memory
# that clang 14's sanitizers reserve.
add_link_options(-no-pie)

# These halve the time to compile. The ordinary build does without, as clang-tidy reads its commands.
set(PRECOMPILED_HEADERS
  <algorithm> <chrono> <deque> <functional> <map> <memory> <optional> <set> <span> <string> <vector>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/status/statusor.h>
  <absl/strings/str_cat.h> <absl/strings/str_join.h> <absl/strings/str_split.h>
  <google/protobuf/message.h>)
