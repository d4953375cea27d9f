// Protobuf's own printer rebuilds its type tables and a tree of defaults on every call, which was
// most of the time that the server took for an answer. A test holds the two to the same values.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/base/text.h"
#include "engine/schema/json.h"

namespace tfconfig {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr int kSingle = -1;

void AddMessage(const Message& message, std::string& json);

void AddString(string_view text, std::string& json) {
  json += '"';
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", c);
      continue;
    }
    if (c == '"' || c == '\\') json += '\\';
    json += c;
  }
  json += '"';
}

void AddValue(const Message& in, const FieldDescriptor* field, int index, std::string& json) {
  const google::protobuf::Reflection& get = *in.GetReflection();
  const bool is_single = index == kSingle;
  std::string scratch;
  switch (field->type()) {
    case FieldDescriptor::TYPE_MESSAGE:
      return AddMessage(
          is_single ? get.GetMessage(in, field) : get.GetRepeatedMessage(in, field, index), json);
    case FieldDescriptor::TYPE_STRING:
      return AddString(is_single ? get.GetStringReference(in, field, &scratch)
                                 : get.GetRepeatedStringReference(in, field, index, &scratch),
                       json);
    case FieldDescriptor::TYPE_ENUM:
      return AddString(
          (is_single ? get.GetEnum(in, field) : get.GetRepeatedEnum(in, field, index))->name(),
          json);
    case FieldDescriptor::TYPE_BOOL:
      json += (is_single ? get.GetBool(in, field) : get.GetRepeatedBool(in, field, index))
                  ? "true"
                  : "false";
      return;
    default:  // The test also sees to it that answers have no other number than int32.
      absl::StrAppend(&json,
                      is_single ? get.GetInt32(in, field) : get.GetRepeatedInt32(in, field, index));
  }
}

void AddList(const Message& in, const FieldDescriptor* field, std::string& json) {
  json += '[';
  for (int i = 0, size = in.GetReflection()->FieldSize(in, field); i < size; ++i) {
    if (i > 0) json += ',';
    AddValue(in, field, i, json);
  }
  json += ']';
}

void AddMessage(const Message& message, std::string& json) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  json += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor* field = type.field(i);
    if (field->has_presence() && !message.GetReflection()->HasField(message, field)) continue;
    if (json.back() != '{') json += ',';
    AddString(field->json_name(), json);
    json += ':';
    if (field->is_repeated()) {
      AddList(message, field, json);
    } else {
      AddValue(message, field, kSingle, json);
    }
  }
  json += '}';
}

}  // namespace

std::string ToCompactJson(const Message& message) {
  std::string json;
  AddMessage(message, json);
  return json;
}

}  // namespace tfconfig
