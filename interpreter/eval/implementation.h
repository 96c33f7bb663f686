// What an op's file in interpreter/ops defines. Its class decides which hooks it must have.
#pragma once

#include <array>
#include <memory>

#include <complex>
#include "interpreter/eval/contraction.h"
#include "interpreter/eval/fold_terms.h"
#include "interpreter/eval/invocation.h"
#include "interpreter/formats/spelling.h"

namespace optruth {

struct Freedoms;
class Narration;
struct ProductTypes;
struct Program;
struct Ruling;
namespace legal {
struct LegalResults;
struct Enclosure;
struct PointwiseStep;
struct Problem;
}  // namespace legal

using PointwiseOperands = std::array<Scalar, 3>;

// For an op whose result at an index depends only on its inputs at that index.
struct PointwiseHooks {
  Scalar (*element)(const AnyOp& op, const PointwiseOperands& x) = nullptr;
  // What a back end may give in its place.
  legal::LegalResults (*legal_results)(const AnyOp& op, const PointwiseOperands& x,
                                       const Freedoms& freedoms) = nullptr;
  // What it may give for operands that are themselves uncertain. Without this, only a few integers
  // can be tried one by one, and any other uncertainty leaves the result undecided.
  legal::Enclosure (*enclose)(const AnyOp& op, const legal::PointwiseStep& step) = nullptr;
  // Whether it only takes a number apart or puts one together, and so keeps a NaN's bits.
  bool (*moves_parts)(const AnyOp& op) = nullptr;
  // Whether its float result never jumps as an operand changes, but where it divides by zero.
  bool (*is_continuous)(const AnyOp& op) = nullptr;
  // Compilers may regroup a chain of such ops on floats.
  bool is_arithmetic = false;
  // For an op without inputs: the tensor whose elements `element` takes.
  Tensor (*implicit_operand)(const AnyOp& op) = nullptr;
  // A quicker way to what `element` gives for each. It may decline the inputs.
  std::optional<Tensor> (*all_elements)(const AnyOp& op, const Tensors& inputs,
                                        const Shape& result) = nullptr;
  // On f64, a quicker way still, which may miss the last few bits. It may decline too.
  std::optional<Tensor> (*nearly)(const AnyOp& op, const Tensors& inputs) = nullptr;
  // The units in the last place that a back end may miss a float result by. An exact op has none.
  double (*ulps)(const AnyOp& op, DType dtype, const Freedoms& freedoms) = nullptr;
  // Whether it would mean something else on the same numbers in a wider type.
  bool (*reads_type)(const AnyOp& op) = nullptr;
};

struct FoldHooks {
  std::unique_ptr<FoldTerms> (*terms)(const AnyOp& op, const Invocation& call) = nullptr;
  // With keys: the offsets of those among which the term at `index` is placed, in scanning order.
  Dims (*candidates)(const AnyOp& op, const Dims& key_extents, const Dims& index) = nullptr;
};

struct ContractionHooks {
  // The products whose sum is the element at `result_index`.
  std::vector<Factors> (*factors)(const AnyOp& op, const Dims& lhs, const Dims& rhs,
                                  const Dims& result_index) = nullptr;
  // How many there are for each element.
  std::int64_t (*depth)(const AnyOp& op, InputShapes inputs) = nullptr;
  // For a result that has elements, and a depth above 0.
  MatrixForm (*as_matrices)(const AnyOp& op, InputShapes inputs, const Dims& result) = nullptr;
  const ProductTypes& (*types)(const AnyOp& op) = nullptr;
};

// legal/norms/problem.h tells of these.
struct NormHooks {
  // How many of the last axes make one problem.
  std::int64_t (*own_axes)(const AnyOp& op) = nullptr;
  // How far any element of an accurate result may be from the canonical one.
  long double (*reach)(const AnyOp& op, const legal::Problem& problem) = nullptr;
  // On a whole result. `undecided` leaves it to the reach.
  Ruling (*rule)(const AnyOp& op, const legal::Problem& problem,
                 const std::vector<std::complex<long double>>& actual) = nullptr;
  // For an op that leaves some elements to the back end. The index is within one problem.
  bool (*is_specified)(const AnyOp& op, const Dims& index) = nullptr;
};

// Unlike an op with a lowering, a composite stays one instruction, which back ends get as it is.
struct CompositeHooks {
  // Form 0 defines the op. Any others are formulas that a back end may use in its place.
  Program (*form)(const AnyOp& op, InputShapes inputs, int number) = nullptr;
  int forms = 1;
  bool is_arithmetic = false;
};

// The hook `evaluate` of a composite.
Tensors evaluate_composite(const AnyOp& op, Invocation& call);

// For an op that reorders the lines along its axis, all inputs alike.
struct SelectionHooks {
  // For each offset of the results, the offset of the inputs that it takes.
  Dims (*order)(const AnyOp& op, const Invocation& call) = nullptr;
  bool (*keeps_ties_in_order)(const AnyOp& op) = nullptr;
};

struct OpImplementation {
  // A pointwise op needs none.
  Tensors (*evaluate)(const AnyOp& op, Invocation& call) = nullptr;
  PointwiseHooks pointwise{};
  FoldHooks fold{};
  ContractionHooks contraction{};
  NormHooks norm{};
  CompositeHooks composite{};
  SelectionHooks selection{};

  // Whether it tells one NaN from another.
  bool (*reads_nan_bits)(const AnyOp& op) = nullptr;
  // Whether no standard fixes its results.
  bool (*lacks_standard)(const AnyOp& op, Semantics semantics) = nullptr;
  // How often it meets each element, for the step limit. Without this, once for each result.
  double (*visits)(const AnyOp& op, const Tensors& inputs, InputShapes results) = nullptr;

  // For `explain`. A move needs the rule that places its elements, or else the hook; a fold and a
  // selection need the hook. A view keeps each element's offset, so it is passed over.
  std::string_view move_rule{};
  void (*explain)(const AnyOp& op, Narration& story) = nullptr;
  bool is_view = false;
  // Its results are its inputs, so `extract` makes no case of it.
  bool gives_inputs_back = false;

  HloSpelling hlo{};
  MlirSpelling mlir{};
  // For an application that gives its first operand back, and that text cannot say.
  bool (*is_written_as_reshape)(const AnyOp& op) = nullptr;
};

// Without any hook, for an op that is only lowered or is part of a program's structure.
const OpImplementation& implementation_of(const OpDefinition& definition);
inline const OpImplementation& implementation_of(const AnyOp& op) {
  return implementation_of(op.definition());
}

// The value of a hook that an op may leave out.
inline bool holds_for(const AnyOp& op, bool (*hook)(const AnyOp&)) {
  return hook != nullptr && hook(op);
}
inline bool lacks_standard(const AnyOp& op, Semantics semantics) {
  const auto hook = implementation_of(op).lacks_standard;
  return hook != nullptr && hook(op, semantics);
}
inline double ulps_of(const AnyOp& op, DType dtype, const Freedoms& freedoms) {
  const auto hook = implementation_of(op).pointwise.ulps;
  return hook != nullptr ? hook(op, dtype, freedoms) : 0;
}
inline bool reads_nan_bits(const AnyOp& op) {
  return holds_for(op, implementation_of(op).reads_nan_bits);
}

}  // namespace optruth
