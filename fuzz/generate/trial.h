// A generated case, in the form in which it is shrunk: one op, or a small program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/format/case.h"
#include "fuzz/generate/control.h"
#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/reducers.h"

namespace optruth::fuzz {

// Where an input of a step comes from.
struct Wire {
  enum class Kind : std::uint8_t {
    parameter,
    constant,
    result,   // The first result of an earlier step.
    operand,  // The first input of an earlier step.
  };

  Kind kind = Kind::parameter;
  std::size_t step = 0;

  bool is_own() const { return kind <= Kind::constant; }
};

struct Step {
  AnyOp op;
  Tensors inputs;  // With the values of those that are wired to earlier steps.
  std::vector<Wire> wires = std::vector<Wire>(inputs.size());
  bool is_returned = false;  // The last step always is.
  Reducer reducer = Reducer::named;
  // What is outside it sees only this step's results. Within a loop, `inputs` are the first trip's.
  std::optional<Control> control{};

  Operand operand(std::size_t input) const { return operands_of(op, inputs.size())[input]; }
};

using OpChain = std::vector<const OpDefinition*>;

// Such as "scatter", or "slice+reshape".
std::string names_of(const OpChain& ops);
// The reverse. Throws `malformed`.
OpChain parse_ops(std::string_view names);

struct Trial {
  std::vector<Step> steps;
  Semantics semantics = Semantics::xla;
  std::optional<Error> refusal{};  // Why its one step must be rejected, if it must.

  // Whether it takes program text to say it.
  bool is_program() const;
  bool has_hlo_text() const;
  // A loop or a branch follows the ops that it holds.
  OpChain ops() const;
  Tensors parameters() const;
  Program program() const;
  // Steps `first` to `last`, which take as parameters what they took from earlier ones. A loop or
  // a branch that holds other steps too is left out.
  Trial part(std::size_t first, std::size_t last) const;
};

// Gives wired inputs their values, and finds `refusal`. Throws if the ops are neither valid nor,
// for a lone op, refused by a rule.
void settle(Trial& trial);

// The plainest step that a loop or a branch can hold, with one operand or two.
Step plain_body(std::size_t operands);
bool is_plain_body(const Step& step);

// One program that gives the results of each in turn.
Trial side_by_side(std::span<const Trial* const> trials);

// The results of a step alone, without any loop or branch.
Tensors evaluate_step(const Step& step, Semantics semantics);

// Empty for a program that is no chain of ops with named combiners.
std::optional<Trial> trial_of(const Program& program, const Tensors& inputs, Semantics semantics);

// Program text is in a dialect that the back end reads.
Case case_of(const Trial& trial, const Declarations& declared);

}  // namespace optruth::fuzz
