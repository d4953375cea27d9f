#include "service/server/http/query.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/suggestions.h"
#include "service/api/json.h"

namespace tfconfig::http {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

Response BadQuery(const std::string& message, const std::string& help) {
  return ErrorResponse(kBadRequest, "bad-request", message, help);
}

std::vector<std::string> FieldNames(const Message& query) {
  std::vector<std::string> names(query.GetDescriptor()->field_count());
  for (int i = 0; i < std::ssize(names); ++i) names[i] = query.GetDescriptor()->field(i)->name();
  return names;
}

std::string FieldsInWords(const Request& request, const Message& query) {
  const std::vector<std::string> names = FieldNames(query);
  return absl::StrCat(request.path, " takes ", names.empty() ? "no fields" : ListInWords(names));
}

// Queries have strings, lists of strings, numbers and flags. False if the value does not fit.
bool SetField(const FieldDescriptor& field, const std::string& value, Message& query) {
  const google::protobuf::Reflection& reflection = *query.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    bool flag = true;
    if (!value.empty() && !absl::SimpleAtob(value, &flag)) return false;
    reflection.SetBool(&query, &field, flag);
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    int number = 0;
    if (!absl::SimpleAtoi(value, &number)) return false;
    reflection.SetInt32(&query, &field, number);
  } else if (field.name() == "set") {  // A setting's value may hold commas.
    reflection.AddString(&query, &field, value);
  } else if (field.is_repeated()) {
    for (const string_view item : absl::StrSplit(value, ',', absl::SkipEmpty())) {
      reflection.AddString(&query, &field, std::string(item));
    }
  } else {
    reflection.SetString(&query, &field, value);
  }
  return IsUtf8(value);
}

std::optional<Response> ReadUrl(const Request& request, Message& query) {
  for (const auto& [name, value] : request.query) {
    const FieldDescriptor* field = query.GetDescriptor()->FindFieldByName(name);
    if (field == nullptr) {
      return BadQuery(absl::StrCat("unknown field '", name, "'"),
                      DidYouMean(name, FieldNames(query), FieldsInWords(request, query)));
    }
    if (!field->is_repeated() && request.query.count(name) > 1) {
      return BadQuery(absl::StrCat("'", name, "' is given twice"), "it takes one value");
    }
    if (!SetField(*field, value, query)) {
      return BadQuery(absl::StrCat("'", value, "' is no value for '", name, "'"),
                      absl::StrCat("its type is ", field->type_name()));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Response> ReadQuery(const Request& request, Message& query) {
  const string_view body = absl::StripAsciiWhitespace(request.body);
  if (body.empty()) return ReadUrl(request, query);
  if (!request.query.empty()) {
    return BadQuery("there are fields in both the URL and the body", "put them all in one");
  }
  if (body.front() != '{' || !IsUtf8(body)) {
    return BadQuery("the body must be a JSON object, in UTF-8", FieldsInWords(request, query));
  }
  const absl::Status status = FromJson(request.body, query);
  if (status.ok()) return std::nullopt;
  // Later lines only point at the place.
  const string_view cause = status.message().substr(0, status.message().find('\n'));
  return BadQuery(absl::StrCat("cannot read the body: ", cause), FieldsInWords(request, query));
}

}  // namespace tfconfig::http
