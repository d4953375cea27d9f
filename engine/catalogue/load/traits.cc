#include "engine/catalogue/load/traits.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

constexpr string_view kTraitStart = "${tree.";

class TraitApplier {
 public:
  TraitApplier(const Traits& traits, Diagnostics& diagnostics)
      : traits_(traits), diagnostics_(diagnostics) {}

  // False if the node is dropped.
  bool Apply(YamlNode& node) {
    while (node.kind == YamlNode::Kind::kMap && node.Has("if")) {
      const bool holds = Holds(node["if"]);
      if (!node.Has("then")) {
        if (!holds) return false;
        std::erase_if(node.children, [](const YamlNode& child) { return child.key == "if"; });
        break;
      }
      if (!holds && !node.Has("else")) return false;
      YamlNode chosen = node[holds ? "then" : "else"];
      chosen.key = node.key;
      chosen.key_location = node.key_location;
      node = std::move(chosen);
    }
    Fill(node.key, node.key_location);
    Fill(node.text, node.location);
    for (YamlNode& child : std::exchange(node.children, {})) {
      const bool is_spread =
          node.kind == YamlNode::Kind::kList && absl::StartsWith(child.text, kTraitStart);
      if (!Apply(child)) continue;
      if (!is_spread) {
        node.children.push_back(std::move(child));
        continue;
      }
      for (const string_view item : absl::StrSplit(child.text, ',', absl::SkipEmpty()))
        node.children.push_back(
            {.kind = child.kind, .text = std::string(item), .location = child.location});
    }
    return true;
  }

 private:
  std::string ValueOf(string_view name, const Location& at) {
    const auto found = traits_.find(std::string(name));
    if (found != traits_.end()) return found->second;
    diagnostics_.Error("unknown-name", at, absl::StrCat("unknown trait '", name, "'"),
                       "features/checkouts has them all");
    return "";
  }

  bool Holds(const YamlNode& condition) {
    return std::ranges::any_of(condition.Scalars(), [&](const YamlNode* alternative) {
      bool holds = true;
      for (string_view name : absl::StrSplit(alternative->text, " and ")) {
        const bool is_negated = absl::ConsumePrefix(&name, "not ");
        holds &= ValueOf(name, alternative->location).empty() == is_negated;
      }
      return holds;
    });
  }

  void Fill(std::string& text, const Location& at) {
    for (size_t start = 0;
         (start = text.find(kTraitStart.data(), start, kTraitStart.size())) != std::string::npos;) {
      const size_t name = start + kTraitStart.size();
      const size_t end = text.find('}', name);
      const std::string value = ValueOf(text.substr(name, end - name), at);
      text.replace(start, end + 1 - start, value);
      start += value.size();
    }
  }

  const Traits& traits_;
  Diagnostics& diagnostics_;
};

}  // namespace

void ApplyTraits(const Traits& traits, YamlNode& root, Diagnostics& diagnostics) {
  TraitApplier(traits, diagnostics).Apply(root);
}

}  // namespace tfconfig
