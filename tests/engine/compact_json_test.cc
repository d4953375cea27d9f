#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include "engine/schema/json.h"
#include "engine/schema/serve.pb.h"

namespace tfconfig {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const std::string kText = std::string("a \"b\" \\ <c> \t\n\x01 \xc3\xa9 ") + '\0';

// Sets every field, and gives lists two entries.
void Fill(Message& message, int depth) {
  const google::protobuf::Reflection& set = *message.GetReflection();
  for (int i = 0; i < 2 * message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i / 2);
    const bool is_list = field->is_repeated();
    ASSERT_FALSE(field->is_map()) << "teach ToCompactJson maps, for " << field->full_name();
    switch (field->type()) {
      case FieldDescriptor::TYPE_MESSAGE:
        if (depth == 0) break;
        Fill(*(is_list ? set.AddMessage(&message, field) : set.MutableMessage(&message, field)),
             depth - 1);
        break;
      case FieldDescriptor::TYPE_STRING:
        is_list ? set.AddString(&message, field, kText) : set.SetString(&message, field, kText);
        break;
      case FieldDescriptor::TYPE_ENUM:
        is_list ? set.AddEnumValue(&message, field, 1) : set.SetEnumValue(&message, field, 1);
        break;
      case FieldDescriptor::TYPE_BOOL:
        is_list ? set.AddBool(&message, field, true) : set.SetBool(&message, field, true);
        break;
      case FieldDescriptor::TYPE_INT32:
        is_list ? set.AddInt32(&message, field, -i) : set.SetInt32(&message, field, -i);
        break;
      default: FAIL() << "teach ToCompactJson the type of " << field->full_name();
    }
  }
}

void ExpectSameValues(const Message& message) {
  google::protobuf::Struct ours;
  google::protobuf::Struct theirs;
  ASSERT_TRUE(FromJson(ToCompactJson(message), ours).ok());
  ASSERT_TRUE(FromJson(ToJson(message), theirs).ok());
  EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(ours, theirs))
      << ToCompactJson(message) << "\n"
      << ToJson(message);
}

template <typename Answer>
void ExpectSameValuesEmptyAndFull() {
  Answer answer;
  ExpectSameValues(answer);
  Fill(answer, 4);
  ExpectSameValues(answer);
}

TEST(CompactJson, HasTheValuesOfProtobufsPrinter) {
  ExpectSameValuesEmptyAndFull<api::Report>();
  ExpectSameValuesEmptyAndFull<api::FlagsReport>();
  ExpectSameValuesEmptyAndFull<api::Graph>();
  ExpectSameValuesEmptyAndFull<api::ServerStatus>();
  ExpectSameValuesEmptyAndFull<api::Listening>();
}

}  // namespace
}  // namespace tfconfig
