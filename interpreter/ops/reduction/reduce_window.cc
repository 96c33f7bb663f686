#include <optional>

#include "interpreter/eval/accumulator.h"
#include "interpreter/eval/cost.h"
#include "interpreter/eval/implementation.h"
#include "interpreter/explain/narration.h"
#include "interpreter/formats/hlo/value_forms.h"
#include "interpreter/tensor/lines.h"
#include "spec/types/dims.h"
#include "spec/types/limits.h"

namespace optruth::reduce_window_op {
namespace {

// Padding makes a window of any size possible on a small operand.
void check_work(const ReduceWindow& op, const Shape& result, const Limits& limits) {
  auto folds = static_cast<double>(result.elements());
  for (const std::int64_t size : op.window_dimensions) folds *= static_cast<double>(size);
  if (folds > kFoldsPerStep * static_cast<double>(limits.steps)) {
    fail(ErrorKind::limit,
         "reduce_window: its windows hold {:.0f} elements, past {} times the step limit of {} "
         "(--max-steps)",
         folds, kFoldsPerStep, limits.steps);
  }
}

// The operand's elements in a row, and then the init.
Tensor with_init(const Tensor& operand, const Tensor& init) {
  Tensor both({operand.dtype(), {operand.elements() + 1}}, init.at(0));
  std::ranges::copy(operand.bytes(), both.mutable_bytes().begin());
  return both;
}

// Empty for padding, or a hole of the base dilation.
std::optional<std::int64_t> operand_offset(const ReduceWindow& op, const Dims& operand_dims,
                                           const Dims& result_index, const Dims& window_index) {
  std::int64_t offset = 0;
  for (std::size_t axis = 0; axis < operand_dims.size(); ++axis) {
    const std::int64_t dilated_index = result_index[axis] * op.window_strides[axis] +
                                       window_index[axis] * op.window_dilations[axis] -
                                       std::get<PaddingPairs>(op.padding)[axis][0];
    const std::int64_t index = dilated_index / op.base_dilations[axis];
    if (dilated_index < 0 || dilated_index % op.base_dilations[axis] != 0 ||
        index >= operand_dims[axis]) {
      return std::nullopt;
    }
    offset = offset * operand_dims[axis] + index;
  }
  return offset;
}

// Calls visit(offset) for each term of a window, with no offset where the term is the init.
template <class Visit>
void for_each_term(const ReduceWindow& op, const Dims& operand_dims, const Dims& result_index,
                   Semantics semantics, const Visit& visit) {
  for_each_index(op.window_dimensions, [&](const Dims& window_index) {
    const std::optional source = operand_offset(op, operand_dims, result_index, window_index);
    // XLA skips padding and holes; in StableHLO they hold the init.
    if (source || semantics == Semantics::stablehlo) visit(source);
  });
}

// The axis along which each window is all that comes before an element, and that element.
class RunningAxis {
 public:
  static std::optional<RunningAxis> of(const ReduceWindow& op, const Dims& extents) {
    std::optional<RunningAxis> found;
    for (std::int64_t axis = 0; axis < std::ssize(extents); ++axis) {
      const std::int64_t size = op.window_dimensions[axis];
      const auto& [low, high] = std::get<PaddingPairs>(op.padding)[axis];
      if (op.window_strides[axis] != 1 || op.window_dilations[axis] != 1 ||
          op.base_dilations[axis] != 1 || low != size - 1 || high != 0)
        return std::nullopt;
      if (size == 1) continue;
      if (found || size != extents[axis]) return std::nullopt;
      found = RunningAxis(size, stride_of(extents, axis));
    }
    return found;
  }

  std::optional<std::int64_t> before(std::int64_t offset) const {
    return offset / stride_ % extent_ == 0 ? std::nullopt : std::optional(offset - stride_);
  }

 private:
  RunningAxis(std::int64_t extent, std::int64_t stride) : extent_(extent), stride_(stride) {}

