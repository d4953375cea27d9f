# What the program needs on Windows, where it is built with MinGW-w64.

# Windows 10.
target_compile_definitions(tfconfig_engine PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
# With only the system's own DLLs. The caps on depth assume Linux's 8 MiB of stack, and frames are
# larger here.
target_link_options(tfconfig PRIVATE -static LINKER:--stack,16777216,--no-insert-timestamp)

enable_language(RC)
configure_file(cli/windows/tfconfig.rc.in tfconfig.rc @ONLY)
target_sources(tfconfig PRIVATE ${PROJECT_BINARY_DIR}/tfconfig.rc)
