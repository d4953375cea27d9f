#include "engine/adopt/starlark_edits.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/quoting.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::adopt {
namespace {

using starlark::Node;
using starlark::Syntax;

constexpr char kPublic[] = "//visibility:public";
constexpr char kPrivate[] = "//visibility:private";

template <typename Visitor>
void Walk(const Node& node, const Visitor& visit) {
  visit(node);
  for (const Node* child : node.children) {
    if (child != nullptr) Walk(*child, visit);
  }
}

bool IsCallOf(const Node& node, string_view function) {
  return node.kind == Syntax::kCall && node[0].kind == Syntax::kName && node[0].text == function;
}

// The argument itself, whose child is its value.
const Node* Argument(const Node& call, string_view name) {
  for (const Node* argument : call.children.subspan(1)) {
    if (argument->kind == Syntax::kNamed && argument->text == name) return argument;
  }
  return nullptr;
}

std::optional<std::vector<std::string>> Strings(const Node& list) {
  const auto is_string = [](const Node* item) { return item->kind == Syntax::kString; };
  if (list.kind != Syntax::kList || !std::ranges::all_of(list.children, is_string))
    return std::nullopt;
  return Mapped(list.children, [](const Node* item) { return std::string(item->text); });
}

std::vector<std::string> CommentsOf(const Node& node, const Node* kept = nullptr) {
  std::vector<Span> words;
  Walk(node, [&](const Node& part) {
    if (part.kind == Syntax::kString || &part == kept) words.push_back(part.at);
  });
  std::ranges::sort(words, {}, &Span::begin);
  return CommentsIn(node.at, words);
}

// As buildifier sorts the labels in a list.
std::string LabelList(std::vector<std::string> labels) {
  std::ranges::sort(labels, {}, [](std::string label) {
    const int kind = label.starts_with(":") ? 1 : (label.starts_with("//") ? 2 : 3);
    std::ranges::replace_if(
        label, [](char c) { return c == ':' || c == '.'; }, '\1');
    return std::pair(kind, label);
  });
  if (labels.size() == 1) return absl::StrCat("[", StringLiteral(labels[0]), "]");
  std::string text = "[\n";
  for (const std::string& label : labels)
    absl::StrAppend(&text, "        ", StringLiteral(label), ",\n");
  return text + "    ]";
}

// As buildifier sorts loads: other repositories, then packages, then this package's files.
std::tuple<int, std::string, std::string> RankOfLoad(string_view label) {
  const int kind = absl::StartsWith(label, "@") ? 0 : (absl::StartsWith(label, "//") ? 1 : 2);
  const size_t colon = std::min(label.find(':'), label.size());
  return {kind, std::string(label.substr(0, colon)), std::string(label.substr(colon))};
}

}  // namespace

const starlark::Program& StarlarkFiles::Parsed(const SourceFile& file) {
  const auto [entry, is_new] = programs_.try_emplace(&file);
  if (is_new) entry->second = starlark::Parse(file, starlark::Dialect::kExtension, arena_);
  return entry->second;
}

const Node* StarlarkFiles::CallAt(const Span& at) {
  const Node* found = nullptr;
  for (const Node* statement : Parsed(*at.file).statements) {
    if (statement->at.begin > at.begin || statement->at.end <= at.begin) continue;
    Walk(*statement, [&](const Node& node) {
      if (node.kind == Syntax::kCall && node.at.begin <= at.begin && at.end <= node.at.end)
        found = &node;
    });
  }
  return found;
}

const Node* StarlarkFiles::OwnCall(const bazel::Target& target, string_view name) {
  const Node* call = CallAt(target.at);
  if (call == nullptr || target.at.file != target.caller.file ||
      !Contains(Parsed(*target.at.file).statements, call))
    return nullptr;
  const Node* written = starlark::WrittenName(*call);
  return written != nullptr && written->text == name ? call : nullptr;
}

bool StarlarkFiles::IsDeprecated(const bazel::Target& target) {
  const Node* call = CallAt(target.at);
  return call != nullptr && Argument(*call, "deprecation") != nullptr;
}

