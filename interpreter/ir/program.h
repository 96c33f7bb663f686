// A checked program. Every value is a tensor: the readers flatten tuples away.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "interpreter/ir/assertion.h"
#include "interpreter/tensor/tensor.h"
#include "spec/registry/registry.h"

namespace optruth {

// A value's number within its computation.
using ValueId = std::size_t;
using ValueIds = std::vector<ValueId>;

// A use of a computation.
struct Callee {
  std::size_t computation = 0;
  ValueIds captures{};  // Values of the caller, which the computation takes after its arguments.
};

// An op of the table. A computation takes the place of the op's named attribute.
struct Apply {
  Op op;
  std::optional<Callee> predicate{};
  std::optional<Callee> combiner{};

  bool is_custom() const { return predicate || combiner; }
};

struct Constant {
  Tensor value;
};

// Operands: the first state.
struct While {
  Callee condition;
  Callee body;
};

// `case`, or `if`, whose first branch is the true one. Operands: the index, and then the arguments
// of each branch in turn.
struct Branch {
  std::vector<Callee> branches;
};

struct Call {
  Callee callee;
};

struct Map {
  Callee callee;
};

// Raises `out_of_range` unless each row of its one operand is an index into `target`.
struct CheckIndices {
  std::string_view rule;
  Shape target;
};

struct Position {
  std::int64_t line = 0;
  std::int64_t column = 0;
};

struct Instruction {
  using Action = std::variant<Apply, Constant, While, Branch, Call, Map, CheckIndices, Assertion>;

  Action action;
  ValueIds operands{};
  ValueIds results{};
  Position position{};
  ValueIds last_uses{};  // The values that nothing needs after this instruction.
};

// An op or a type that was read, but cannot be evaluated.
struct Unsupported {
  std::string what;
  Position position;
};

struct Computation {
  Shapes values;
  ValueIds parameters;
  ValueIds captured;
  std::vector<Instruction> instructions;
  ValueIds results;
  std::vector<Unsupported> unsupported;  // Its callees' too; each once.
  int call_depth = 1;

  Shapes shapes_of(const ValueIds& ids) const;
};

struct Program {
  std::string file;
  std::vector<Computation> computations;  // Callees stand before their callers.
  std::size_t entry = 0;

  const Computation& main() const { return computations[entry]; }
  Location locate(Position position) const { return {file, position.line, position.column}; }
};

// Which computations an op takes in program text.
struct Takes {
  bool predicate = false;
  bool combiner = false;
};
Takes computations_of(const Op& op);

std::vector<const Callee*> callees_of(const Instruction& instruction);

// Throws `unsupported`, naming everything in the entry's reach that cannot be evaluated.
void require_supported(const Program& program);
// Throws `invalid` unless the inputs match the entry's parameters.
void require_inputs(const Program& program, const Tensors& inputs);

// "(f32[2], s32[])"
std::string to_string(InputShapes shapes);

}  // namespace optruth
