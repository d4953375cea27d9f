#include "engine/syntax/yaml/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/syntax/yaml/syntax_error.h"

namespace tfconfig {
namespace {

using Kind = YamlNode::Kind;

Location At(const SourceFile& file, const YAML::Mark& mark) {
  return {&file, std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
}

size_t DepthOf(const YamlNode& node) {
  size_t depth = 0;
  for (const YamlNode& child : node.children) depth = std::max(depth, DepthOf(child) + 1);
  return depth;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics) {}

  YamlNode TakeRoot() { return std::move(root_); }

  // Set if the last scalar may have run to the end of the file for lack of a closing quote.
  const std::optional<Location>& suspect_quote() const { return suspect_quote_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (!started_) {
      started_ = true;
      return;
    }
    throw FindStrayText(file_).value_or(
        Remark{At(file_, mark), "this is outside the YAML document",
               "check its indentation; a file holds one document, so remove a second '---'"});
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Finish({.location = At(file_, mark)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Location location = At(file_, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Remark{location, "this alias stands inside its own anchor",
                   "a value cannot hold itself"};
    }
    if (open_.size() + DepthOf(found->second) > caps::kNesting) {
      throw Remark{location,
                   absl::StrCat("aliases are nested ", MoreThan(caps::kNesting), " levels deep"),
                   "write them out"};
    }
    Finish(CopyOf(found->second, location), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    YamlNode node{.kind = Kind::kScalar, .text = value, .location = At(file_, mark)};
    suspect_quote_.reset();
    if (tag == string_view("!") && (value.empty() || absl::ascii_isspace(value.back()))) {
      suspect_quote_ = node.location;
    }
    CheckTag(node, tag);
    if (!IsUtf8(value)) {
      diagnostics_.Error("yaml", node.location, "this text is not UTF-8", "save the file as UTF-8");
      node.kind = Kind::kFaulty;
    }
    Finish(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Kind::kList, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Kind::kMap, mark, tag, anchor, style);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
    bool is_map;
    std::optional<YamlNode> key;
  };

  void CheckTag(YamlNode& node, const std::string& tag) {
    if (tag == string_view("?") || tag.empty() || tag == "tag:yaml.org,2002:str") return;
    // `! cuda` has the same tag as quoted text.
    if (tag == "!" && file_.text()[file_.OffsetOf(node.location)] != '!') return;
    diagnostics_.Error("yaml", node.location, "'!' starts a tag in YAML",
                       "write 'not' to negate a condition, and put other text in quotes");
    node.kind = Kind::kFaulty;
  }

  void Open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    YamlNode node{
        .kind = kind, .is_flow = style == YAML::EmitterStyle::Flow, .location = At(file_, mark)};
    if (open_.size() >= caps::kNesting) {
      throw Remark{node.location,
                   absl::StrCat("this is nested ", MoreThan(caps::kNesting), " levels deep"),
                   "look for brackets that are not closed"};
    }
    CheckTag(node, tag);
    open_.push_back({std::move(node), anchor, kind == Kind::kMap, std::nullopt});
  }

  void Close() {
    OpenNode closed = std::move(open_.back());
    open_.pop_back();
    if (closed.node.kind == Kind::kFaulty) closed.node.children.clear();
    if (closed.is_map) {
      DropDuplicates(closed.node);
      Merge(closed.node);
    }
    Finish(std::move(closed.node), closed.anchor);
  }

  YamlNode CopyOf(const YamlNode& node, const Location& at) {
    copied_bytes_ += WrittenSize(node);
    if (copied_bytes_ > caps::kYamlBytes) {
      throw Remark{
          at,
          absl::StrCat("anchors and aliases expand to more than ", InMebibytes(caps::kYamlBytes)),
          "use fewer levels of aliases"};
    }
    return node;
  }

  void Finish(YamlNode&& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = CopyOf(node, node.location);
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    OpenNode& parent = open_.back();
    if (!parent.is_map) {
      parent.node.children.push_back(std::move(node));
    } else if (!parent.key) {
      parent.key = std::move(node);
    } else {
      AddEntry(parent.node, *std::move(parent.key), std::move(node));
      parent.key.reset();
    }
  }

  void AddEntry(YamlNode& map, YamlNode&& key, YamlNode&& value) {
    if (key.kind == Kind::kFaulty) return;
    if (!key.is_scalar()) {
      diagnostics_.Error("yaml", key.location, "a key must be a name",
                         "if this is meant as text, put it in quotes");
      return;
    }
    // yaml-cpp marks an empty value at the token that follows it.
    if (value.kind == Kind::kNull) value.location = key.location;
    value.key = std::move(key.text);
    value.key_location = key.location;
    if (map.children.empty()) map.children.reserve(4);
    map.children.push_back(std::move(value));
  }

  void DropDuplicates(YamlNode& map) {
    absl::flat_hash_map<std::string, Location> first(map.children.size());
    std::erase_if(map.children, [&](const YamlNode& entry) {
      const auto [earlier, is_new] = first.try_emplace(entry.key, entry.key_location);
      if (!is_new) ReportDuplicate(entry.key, earlier->second, entry.key_location, diagnostics_);
      return !is_new;
    });
  }

  void Merge(YamlNode& map) {
    const auto marker = std::ranges::find(map.children, "<<", &YamlNode::key);
    if (marker == map.children.end()) return;
    YamlNode merged = std::move(*marker);
    const auto position = map.children.erase(marker);
    absl::flat_hash_set<std::string> keys;
    for (const YamlNode& entry : map.children) keys.insert(entry.key);
    std::vector<YamlNode> added;
    if (merged.kind != Kind::kList) merged.children = {YamlNode(merged)};
    for (YamlNode& source : merged.children) {
      if (source.kind != Kind::kMap) {
        diagnostics_.Error("yaml", merged.key_location, "'<<' merges mappings only",
                           "name the anchor of a mapping, as in '<<: *common'");
        continue;
      }
      for (YamlNode& entry : source.children) {
        if (keys.insert(entry.key).second) added.push_back(std::move(entry));
      }
    }
    map.children.insert(position, std::move_iterator(added.begin()),
                        std::move_iterator(added.end()));
  }

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  YamlNode root_;
  std::vector<OpenNode> open_;
  absl::flat_hash_map<YAML::anchor_t, YamlNode> anchors_;
  size_t copied_bytes_ = 0;
  bool started_ = false;
  std::optional<Location> suspect_quote_;
};

void Parse(const std::string& text, TreeBuilder& builder) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
}

// yaml-cpp takes an open quote as closed by a final line end, but not if more text follows.
bool EndsInsideQuote(const SourceFile& file) {
  Diagnostics ignored;
  TreeBuilder builder(file, ignored);
  try {
    Parse(file.text() + "\n#", builder);
  } catch (const YAML::Exception& error) {
    return error.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
  } catch (const Remark&) {
    return false;
  }
  return false;
}

void RefuseTooLarge(const SourceFile& file) {
  const auto refuse = [&](const std::string& message) {
    throw Remark{{&file, 1, 0},
                 message,
                 "that is room for 25,000 features: check that it is the right file"};
  };
  if (file.text().size() > caps::kYamlBytes)
    refuse(absl::StrCat("this file is larger than ", InMebibytes(caps::kYamlBytes)));
  // yaml-cpp holds all tokens inside brackets, at 250 bytes each, before it reports the first.
  const auto starts_item = [](char c) { return c == '[' || c == '{' || c == ','; };
  if (std::ranges::count_if(file.text(), starts_item) > caps::kYamlFlowItems) {
    refuse(absl::StrCat("this file has ", MoreThan(caps::kYamlFlowItems),
                        " opening brackets and commas"));
  }
}

// yaml-cpp does not end a line there, so a comment would swallow all that follows it.
void RefuseLoneCarriageReturn(const SourceFile& file) {
  const std::string& text = file.text();
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (at + 1 == text.size() || text[at + 1] == '\n') continue;
    if (text.find('\0') != std::string::npos) return;  // UTF-16, whose bytes are no characters.
    throw Remark{file.LocationOf(at), "this line has a lone carriage return",
                 "save the file with LF or CRLF line ends"};
  }
}

}  // namespace

const YamlNode YamlNode::kAbsent;

std::vector<const YamlNode*> YamlNode::Scalars() const {
  if (is_scalar()) return {this};
  std::vector<const YamlNode*> scalars;
  for (const YamlNode& child : children) {
    if (child.is_scalar()) scalars.push_back(&child);
  }
  return scalars;
}

Location YamlNode::LocationAt(size_t offset) const {
  // Quotes and folding add and change characters, but keep the visible ones in order.
  const std::string& source = location.file->text();
  if (absl::StrContains(location.file->Line(location.line), '\0')) return location;
  size_t next = location.file->OffsetOf(location);
  for (size_t i = 0; i <= offset && i < text.size(); ++i) {
    if (absl::ascii_isspace(text[i])) continue;
    next = source.find(text[i], next);
    if (next == std::string::npos) return location;
    if (i < offset) ++next;
  }
  return location.file->LocationOf(next);
}

YamlNode ParseYaml(const SourceFile& file, Diagnostics& diagnostics) {
  TreeBuilder builder(file, diagnostics);
  Remark fatal;
  try {
    RefuseTooLarge(file);
    RefuseLoneCarriageReturn(file);
    Parse(file.text(), builder);
    if (!builder.suspect_quote() || !EndsInsideQuote(file)) return builder.TakeRoot();
    fatal = {*builder.suspect_quote(), "this quote is never closed", "add the closing quote"};
  } catch (const YAML::Exception& error) {
    fatal = RewordSyntaxError(At(file, error.mark), error.msg);
  } catch (const Remark& thrown) {
    fatal = thrown;
  }
  diagnostics.Error("yaml", fatal);
  return {.kind = Kind::kFaulty};
}

void ReportDuplicate(string_view name, const Location& first, const Location& second,
                     Diagnostics& diagnostics) {
  diagnostics
      .Error("duplicate", second, absl::StrCat("'", name, "' is defined twice"),
             "keep one of the two")
      .related.push_back({first, "first defined here"});
}

std::optional<bool> ParseBoolean(string_view text) {
  static constexpr string_view kWords[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
  for (size_t i = 0; i < std::size(kWords); ++i) {
    if (text.size() == kWords[i].size() && absl::EqualsIgnoreCase(text, kWords[i]))
      return i % 2 == 0;
  }
  return std::nullopt;
}

}  // namespace tfconfig