  std::int64_t extent_;
  std::int64_t stride_;
};

// Whether a window that starts with padding gives what it would without.
bool padding_is_idle(const ReduceWindow& op, const Invocation& call) {
  if (call.semantics == Semantics::xla) return true;
  Tensors inits;
  for (std::size_t i = 0; i < call.results.size(); ++i)
    inits.push_back(converted(call.inputs[call.results.size() + i], call.results[i].dtype()));
  Accumulator twice(op.combiner, call, inits, inits);
  twice.fold(0, 0);
  return twice.take() == inits;
}

Tensors evaluate(const ReduceWindow& op, Invocation& call) {
  check_work(op, call.results[0], call.limits);
  const std::size_t count = call.results.size();
  const Tensor& operand = call.inputs[0];
  Tensors sources;
  for (std::size_t i = 0; i < count; ++i) {
    sources.push_back(with_init(call.inputs[i], call.inputs[count + i]));
  }
  Accumulator results(op.combiner, call, filled_with_inits(call), sources);
  // The same folds as below, in linear time: each window goes on from the one before.
  if (const auto running = RunningAxis::of(op, operand.dims());
      running && padding_is_idle(op, call)) {
    for (std::int64_t offset = 0; offset < operand.elements(); ++offset) {
      if (const std::optional before = running->before(offset)) results.copy(offset, *before);
      results.fold(offset, offset);
    }
    return results.take();
  }
  std::int64_t target = 0;
  for_each_index(call.results[0].dims(), [&](const Dims& result_index) {
    for_each_term(op, operand.dims(), result_index, call.semantics,
                  [&](std::optional<std::int64_t> source) {
                    results.fold(target, source.value_or(operand.elements()));
                  });
    ++target;
  });
  return results.take();
}

class WindowTerms final : public FoldTerms {
 public:
  WindowTerms(ReduceWindow op, const Invocation& call)
      : FoldTerms(/*init_repeats=*/true),
        op_(std::move(op)),
        operand_(call.inputs[0].dims()),
        result_(call.results[0].dims()),
        semantics_(call.semantics),
        running_(RunningAxis::of(op_, operand_)) {}

  TermOffsets of(std::int64_t element) const override {
    Dims offsets;
    for_each_term(op_, operand_, index_of(element, result_), semantics_,
                  [&](std::optional<std::int64_t> offset) {
                    offsets.push_back(offset.value_or(TermOffsets::kInit));
                  });
    return TermOffsets(std::move(offsets));
  }

  bool is_running() const override { return running_.has_value(); }
  std::optional<std::int64_t> before(std::int64_t element) const override {
    return running_ ? running_->before(element) : std::nullopt;
  }

 private:
  ReduceWindow op_;
  Dims operand_;
  Dims result_;
  Semantics semantics_;
  std::optional<RunningAxis> running_;
};

std::unique_ptr<FoldTerms> terms(const ReduceWindow& op, const Invocation& call) {
  return std::make_unique<WindowTerms>(op, call);
}

double visits(const ReduceWindow& op, const Tensors& inputs, InputShapes results) {
  return visits_by_windows(op.window_dimensions, results[0].elements(), inputs[0].elements()) *
         static_cast<double>(results.size());
}

void explain(const ReduceWindow& op, Narration& story) {
  const TermOffsets elements = story.terms();
  story.tell_first_term("reduce_window.fold");
  story.tell_terms(elements, {"reduce_window.fold", "reduce_window.padding-holds-init"});
  if (elements.size() < count_elements(op.window_dimensions))
    story.say("the rest of its window is padding or holes", "reduce_window.padding-is-skipped");
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .fold = {typed<terms>},
          .visits = typed<visits>,
          .explain = typed<explain>,
          .hlo = {{hlo::window_spelling({"window_dimensions", "window_strides", "base_dilations",
                                         "window_dilations", "padding"})}}};
}

}  // namespace optruth::reduce_window_op