std::optional<FileEdits> StarlarkFiles::MakeVisible(const bazel::Target& target, string_view name,
                                                    const std::string& user) {
  std::optional<std::vector<std::string>> labels = std::vector<std::string>();
  for (const Node* statement : Parsed(*target.caller.file).statements) {
    const Node* usual =
        IsCallOf(*statement, "package") ? Argument(*statement, "default_visibility") : nullptr;
    if (usual != nullptr) labels = Strings((*usual)[0]);
  }
  if (target.visibility) labels = target.visibility;
  const std::string label = absl::StrCat("//", user, ":__pkg__");
  FileEdits edits;
  if (labels && (Contains(*labels, kPublic) || Contains(*labels, label) ||
                 Contains(*labels, "//:__subpackages__")))
    return edits;
  const Node* call = OwnCall(target, name);
  const Node* own = call != nullptr ? Argument(*call, "visibility") : nullptr;
  if (call == nullptr || !labels || (own == nullptr && target.visibility)) return std::nullopt;
  if (own != nullptr) {
    const Node& value = (*own)[0];
    if (value.kind == Syntax::kName && !Contains(*labels, kPrivate)) {
      edits.Replace(value.at, absl::StrCat(value.text, " + ", LabelList({label})));
      return edits;
    }
    labels = Strings(value);
    if (!labels || !CommentsOf(*own).empty()) return std::nullopt;
  }
  std::erase(*labels, kPrivate);
  labels->push_back(label);
  if (own != nullptr) {
    edits.Replace((*own)[0].at, LabelList(*labels));
    return edits;
  }
  const SourceFile& file = *call->at.file;
  const Span& last = call->children.back()->at;
  const size_t closing = call->at.end - 1;
  const string_view rest = TextOf({&file, last.end, closing});
  const bool has_comma = absl::StartsWith(absl::StripLeadingAsciiWhitespace(rest), ",");
  if (!has_comma) edits.Replace({&file, last.end, last.end}, ",");
  const bool is_on_lines = absl::StrContains(rest, '\n');
  const size_t at = is_on_lines ? StartOfLine(file, closing) : closing;
  edits.Replace({&file, at, at}, absl::StrCat(is_on_lines ? "    " : " ", "visibility = ",
                                              LabelList(*labels), is_on_lines ? ",\n" : ""));
  return edits;
}

void StarlarkFiles::ReplaceByAlias(const Node& call, const bazel::Target& target,
                                   const std::string& actual, FileEdits& edits) {
  const Node* visibility = Argument(call, "visibility");
  std::string text = "alias(\n";
  for (const std::string& comment : CommentsOf(call, visibility))
    absl::StrAppend(&text, "    ", comment, "\n");
  absl::StrAppend(&text, "    name = ", TextOf(starlark::WrittenName(call)->at),
                  ",\n    actual = ", StringLiteral(actual), ",\n");
  if (visibility != nullptr) {
    absl::StrAppend(&text, "    visibility = ", TextOf((*visibility)[0].at), ",\n");
  } else if (target.kind == bazel::Target::Kind::kConfigSetting) {
    // Unlike other targets, a config_setting is public unless it says otherwise.
    absl::StrAppend(&text, "    visibility = ", LabelList({kPublic}), ",\n");
  }
  edits.Replace(call.at, text + ")");
}

std::optional<ChoosingMacro> StarlarkFiles::FindMacro(const bazel::Select& select) {
  for (const starlark::SelectSite& site : Parsed(*select.site.file).sites) {
    const Node& call = *site.call;
    if (site.function == nullptr || call.at.begin > select.site.begin ||
        call.at.end < select.site.end)
      continue;
    const Node& function = *site.function;
    const Node& last = *function[0].children.back();
    const bool is_whole =
        function[0].children.size() == (function[0][0].kind == Syntax::kString ? 2 : 1) &&
        last.kind == Syntax::kReturn && last.children[0] == &call;
    if (!is_whole || !IsCallOf(call, "select") || call.children.size() != 2 ||
        call[1].kind != Syntax::kDict || call[1].children.size() != 2 * select.branches.size() ||
        function.children.size() < 2 || function[1].op == starlark::Token::kStar ||
        !CommentsOf(call).empty())
      return std::nullopt;
    ChoosingMacro macro{.select = call.at, .first = std::string(function[1].text)};
    for (size_t i = 0; i < call[1].children.size(); i += 2) {
      const Node& key = call[1][i];
      const std::string value(TextOf(call[1][i + 1].at));
      bool has_parameter = false;
      Walk(key, [&](const Node& part) {
        has_parameter |= part.kind == Syntax::kName && part.depth != Node::kGlobal;
      });
      macro.gives_first.push_back(value == macro.first);
      if (macro.other.empty() && value != macro.first) macro.other = value;
      if (has_parameter || (value != macro.first && value != macro.other)) return std::nullopt;
    }
    return macro.other.empty() || absl::StrContains(macro.other, '\n') ? std::nullopt
                                                                       : std::optional(macro);
  }
  return std::nullopt;
}

