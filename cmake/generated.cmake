# The library tfconfig_generated: Protobuf's classes and the files embedded in the binary.

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

file(GLOB protos RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS engine/schema/*.proto)
list(TRANSFORM protos REPLACE "(.+)\\.proto$" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE proto_sources)
list(TRANSFORM proto_sources REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE proto_headers)
add_custom_command(
  OUTPUT ${proto_sources} ${proto_headers}
  COMMAND protobuf::protoc --cpp_out=${generated} ${protos}
  DEPENDS ${protos}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

add_library(tfconfig_generated STATIC ${proto_sources})
target_include_directories(tfconfig_generated SYSTEM PUBLIC ${generated})
target_link_libraries(tfconfig_generated PUBLIC protobuf::libprotobuf)
