#include "engine/catalogue/load/document.h"

#include <google/protobuf/descriptor.h>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/catalogue.pb.h"

namespace tfconfig {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using Shape = YamlNode::Kind;

std::vector<std::string> KeysOf(const Descriptor& message) {
  std::vector<std::string> keys;
  keys.reserve(message.field_count());
  for (int i = 0; i < message.field_count(); ++i) keys.emplace_back(message.field(i)->json_name());
  return keys;
}

const FieldDescriptor* FindKey(const Descriptor& message, const std::string& key) {
  for (int i = 0; i < message.field_count(); ++i) {
    if (message.field(i)->json_name() == key) return message.field(i);
  }
  return nullptr;
}

bool IsUnion(const Descriptor& message) {
  return message.field_count() > 0 && absl::StartsWith(message.field(0)->name(), "as_");
}

// The field of a union that takes a node of this shape, or else the first, which will refuse it.
const FieldDescriptor& FieldFor(const Descriptor& message, Shape shape) {
  const auto named = [&](const char* name) { return message.FindFieldByName(name); };
  const FieldDescriptor* field = nullptr;
  if (shape == Shape::kMap) field = named("as_map");
  if (shape == Shape::kScalar) field = named("as_text");
  if (field == nullptr && (shape == Shape::kList || shape == Shape::kScalar))
    field = named("as_list");
  return field != nullptr ? *field : *message.field(0);
}

class Checker {
 public:
  explicit Checker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void CheckMessage(YamlNode& node, const Descriptor& message, string_view what) {
    if (node.kind == Shape::kNull || node.kind == Shape::kFaulty) return;
    if (ParseBoolean(node.text).has_value() && FindKey(message, "default") != nullptr) {
      return Reject(node, what, "keys and values",
                    absl::StrCat("write '", what, ": {default: ", node.text, "}'"));
    }
    if (node.kind != Shape::kMap) {
      return Reject(node, what, "keys and values",
                    absl::StrCat("write 'key: value', with a space; the keys are ",
                                 ListInWords(KeysOf(message))));
    }
    for (YamlNode& entry : node.children) {
      if (const FieldDescriptor* field = FindKey(message, entry.key)) {
        CheckField(entry, *field);
        continue;
      }
      ReportUnknownKey(node, entry, KeysOf(message), diagnostics_);
      entry.kind = Shape::kFaulty;
    }
  }

 private:
  void CheckField(YamlNode& node, const FieldDescriptor& field) {
    if (node.kind == Shape::kFaulty || (node.kind == Shape::kNull && field.is_repeated())) return;
    if (field.is_map()) {
      if (node.kind != Shape::kMap) {
        return Reject(node, node.key, "names as keys",
                      "write each as 'name:' on a line of its own, without '-'");
      }
      for (YamlNode& entry : node.children) {
        CheckValue(entry, *field.message_type()->map_value(), entry.key);
      }
    } else if (field.is_repeated() && node.kind == Shape::kList) {
      for (YamlNode& item : node.children) CheckValue(item, field, node.key);
    } else if (field.is_repeated() && field.message_type() != nullptr) {
      Reject(node, node.key, "a list", "start each item with '- '");
    } else {
      CheckValue(node, field, node.key);
    }
  }

  void CheckValue(YamlNode& node, const FieldDescriptor& field, string_view what) {
    // A message without fields stands for a scalar or a list of them.
    const Descriptor* message = field.message_type();
    if (message != nullptr && message->field_count() == 0 && node.kind == Shape::kList) {
      for (YamlNode& item : node.children) CheckScalar(item, what);
    } else if (message != nullptr && IsUnion(*message)) {
      const FieldDescriptor& shape = FieldFor(*message, node.kind);
      shape.is_repeated() ? CheckField(node, shape) : CheckValue(node, shape, what);
    } else if (message != nullptr && message->field_count() > 0) {
      CheckMessage(node, *message, what);
    } else {
      CheckScalar(node, what);
    }
    if (node.is_scalar() && field.type() == FieldDescriptor::TYPE_BOOL &&
        !ParseBoolean(node.text).has_value()) {
      Reject(node, what, "true or false", "write true or false");
    }
  }

  void CheckScalar(YamlNode& node, string_view what) {
    if (node.kind == Shape::kNull) {
      Reject(node, what, "a value",
             "give it one, or remove it; after a space, '#' starts a comment");
    } else if (node.kind == Shape::kList || node.kind == Shape::kMap) {
      Reject(node, what, "a single value", "if this is meant as text, put it in single quotes");
    }
  }

  void Reject(YamlNode& node, string_view what, string_view wanted, std::string help) {
    diagnostics_.Error("wrong-type", node.location, absl::StrCat("'", what, "' needs ", wanted),
                       std::move(help));
    node.kind = Shape::kFaulty;
    node.children.clear();
  }

  Diagnostics& diagnostics_;
};

bool HasKnownFormat(const YamlNode& format, Diagnostics& diagnostics) {
  double number = 0;
  if (!format.is_scalar() || (absl::SimpleAtod(format.text, &number) && number == kFormat)) {
    return true;
  }
  diagnostics
      .Error("format", format.location,
             absl::StrCat("this file has format ", format.text, ", and tfconfig reads format ",
                          kFormat),
             number > kFormat ? "install a newer tfconfig"
                              : absl::StrCat("write 'format: ", kFormat, "'"))
      .role = Role::kOtherFormat;
  return false;
}

}  // namespace

void ReportUnknownKey(const YamlNode& map, const YamlNode& entry,
                      const std::vector<std::string>& keys, Diagnostics& diagnostics) {
  std::string otherwise = absl::StrCat("the keys here are ", ListInWords(keys));
  if (map.is_flow && entry.kind == Shape::kNull)
    otherwise = "inside {}, put text with a comma in quotes";
  if (absl::StrContains(entry.key, ':')) otherwise = "put a space after the colon";
  diagnostics.Error("unknown-key", entry.key_location,
                    absl::StrCat("unknown key '", entry.key, "'"),
                    DidYouMean(entry.key, keys, otherwise));
}

YamlNode CheckDocument(YamlNode root, const SourceFile& file, DocumentType type,
                       Diagnostics& diagnostics) {
  if (!HasKnownFormat(root["format"], diagnostics)) return {.kind = Shape::kFaulty};
  const Descriptor* message = type == DocumentType::kCatalogue
                                  ? schema::Catalogue::descriptor()
                                  : schema::SavedRequests::descriptor();
  Checker(diagnostics).CheckMessage(root, *message, file.name());
  return root;
}

}  // namespace tfconfig
