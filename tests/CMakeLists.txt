find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/tests/(release|tools)/[^/]+$")
add_executable(unit_tests ${sources})
target_compile_options(unit_tests PRIVATE -O0) # Halves the time to compile them.
target_compile_definitions(unit_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit_tests PRIVATE tfconfig_service tfconfig_warnings GTest::gmock_main)
if(TFCONFIG_BATCHES)
  target_precompile_headers(unit_tests PRIVATE ${COMMON_HEADERS} <gmock/gmock.h>
    <service/api/operations.pb.h> <service/api/report.pb.h>)
endif()
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit)

add_executable(configure_on_fake_host tools/configure_on_fake_host.cc support/fake_host.cc)
target_compile_options(configure_on_fake_host PRIVATE -O0)
target_link_libraries(configure_on_fake_host PRIVATE tfconfig_service tfconfig_warnings)

add_executable(adopt_unchecked tools/adopt_unchecked.cc)
target_compile_options(adopt_unchecked PRIVATE -O0)
target_link_libraries(adopt_unchecked PRIVATE tfconfig_service tfconfig_warnings)

add_executable(fuzz EXCLUDE_FROM_ALL
  tools/fuzz.cc fuzz/targets.cc support/fake_host.cc)
target_link_libraries(fuzz PRIVATE tfconfig_service tfconfig_warnings -fsanitize=fuzzer)

# Each file in end_to_end/ drives the built binary, most of them with real Bazel or CMake.
# The system's Python comes first because it sees the modules that apt installs.
find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS end_to_end/*_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${TEST_PYTHON} -B ${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT TFCONFIG=${PROJECT_BINARY_DIR}/tfconfig
    LABELS end_to_end
    SKIP_RETURN_CODE 77
    TIMEOUT 1800)
endforeach()
