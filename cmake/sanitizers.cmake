# A build with TFCONFIG_SANITIZERS. tools/sanitize and tools/fuzz make these with clang.

add_compile_options(-fsanitize=${TFCONFIG_SANITIZERS} -fno-sanitize-recover=all -g1)
add_link_options(-fsanitize=${TFCONFIG_SANITIZERS})
# Protobuf's headers must agree with its library on NDEBUG.
add_compile_definitions(NDEBUG _GLIBCXX_ASSERTIONS)
# Under the wider address randomisation of new kernels, a movable program can land in the memory
# that clang 14's sanitizers reserve.
add_link_options(-no-pie)
