// Builds a computation, checking each instruction as it is added.
#pragma once

#include <string>
#include <unordered_map>

#include "interpreter/ir/program.h"

namespace optruth {

class Builder {
 public:
  explicit Builder(Program& program) : program_(program) {}

  const Shape& shape(ValueId value) const { return computation_.values[value]; }
  Shapes shapes(const ValueIds& values) const { return computation_.shapes_of(values); }

  // Where the instructions that follow stand in the text.
  void set_position(Position position) { position_ = position; }

  // A value with no instruction: a parameter, a capture, or a result of an unsupported op.
  ValueId declare(Shape shape);
  void add_parameter(ValueId value) { computation_.parameters.push_back(value); }
  ValueId parameter(Shape shape) {
    return computation_.parameters.emplace_back(declare(std::move(shape)));
  }
  void add_capture(ValueId value) { computation_.captured.push_back(value); }

  ValueId constant(Tensor value);
  // The value, if it is a constant of rank 0.
  std::optional<Scalar> scalar_constant(ValueId value) const;
  // A computation that equals a named attribute is replaced by it, so that fast paths can run it.
  ValueIds apply(Apply apply, const ValueIds& operands);
  // For an op with one result and no computations.
  ValueId op(Op op, const ValueIds& operands) { return apply({std::move(op)}, operands).front(); }
  // The value itself, if it has those extents.
  ValueId reshape(ValueId value, const Dims& dims);
  // For an action that the caller has checked.
  ValueIds append(Instruction::Action action, const ValueIds& operands, const Shapes& results);
  void mark_unsupported(std::string what);
  void note_unsupported(const Unsupported& item);

  // Adds the computation to the program, and returns its number there.
  std::size_t finish(ValueIds results);

 private:
  Program& program_;
  Computation computation_;
  Position position_;
  std::unordered_map<ValueId, Scalar> scalar_constants_;
};

// Throws `limit` past kMaxCallDepth.
void check_call_depth(int depth);

}  // namespace optruth
