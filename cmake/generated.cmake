# The library tfconfig_generated: Protobuf's classes and the files embedded in the binary.

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

file(GLOB protos RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  engine/catalogue/*.proto service/api/*.proto)
list(TRANSFORM protos REPLACE "(.+)\\.proto$" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE proto_sources)
list(TRANSFORM proto_sources REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE proto_headers)
add_custom_command(
  OUTPUT ${proto_sources} ${proto_headers}
  COMMAND protobuf::protoc --cpp_out=${generated} ${protos}
  DEPENDS ${protos}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

# Compiled descriptors have no comments, and the JSON Schema takes its descriptions from them.
add_custom_command(
  OUTPUT ${generated}/catalogue.descriptors
  COMMAND protobuf::protoc --include_source_info
    --descriptor_set_out=${generated}/catalogue.descriptors engine/catalogue/catalogue.proto
  DEPENDS engine/catalogue/catalogue.proto
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

file(GLOB_RECURSE built_ins RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  emitters/*.bzl emitters/*.cmake features/*.tpl features/*.yaml
  page/*.css page/*.html page/*.js page/*.svg)
add_custom_command(
  OUTPUT ${generated}/embedded.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated}/embedded.cc
    "-DROOTS=${PROJECT_SOURCE_DIR};${generated}" "-DFILES=${built_ins};catalogue.descriptors"
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${built_ins} ${generated}/catalogue.descriptors cmake/embed.cmake
  VERBATIM)

add_library(tfconfig_generated STATIC ${proto_sources} ${generated}/embedded.cc)
target_include_directories(tfconfig_generated PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(tfconfig_generated SYSTEM PUBLIC ${generated})
target_link_libraries(tfconfig_generated PUBLIC protobuf::libprotobuf absl::strings)
