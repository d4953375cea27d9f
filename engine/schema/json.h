#pragma once

#include <string>

namespace google::protobuf {
class Message;
}

namespace tfconfig {

// Indented, with false and empty values spelled out, and ending in a newline.
std::string ToJson(const google::protobuf::Message& message);

}  // namespace tfconfig
