#include <array>

#include "interpreter/eval/accumulator.h"

#include "interpreter/eval/cost.h"
#include "interpreter/eval/implementation.h"
#include "interpreter/explain/narration.h"
#include "interpreter/formats/hlo/value_forms.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/types/dims.h"

namespace optruth::select_and_scatter_op {
namespace {

// The offsets of the operand's elements in a window, in scanning order. Padding is never picked, so
// only the part of the window inside the operand is scanned.
Dims window_offsets(const SelectAndScatter& op, const Dims& operand, const Dims& source_index) {
  Dims first;
  Dims sizes;
  for (std::size_t axis = 0; axis < operand.size(); ++axis) {
    const std::int64_t start =
        source_index[axis] * op.window_strides[axis] - std::get<PaddingPairs>(op.padding)[axis][0];
    const Overlap inside =
        overlap(from_bits(DType::s64, start), op.window_dimensions[axis], operand[axis]);
    first.push_back(inside.position);
    sizes.push_back(inside.count);
  }
  Dims offsets;
  const std::int64_t origin = is_empty(sizes) ? 0 : offset_of(first, operand);
  for_each_index(sizes,
                 [&](const Dims& step) { offsets.push_back(origin + offset_of(step, operand)); });
  return offsets;
}

// Calls visit(operand offset, source offset) for each window that has an element to pick.
void for_each_pick(const SelectAndScatter& op, const Invocation& call,
                   const ScatteredTerms::Visit& visit) {
  const Tensor& operand = call.inputs[0];
  const Tensor& source = call.inputs[1];
  const auto select = [&](const Scalar& pick, const Scalar& candidate) {
    if (!call.predicate) return compare({op.select}, pick, candidate);
    Scalar keeps;
    call.predicate(std::array{pick, candidate}, {&keeps, 1});
    return keeps.bits != 0;
  };
  for_each_index(source.dims(), [&](const Dims& source_index) {
    const Dims window = window_offsets(op, operand.dims(), source_index);
    if (window.empty()) return;
    std::int64_t pick = window.front();
    for (const std::int64_t candidate : std::span(window).subspan(1)) {
      if (!select(operand.at(pick), operand.at(candidate))) pick = candidate;
    }
    visit(pick, offset_of(source_index, source.dims()));
  });
}

Tensors evaluate(const SelectAndScatter& op, Invocation& call) {
  const Scalar init = call.inputs[2].at(0);
  Accumulator result(op.combiner, call, {Tensor(call.inputs[0].shape(), init)},
                     {&call.inputs[1], 1});
  for_each_pick(op, call,
                [&](std::int64_t pick, std::int64_t source) { result.fold(pick, source); });
  return result.take();
}

std::unique_ptr<FoldTerms> terms(const SelectAndScatter& op, const Invocation& call) {
  std::vector<std::pair<std::int64_t, std::int64_t>> picks;
  for_each_pick(op, call,
                [&](std::int64_t pick, std::int64_t source) { picks.emplace_back(pick, source); });
  const auto walk = [&](const ScatteredTerms::Visit& visit) {
    for (const auto& [pick, source] : picks) visit(pick, source);
  };
  // StableHLO defines each element as a reduce.
  return std::make_unique<ScatteredTerms>(call.results[0].elements(), walk,
                                          call.semantics == Semantics::stablehlo);
}

double visits(const SelectAndScatter& op, const Tensors& inputs, InputShapes /*results*/) {
  return visits_by_windows(op.window_dimensions, inputs[1].elements(), inputs[0].elements());
}

void tell_window(Narration& story, const Dims& window, const Dims& elements, std::int64_t pick) {
  const Tensor& operand = story.inputs()[0];
  const Scalar own = operand.at(story.offset());
  const auto any = [&](const auto& holds) {
    return story.step().predicate == nullptr && std::ranges::any_of(elements, holds);
  };
  const bool has_nan = any([&](std::int64_t k) { return is_nan(operand.at(k)); });
  const bool wins = pick == story.offset();
  const bool ties = any([&](std::int64_t k) {
    return k != story.offset() && (wins || k == pick) &&
           compare({Direction::eq}, operand.at(k), own);
  });
  const std::string fate =
      wins ? (ties ? "wins a tie" : "is picked")
           : fmt::format("loses {}to {}", ties ? "a tie " : "", story.quote({0, pick}));
  story.say(fmt::format("in window {}, the operand's {} {}", window, to_string(own), fate),
            has_nan ? "select_and_scatter.nan"
            : ties  ? "select_and_scatter.ties"
                    : "select_and_scatter.pick");
}

void explain(const SelectAndScatter& op, Narration& story) {
  story.tell_first_term("select_and_scatter.init");
  story.tell_terms(story.terms(), {.rule = "select_and_scatter.combine", .remark = [](const Dims&) {
                                     return "whose window picks this element";
                                   }});
  std::size_t holding = 0;
  for_each_pick(op, story.step().call, [&](std::int64_t pick, std::int64_t source) {
    const Dims window = index_of(source, story.inputs()[1].dims());
    const Dims elements = window_offsets(op, story.inputs()[0].dims(), window);
    if (contains(elements, story.offset()) && ++holding <= Narration::kMostListed)
      tell_window(story, window, elements, pick);
  });
  if (holding == 0) story.say("no window holds this element", "select_and_scatter.windows");
  if (holding > Narration::kMostListed)
    story.say(fmt::format("and {} more windows hold it", holding - Narration::kMostListed));
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .fold = {typed<terms>, typed<window_offsets>},
          .visits = typed<visits>,
          .explain = typed<explain>,
          .hlo = {{{"select", {"select"}},
                   {"scatter", {"combiner"}},
                   hlo::window_spelling({"window_dimensions", "window_strides", "padding"})}}};
}

}  // namespace optruth::select_and_scatter_op
