#pragma once

#include <string>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}

namespace tfconfig {

// Indented, with false and empty values written out, and ending in a newline.
std::string ToJson(const google::protobuf::Message& message);

// The same values on one line, without the newline.
std::string ToCompactJson(const google::protobuf::Message& message);

enum class UnknownFields { kRefuse, kIgnore };

absl::Status FromJson(const std::string& json, google::protobuf::Message& message,
                      UnknownFields unknown = UnknownFields::kRefuse);

}  // namespace tfconfig
