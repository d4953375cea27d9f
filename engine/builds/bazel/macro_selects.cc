// Keeps the selects that define C macros. package_builder.cc has the rest of the class.
#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/builds/bazel/package_builder.h"

namespace tfconfig::bazel {

using starlark::Selector;
using starlark::Type;
using starlark::Value;

void PackageBuilder::AddMacros(const Attribute& attribute, Value part) {
  const bool holds_options = absl::EndsWith(attribute.name, "opts");
  if (!holds_options && !absl::EndsWith(attribute.name, "defines")) return;
  const auto& selector = part.as<Selector>();
  const auto for_each = [&](const auto& visit) {
    for (size_t key = 0; key < selector.branches.size(); ++key) {
      const Value list = selector.branches[key].value.Settled();
      if (!list.is_sequence()) continue;
      for (const Value item : list.items()) {
        if (!item.is(Type::kString)) continue;
        string_view text = item.text();
        heap_.SpendOn(text);
        if (!holds_options || absl::ConsumePrefix(&text, "-D") || absl::ConsumePrefix(&text, "/D"))
          visit(key, item, text);
      }
    }
  };
  size_t hash = 0;
  for_each([&](size_t key, Value, string_view text) { hash = absl::HashOf(hash, key, text); });
  if (hash == 0) return;
  // It has no owner, so it is kept once even where each manual target has a select of its own.
  for (const starlark::Entry& branch : selector.branches)
    hash = absl::HashOf(hash, branch.key.type(), branch.key.is_text() ? branch.key.text() : "");
  if (!known_macro_selects_.insert(absl::HashOf(hash, selector.site)).second) return;
  MacroSelect& kept = package_.macro_selects.emplace_back(
      MacroSelect{reader_.ReadPart(part, attribute.type, false)});
  for_each([&](size_t key, Value item, string_view text) {
    const std::optional<int> branch = reader_.BranchOf(kept.select, selector, key);
    if (!branch) return;
    heap_.Spend(kStepsPerKeptItem);
    const Span literal = locate_(item.text());
    kept.definitions.push_back({static_cast<size_t>(*branch), reader_.Text(text),
                                literal.file != nullptr ? literal : selector.site});
  });
}

}  // namespace tfconfig::bazel
