// Each class of op maps the enclosures of its inputs to those of its results.
#pragma once

#include <array>

#include "interpreter/eval/observer.h"
#include "interpreter/legal/values/enclosures.h"
#include "interpreter/legal/values/rounding.h"

namespace optruth::legal {

// What an op's `enclose` hook is given, for one part of one element of its result.
struct PointwiseStep {
  const Rounding& rounding;
  DType operand_type;
  DType result_type;       // Of a part.
  bool has_twin_operands;  // Its first two operands are one value.
  int part = 0;
  std::array<Enclosure, 3> x{};  // The real parts, of complex operands.
  std::array<Enclosure, 3> imag{};
  std::array<bool, 3> is_made{};  // The operand is no input of the program.
  bool is_intermediate = false;   // Another op may take its result, and be merged with it.
};

// What stays the same through one run of a program.
class EnclosingRun {
 public:
  virtual ~EnclosingRun() = default;

  virtual const Program& program() const = 0;
  virtual const Rounding& rounding() const = 0;
  // Counts elements that the plain run does not visit, and says whether there is work left for
  // them.
  virtual bool affords(std::int64_t elements) = 0;
  // A scalar computation on real arguments. `values` has some value of each one's type.
  virtual std::vector<Enclosure> call(const Closure& closure, std::span<const Enclosure> arguments,
                                      std::span<const Scalar> values) = 0;
  // A form of a composite op. The facts of its inputs and results are their enclosures.
  virtual TrackedValues follow(const Program& form, TrackedValues inputs) = 0;
};

// One op, before it runs.
struct Enclosing {
  const Application& step;
  std::vector<Enclosures>& inputs;  // They may be taken over.
  EnclosingRun& run;

  const Shapes& results() const { return step.call.results; }
  const Tensor& value(std::size_t input) const { return step.call.inputs[input]; }
  Operands operands() const { return operands_of(step.op, step.call.inputs.size()); }
  bool has_twin_operands() const {
    return step.operands.size() > 1 && step.operands[0] == step.operands[1];
  }
  const Freedoms& freedoms() const { return run.rounding().freedoms(); }
  Enclosure at(std::size_t input, std::int64_t offset, int part = 0) const {
    return inputs[input].at(value(input), offset, part);
  }

  std::vector<Enclosures> all(Doubt doubt) const {
    std::vector<Enclosures> each;
    for (const Shape& result : results()) each.emplace_back(result, doubt);
    return each;
  }
};

std::vector<Enclosures> enclose_move(const Enclosing& at);
std::vector<Enclosures> enclose_pointwise(const Enclosing& at);
std::vector<Enclosures> enclose_inspection(const Enclosing& at);
std::vector<Enclosures> enclose_map(const Enclosing& at);
std::vector<Enclosures> enclose_fold(const Enclosing& at);
std::vector<Enclosures> enclose_contraction(const Enclosing& at);
std::vector<Enclosures> enclose_normwise(const Enclosing& at);
std::vector<Enclosures> enclose_composite(const Enclosing& at);
std::vector<Enclosures> enclose_selection(const Enclosing& at);

// One part of one element of a pointwise op. `values` are the canonical operands.
Enclosure enclose_element(const AnyOp& op, const PointwiseStep& step,
                          const std::array<Scalar, 3>& values);

// A hook for an op of one float operand whose result never falls as that rises.
Enclosure enclose_rising(const AnyOp& op, const PointwiseStep& step);

// For the hook of a conversion, and for a fold that works in a wider type.
Enclosure converted(const Enclosure& x, DType dtype, const Rounding& rounding);

}  // namespace optruth::legal
