#include "service/api/json.h"

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

namespace tfconfig {
namespace {

std::string Printed(const google::protobuf::Message& message, bool is_indented) {
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = is_indented;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  // It fails only for Any and for strings that are not UTF-8. Reports hold neither.
  (void)google::protobuf::util::MessageToJsonString(message, &json, options);
  return json;
}

}  // namespace

std::string ToJson(const google::protobuf::Message& message) { return Printed(message, true); }

std::string ToCompactJson(const google::protobuf::Message& message) {
  return Printed(message, false);
}

absl::Status FromJson(const std::string& json, google::protobuf::Message& message,
                      UnknownFields unknown) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = unknown == UnknownFields::kIgnore;
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message, options);
  return status.ok() ? absl::OkStatus() : absl::InvalidArgumentError(std::string(status.message()));
}

}  // namespace tfconfig