void StarlarkFiles::AddLoad(const SourceFile& file, const std::string& label,
                            const std::set<std::string>& macros, FileEdits& edits) {
  std::set<std::pair<bool, std::string>> symbols;  // Those under another name go last.
  for (const std::string& macro : macros)
    symbols.emplace(true, absl::StrCat("_", macro, " = ", StringLiteral(macro)));
  const auto text = [&] {
    return absl::StrCat(
        "load(", StringLiteral(label), ", ",
        absl::StrJoin(Mapped(symbols, [](const auto& one) { return one.second; }), ", "), ")");
  };
  const std::span<Node*> statements = Parsed(file).statements;
  const Node* after = statements[0]->kind == Syntax::kString ? statements[0] : nullptr;
  const Node* next = statements[after != nullptr ? 1 : 0];
  for (const Node* statement : statements) {
    if (statement->kind != Syntax::kLoad) continue;
    if ((*statement)[0].text == label && CommentsOf(*statement).empty()) {
      for (const Node* symbol : statement->children.subspan(1)) {
        const bool is_renamed = (*symbol)[0].text != symbol->text;
        symbols.emplace(is_renamed,
                        absl::StrCat(is_renamed ? absl::StrCat((*symbol)[0].text, " = ") : "",
                                     StringLiteral(symbol->text)));
      }
      return edits.Replace(statement->at, text());
    }
    if (RankOfLoad((*statement)[0].text) < RankOfLoad(label)) after = statement;
  }
  if (after != nullptr && after->kind == Syntax::kLoad)
    return edits.InsertAfter(after->at, text() + "\n");
  // A comment right above a statement belongs to it.
  size_t start = StartOfLine(file, next->at.begin);
  while (start > StartOfLine(file, 0) && file.text()[StartOfLine(file, start - 1)] == '#')
    start = StartOfLine(file, start - 1);
  const bool is_set_apart =
      next->kind != Syntax::kLoad || start < StartOfLine(file, next->at.begin);
  edits.Replace({&file, start, start}, text() + (is_set_apart ? "\n\n" : "\n"));
}

void StarlarkFiles::DropUnusedLoads(const std::vector<const Node*>& replaced, FileEdits& edits) {
  std::map<const SourceFile*, std::set<std::string>> lost;
  for (const Node* call : replaced) {
    if ((*call)[0].kind == Syntax::kDot) lost[call->at.file].emplace((*call)[0][0].text);
  }
  for (auto& [file, names] : lost) {
    const std::span<Node*> statements = Parsed(*file).statements;
    for (const Node* statement : statements) {
      if (statement->kind == Syntax::kLoad || Contains(replaced, statement)) continue;
      Walk(*statement, [&, &names = names](const Node& node) {
        if (node.kind == Syntax::kName) names.erase(std::string(node.text));
      });
    }
    for (const Node* load : statements) {
      if (load->kind != Syntax::kLoad || load->children.size() != 2 ||
          !names.contains(std::string((*load)[1][0].text)))
        continue;
      const Span lines(file, StartOfLine(*file, load->at.begin), EndOfLine(*file, load->at.end));
      const bool is_headed =
          lines.begin > 0 && file->text()[StartOfLine(*file, lines.begin - 1)] == '#';
      if (!is_headed && TextOf(lines).find('#') == string_view::npos) edits.Remove({{lines}}, "");
    }
  }
}

std::string WithDependency(const std::string& module, string_view name, string_view version) {
  const std::string line = absl::StrCat("bazel_dep(name = ", StringLiteral(name),
                                        ", version = ", StringLiteral(version), ")\n");
  const SourceFile file("MODULE.bazel", module);
  Arena arena;
  const starlark::Program program = starlark::Parse(file, starlark::Dialect::kExtension, arena);
  for (const Node* statement : program.statements) {
    // Only among plain ones does buildifier want no empty line.
    if (!IsCallOf(*statement, "bazel_dep") || statement->children.size() != 3 ||
        absl::StrContains(TextOf(statement->at), '\n'))
      continue;
    FileEdits edits;
    edits.InsertAfter(statement->at, line);
    return edits.Texts().begin()->second;
  }
  return WithLinesAtEnd(module, line);
}

}  // namespace tfconfig::adopt
