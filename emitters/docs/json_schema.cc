// Written as text, not through Protobuf's Struct, whose keys come out in a changing order.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "emitters/emitters.h"
#include "engine/base/embedded.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

namespace pb = google::protobuf;

// Editors read `true`, `on` and `7.4` as booleans and numbers, where tfconfig keeps the text.
constexpr string_view kScalar = R"("type": ["string", "number", "boolean"])";

template <typename Described>
std::string Description(const Described& described) {
  pb::SourceLocation location;
  std::string text = described.GetSourceLocation(&location) ? location.leading_comments : "";
  absl::StrReplaceAll({{"\n", " "}}, &text);
  absl::RemoveExtraAsciiWhitespace(&text);
  return absl::StrCat("\"description\": ", StringLiteral(text));
}

std::string TypeOfOne(const pb::FieldDescriptor& field) {
  if (field.message_type() != nullptr) {
    return absl::StrCat(R"("allOf": [{"$ref": "#/definitions/)", field.message_type()->name(),
                        "\"}]");
  }
  if (field.type() == pb::FieldDescriptor::TYPE_BOOL) return R"("type": ["boolean", "string"])";
  if (field.type() == pb::FieldDescriptor::TYPE_INT32) return R"("type": "integer")";
  return std::string(kScalar);
}

std::string TypeOfOutputs() {
  std::vector<std::string> properties;
  for (const Emitter* emitter : AllEmitters()) {
    if (emitter->help.empty()) continue;
    properties.push_back(absl::StrCat("\n        \"", emitter->name, R"(": {"description": )",
                                      StringLiteral(emitter->help), ", ", kScalar, "}"));
  }
  return absl::StrCat(
      R"("type": ["object", "null"], "additionalProperties": false, "properties": {)",
      absl::StrJoin(properties, ","), "}");
}

std::string TypeOf(const pb::FieldDescriptor& field) {
  if (field.name() == "outputs") return TypeOfOutputs();
  if (field.is_map()) {
    return absl::StrCat(R"("type": ["object", "null"], "additionalProperties": {)",
                        TypeOfOne(*field.message_type()->map_value()), "}");
  }
  if (!field.is_repeated()) return TypeOfOne(field);
  return absl::StrCat(R"("type": ["array", "null")",
                      field.message_type() == nullptr ? ", \"string\"" : "", R"(], "items": {)",
                      TypeOfOne(field), "}");
}

std::string Members(const pb::Descriptor& message, const std::string& indent) {
  if (message.field_count() == 0) {
    return absl::StrCat(indent, Description(message), ",\n", indent,
                        R"("type": ["string", "number", "boolean", "array"],)", "\n", indent,
                        "\"items\": {", kScalar, "}");
  }
  std::vector<std::string> properties;
  if (absl::StartsWith(message.field(0)->name(), "as_")) {
    for (int i = 0; i < message.field_count(); ++i)
      properties.push_back(absl::StrCat(indent, "  {", TypeOf(*message.field(i)), "}"));
    return absl::StrCat(indent, Description(message), ",\n", indent, "\"anyOf\": [\n",
                        absl::StrJoin(properties, ",\n"), "\n", indent, "]");
  }
  for (int i = 0; i < message.field_count(); ++i) {
    const pb::FieldDescriptor& field = *message.field(i);
    properties.push_back(absl::StrCat(indent, "  \"", field.json_name(), "\": {\n", indent, "    ",
                                      Description(field), ",\n", indent, "    ", TypeOf(field),
                                      "\n", indent, "  }"));
  }
  return absl::StrCat(indent, "\"type\": [\"object\", \"null\"],\n", indent,
                      "\"additionalProperties\": false,\n", indent, "\"properties\": {\n",
                      absl::StrJoin(properties, ",\n"), "\n", indent, "}");
}

}  // namespace

std::string EmitJsonSchema() {
  pb::FileDescriptorSet files;
  (void)files.ParseFromString(std::string(*ReadEmbedded("catalogue.descriptors")));
  pb::DescriptorPool pool;
  const pb::FileDescriptor& file = *pool.BuildFile(files.file(0));
  const pb::Descriptor& root = *file.FindMessageTypeByName("Catalogue");

  std::vector<std::string> definitions;
  for (int i = 0; i < file.message_type_count(); ++i) {
    const pb::Descriptor& message = *file.message_type(i);
    if (&message == &root || message.name() == "SavedRequests") continue;
    definitions.push_back(
        absl::StrCat("    \"", message.name(), "\": {\n", Members(message, "      "), "\n    }"));
  }
  return absl::StrCat("{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n  ",
                      Description(root), ",\n", Members(root, "  "), ",\n  \"definitions\": {\n",
                      absl::StrJoin(definitions, ",\n"), "\n  }\n}\n");
}

}  // namespace tfconfig
