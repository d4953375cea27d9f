#include "engine/syntax/starlark/formatting.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace tfconfig::starlark {
namespace {

class Writer {
 public:
  explicit Writer(Heap& heap) : heap_(heap) {}

  void Text(string_view text) {
    heap_.SpendOn(text);
    heap_.CheckRoom(text_.size() + text.size());
    text_.append(text.data(), text.size());
  }

  void Str(Value value) {
    if (!value.is_text()) return Repr(value, 0);
    if (value.is(Type::kLabel) && !absl::StartsWith(value.text(), "@"))
      Text(heap_.main_label_prefix);
    Text(value.text());
  }

  void Repr(Value value, int depth) {
    heap_.Spend(1);
    Heap::CheckDepth(depth);
    switch (value.Settled().type()) {
      case Type::kNone: return Text("None");
      case Type::kBool: return Text(value.number() != 0 ? "True" : "False");
      case Type::kInt: return Text(absl::StrCat(value.number()));
      case Type::kString:
        heap_.SpendOnCopy(value.text().size() * 2);
        return Text(absl::StrCat(
            "\"",
            absl::StrReplaceAll(
                value.text(),
                {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}, {"\t", "\\t"}}),
            "\""));
      case Type::kList: return Items("[", value, "]", depth);
      case Type::kTuple: return Items("(", value, value.items().size() == 1 ? ",)" : ")", depth);
      case Type::kDict: return Entries(value.as<Dict>(), depth);
      default: is_known_ = false;
    }
  }

  void GiveUp() { is_known_ = false; }
  Value Finish() { return is_known_ ? heap_.NewString(text_) : Value(); }

 private:
  void Items(string_view open, Value sequence, string_view close, int depth) {
    Text(open);
    string_view separator;
    for (const Value item : sequence.items()) {
      Text(std::exchange(separator, ", "));
      Repr(item, depth + 1);
    }
    Text(close);
  }

  void Entries(const Dict& dict, int depth) {
    Text("{");
    string_view separator;
    for (const Entry& entry : dict.entries()) {
      Text(std::exchange(separator, ", "));
      Repr(entry.key, depth + 1);
      Text(": ");
      Repr(entry.value, depth + 1);
    }
    Text("}");
  }

  Heap& heap_;
  std::string text_;
  bool is_known_ = true;
};

Value FieldOf(const Call& call, string_view name, size_t& next_index) {
  call.heap.Spend(call.named.size() / 4);
  size_t index = 0;
  if (name.empty()) {
    index = next_index++;
  } else if (!absl::SimpleAtoi(name, &index)) {
    return call.Required(Call::kByNameOnly, name);
  }
  return call.Required(index, "");
}

}  // namespace

Value Str(Heap& heap, Value value) {
  if (value.is(Type::kString)) return value;
  Writer writer(heap);
  writer.Str(value);
  return writer.Finish();
}

Value Repr(Heap& heap, Value value) {
  Writer writer(heap);
  writer.Repr(value, 0);
  return writer.Finish();
}

Value Interpolate(Heap& heap, string_view format, Value arguments) {
  heap.Spend(format.size() / 16);
  std::span<const Value> rest(&arguments, 1);
  if (arguments.is(Type::kTuple)) rest = arguments.items();
  Writer writer(heap);
  for (size_t percent = 0; (percent = format.find('%')) != string_view::npos;) {
    writer.Text(format.substr(0, percent));
    if (percent + 1 == format.size()) Fail("the format ends in %");
    const char conversion = format[percent + 1];
    format.remove_prefix(percent + 2);
    if (conversion == '%') {
      writer.Text("%");
      continue;
    }
    if (rest.empty()) Fail("the format needs more arguments");
    const Value value = rest.front();
    rest = rest.subspan(1);
    if (conversion == 's') {
      writer.Str(value);
    } else if (conversion == 'r' || conversion == 'd') {
      writer.Repr(value, 0);
    } else if (conversion == 'x' && value.is(Type::kInt) && value.number() >= 0) {
      writer.Text(absl::StrFormat("%x", value.number()));
    } else {
      writer.GiveUp();
    }
  }
  if (!rest.empty()) Fail("the format has too many arguments");
  writer.Text(format);
  return writer.Finish();
}

Value Format(const Call& call) {
  string_view format = call.self.text();
  Writer writer(call.heap);
  size_t next_index = 0;
  for (size_t brace = 0; (brace = format.find_first_of("{}")) != string_view::npos;) {
    writer.Text(format.substr(0, brace));
    format.remove_prefix(brace);
    if (format.size() > 1 && format[1] == format[0]) {
      writer.Text(format.substr(0, 1));
      format.remove_prefix(2);
      continue;
    }
    const size_t close = format.find('}');
    if (close == 0 || close == string_view::npos) Fail("the format has an unmatched brace");
    const string_view field = format.substr(1, close - 1);
    const Value value = FieldOf(call, field.substr(0, field.find('!')), next_index);
    if (absl::EndsWith(field, "!r")) {
      writer.Repr(value, 0);
    } else {
      writer.Str(value);
    }
    format.remove_prefix(close + 1);
  }
  writer.Text(format);
  return writer.Finish();
}

}  // namespace tfconfig::starlark
