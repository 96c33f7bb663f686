#include "interpreter/formats/hlo/opaque.h"

#include <algorithm>
#include <array>

#include "interpreter/formats/scanner.h"

namespace optruth::hlo {
namespace {

using Then = OpaqueText::Piece::Then;

constexpr auto kCalleeAttributes = std::to_array<std::string_view>(
    {"to_apply", "calls", "called_computations", "select", "scatter"});
// These refer to names or to tables that written text does not keep.
constexpr auto kDroppedAttributes =
    std::to_array<std::string_view>({"metadata", "control-predecessors", "origin"});

bool is_tensor(const Type& type) { return type.kind == Type::Kind::tensor; }

bool is_flat_tuple(const Type& type) {
  return type.kind == Type::Kind::tuple && std::ranges::all_of(type.elements, is_tensor);
}

// Whether the writer gives the computation the signature that it has here.
bool keeps_its_signature(const Definition& callee) {
  const Type& result = callee.results.front();
  return std::ranges::all_of(callee.parameters, is_tensor) &&
         (is_tensor(result) || (is_flat_tuple(result) && result.elements.size() != 1));
}

// "%f", or "{%f, %g}".
std::vector<std::string_view> computation_names(const Source& source, std::string_view value) {
  std::vector<std::string_view> names;
  Scanner in(source, value);
  const auto read_name = [&] {
    in.accept("%");
    names.push_back(in.word("a computation", ".-"));
  };
  if (in.next_is('{')) {
    in.list('{', '}', read_name);
  } else {
    read_name();
  }
  return names;
}

}  // namespace

void describe_opaque(const Source& source, Definitions& definitions,
                     const InstructionSyntax& syntax, const Values& operands, const Type& result,
                     Opaque& opaque) {
  opaque.is_always_needed =
      has_token(result) || std::ranges::any_of(operands, has_token, &Value::type);
  bool is_writable = std::ranges::all_of(operands, is_tensor, &Value::type) &&
                     (is_tensor(result) || is_flat_tuple(result));

  OpaqueText text{.dialect = Dialect::hlo, .gives_tuple = !is_tensor(result)};
  std::string next = fmt::format("{} {}(", syntax.type, syntax.opcode);
  for (std::size_t i = 0; i < operands.size(); ++i)
    text.pieces.push_back(
        {std::exchange(next, i + 1 < operands.size() ? ", " : ""), Then::operand, i});
  next += ")";

  for (const auto& [name, value] : syntax.attributes) {
    if (std::ranges::count(kDroppedAttributes, name) > 0) continue;
    next += fmt::format(", {}=", name);
    const char* copied = value.begin();
    if (std::ranges::count(kCalleeAttributes, name) > 0) {
      for (const std::string_view called : computation_names(source, value)) {
        const Definition* callee = definitions.find(called);
        is_writable = is_writable && callee != nullptr && keeps_its_signature(*callee);
        if (callee == nullptr) continue;
        next.append(std::exchange(copied, called.end()), called.begin());
        text.pieces.push_back({std::exchange(next, {}), Then::callee, opaque.callees.size()});
        opaque.callees.push_back(callee->callee);
      }
    }
    next.append(copied, value.end());
  }
  text.pieces.push_back({next});
  if (is_writable) opaque.text = std::move(text);
}

}  // namespace optruth::hlo
