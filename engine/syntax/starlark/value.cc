#include "engine/syntax/starlark/value.h"

namespace tfconfig::starlark {

Truth TruthOf(Value value) {
  switch (value.Settled().type()) {
    case Type::kUnknown: return Truth::kUnknown;
    case Type::kUnset:
    case Type::kNone: return Truth::kFalse;
    case Type::kBool:
    case Type::kInt: return TruthOf(value.number() != 0);
    case Type::kString: return TruthOf(!value.text().empty());
    case Type::kList:
    case Type::kTuple:
    case Type::kRange:
    case Type::kDepset:
    case Type::kDict: return TruthOf(value.as<Container>().size > 0);
    default: return Truth::kTrue;
  }
}

string_view TypeName(Value value) {
  switch (value.type()) {
    case Type::kUnknown: return "unknown";
    case Type::kUnset:
    case Type::kNone: return "NoneType";
    case Type::kBool: return "bool";
    case Type::kInt: return "int";
    case Type::kString: return "string";
    case Type::kLabel: return "Label";
    case Type::kList: return "list";
    case Type::kTuple: return "tuple";
    case Type::kRange: return "range";
    case Type::kDepset: return "depset";
    case Type::kDict: return "dict";
    case Type::kNamespace:
    case Type::kStruct: return "struct";
    case Type::kFunction: return "function";
    case Type::kBuiltin: return "builtin_function_or_method";
    case Type::kSelect:
    case Type::kSelector: return "select";
  }
  return "";
}

}  // namespace tfconfig::starlark
