# The program tfconfig, and its twin tfconfig-serve.
#
# A shared cpp-httplib brings OpenSSL, zlib and brotli with it, and loading those would add 3 ms to
# every command. So only the twin links it, and `tfconfig serve` hands over to the twin.

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux is_linux)
option(TFCONFIG_SEPARATE_SERVER "Keep the HTTP library in a second program (Linux only)" ${is_linux})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_library(tfconfig_cli OBJECT ${cli_sources})
target_compile_definitions(tfconfig_cli PRIVATE TFCONFIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(tfconfig_cli PRIVATE tfconfig_service tfconfig_warnings CLI11::CLI11)

function(add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE tfconfig_cli tfconfig_service tfconfig_warnings)
endfunction()

set(server_sources
  cli/server/run.cc cli/server/posix_signals.cc cli/server/windows_signals.cc service/http/listener.cc)
if(TFCONFIG_SEPARATE_SERVER)
  set(server tfconfig-serve)
  add_program(tfconfig-serve ${server_sources})
  add_program(tfconfig cli/server/linux_hand_over.cc)
  add_dependencies(tfconfig tfconfig-serve)
  get_target_property(protobuf_file protobuf::libprotobuf LOCATION)
  if(protobuf_file MATCHES "[.]a$")
    target_link_options(tfconfig PRIVATE -static-libstdc++ -static-libgcc)
  endif()
else()
  set(server tfconfig)
  add_program(tfconfig ${server_sources})
endif()
target_link_libraries(${server} PRIVATE httplib::httplib)
