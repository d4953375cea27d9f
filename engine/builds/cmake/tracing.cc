// Keeps the trace of a run: see trace.h.
#include "engine/base/words.h"
#include "engine/builds/cmake/interpreter.h"

namespace tfconfig::cmake {

void Interpreter::BeginTracing() {
  if (tracing_ == nullptr) return;
  const Requests& requests = tracing_->requests;
  for (const auto& [name, request] : requests.by_name) {
    const Slot value =
        SetTo(request.is_text ? Plain(UnknownText(name)) : SwitchText(request.is_on));
    variables_.Assign(name, value, Variables::kCache, request.is_given & !requests.by_variable);
    variables_.Assign(name, value, variables_.level(), request.is_given & requests.by_variable);
  }
  variables_.on_read = [this](const std::string& name) {
    Record(Event::Kind::kRead, name,
           RequestOf(name) != nullptr ? variables_.Peek(name).items : Items());
  };
}

void Interpreter::EndTracing() {
  if (tracing_ == nullptr) return;
  const Requests& requests = tracing_->requests;
  for (const auto& [name, request] : requests.by_name) {
    variables_.guard = !(request.is_given & requests.by_variable);
    Record(Event::Kind::kLeave, name, variables_.Cached(name).items);
  }
  variables_.guard = Fact::Constant(true);
}

const Request* Interpreter::RequestOf(const std::string& name) const {
  if (tracing_ == nullptr) return nullptr;
  const auto found = tracing_->requests.by_name.find(name);
  return found == tracing_->requests.by_name.end() ? nullptr : &found->second;
}

int Interpreter::BeginStep(const Command& command, size_t round) {
  if (tracing_ == nullptr) return Step::kNone;
  project_.trace.steps.push_back({&command, step_, variables_.level(), round});
  return std::exchange(step_, static_cast<int>(project_.trace.steps.size()) - 1);
}

void Interpreter::Record(Event::Kind kind, const std::string& name, Items value, int level) {
  if (tracing_ == nullptr) return;
  budget_.Spend(2 + value.size());
  project_.trace.events.push_back({kind, step_, variables_.guard, name, std::move(value), level});
}

// A command may be given the name of a variable, and read that.
void Interpreter::RecordAct(const Command& command, Arguments arguments) {
  if (tracing_ == nullptr) return;
  Record(Event::Kind::kAct, command.name, Joined(arguments));
  for (const Word& word : command.words) {
    if (word.text.find('$') == string_view::npos) RecordMentions(word.text);
  }
}

void Interpreter::RecordMentions(string_view text) {
  if (tracing_ == nullptr) return;
  budget_.Spend(StepsToScan(text));
  ForEachIdentifier(text, [&](string_view word) {
    if (const std::string name(word); RequestOf(name) != nullptr) variables_.Read(name);
  });
}

void Interpreter::RecordForeign() {
  if (tracing_ == nullptr) return;
  Record(Event::Kind::kForeign);
  for (const auto& [name, request] : tracing_->requests.by_name) {
    if (request.is_shared) Record(Event::Kind::kGlimpse, name, variables_.Peek(name).items);
  }
}

}  // namespace tfconfig::cmake
