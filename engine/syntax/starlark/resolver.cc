#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::starlark {
namespace {

void ForEachBoundName(const Node& node, absl::FunctionRef<void(const Node&)> visit) {
  switch (node.kind) {
    case Syntax::kName: return visit(node);
    case Syntax::kTuple:
    case Syntax::kList:
      for (const Node* item : node.children) ForEachBoundName(*item, visit);
      return;
    default: return;
  }
}

class Resolver {
 public:
  explicit Resolver(Program& program) : program_(program) {}

  void Run() {
    for (const Node* statement : program_.statements) DeclareGlobals(*statement);
    for (Node* statement : program_.statements) Visit(statement);
  }

 private:
  // The variables of a function or a comprehension. The latter borrows its function's frame.
  struct Scope {
    absl::flat_hash_map<string_view, int> slots;
    size_t function_depth = 0;
  };

  int GlobalSlot(const Node& name) {
    const auto [entry, added] = globals_.try_emplace(name.text, program_.globals.size());
    if (added) program_.globals.push_back({name.text, Global::Origin::kUndeclared, name.at});
    return entry->second;
  }

  void DeclareGlobals(const Node& statement) {
    const auto declare = [&](const Node& name, Global::Origin origin) {
      const int slot = GlobalSlot(name);
      program_.globals[slot].origin = origin;
    };
    if (statement.kind == Syntax::kLoad) {
      for (const Node* symbol : statement.children.subspan(1))
        declare((*symbol)[0], Global::Origin::kLoaded);
    } else if (statement.kind == Syntax::kAssign) {
      ForEachBoundName(statement[0],
                       [&](const Node& name) { declare(name, Global::Origin::kAssigned); });
    }
  }

  int NewSlot() { return functions_.empty() ? program_.local_count++ : functions_.back()->slot++; }

  void DeclareTarget(const Node& target) {
    ForEachBoundName(target, [&](const Node& name) {
      if (!scopes_.back().slots.contains(name.text)) scopes_.back().slots[name.text] = NewSlot();
    });
  }

  void DeclareLocals(const Node* node) {
    if (node == nullptr) return;
    if (node->kind == Syntax::kAssign || node->kind == Syntax::kFor) DeclareTarget((*node)[0]);
    if (node->kind == Syntax::kBlock) {
      for (const Node* statement : node->children) DeclareLocals(statement);
    } else if (node->kind == Syntax::kIf || node->kind == Syntax::kFor) {
      if (node->kind == Syntax::kIf) DeclareLocals(node->children[1]);
      DeclareLocals(node->children[2]);
    }
  }

  void Visit(Node* node) {
    if (node == nullptr || node->kind == Syntax::kString) return;
    // The parser misses the levels that a chain of operators adds above a deep operand.
    CheckNesting(++depth_, node->at);
    if (node->kind == Syntax::kName) {
      Bind(*node);
    } else if (node->kind == Syntax::kFunction) {
      VisitFunction(*node);
    } else if (node->kind == Syntax::kComprehension) {
      VisitComprehension(*node);
    } else {
      for (Node* child : node->children) Visit(child);
      if (node->kind == Syntax::kCall) NoteSite(*node);
    }
    --depth_;
  }

  void Bind(Node& name) {
    for (size_t i = scopes_.size(); i-- > 0;) {
      const Scope& scope = scopes_[i];
      const auto found = scope.slots.find(name.text);
      if (found == scope.slots.end()) continue;
      name.depth = static_cast<int16_t>(functions_.size() - scope.function_depth);
      name.slot = found->second;
      return;
    }
    name.depth = Node::kGlobal;
    name.slot = GlobalSlot(name);
  }

  // A parameter's slot is its index.
  void VisitFunction(Node& function) {
    const std::span<Node*> parameters = function.children.subspan(1);
    for (Node* parameter : parameters) Visit(parameter);
    if (!functions_.empty()) functions_.back()->depth = 1;
    functions_.push_back(&function);
    scopes_.push_back({{}, functions_.size()});
    for (const Node* parameter : parameters) scopes_.back().slots[parameter->text] = NewSlot();
    DeclareLocals(function.children[0]);
    Visit(function.children[0]);
    scopes_.pop_back();
    functions_.pop_back();
  }

  void VisitComprehension(Node& node) {
    Visit(node[1].children[1]);  // The first sequence cannot see the loop's variables.
    scopes_.push_back({{}, functions_.size()});
    for (const Node* clause : node.children) {
      if (clause->kind == Syntax::kForClause) DeclareTarget((*clause)[0]);
    }
    for (Node* part : node.children) Visit(part == node.children[1] ? part->children[0] : part);
    scopes_.pop_back();
  }

  void NoteSite(const Node& call) {
    const Node& callee = call[0];
    if ((callee.kind == Syntax::kName && callee.text == "select") ||
        (callee.kind == Syntax::kDot && callee.text == "with_or")) {
      program_.sites.push_back({&call, functions_.empty() ? nullptr : functions_.front()});
    }
  }

  Program& program_;
  absl::flat_hash_map<string_view, int> globals_;
  std::vector<Scope> scopes_;
  std::vector<Node*> functions_;
  int depth_ = 0;
};

}  // namespace

void ResolveNames(Program& program) { Resolver(program).Run(); }

}  // namespace tfconfig::starlark
