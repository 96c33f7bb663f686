#include "interpreter/eval/accumulator.h"
#include "interpreter/eval/implementation.h"
#include "interpreter/eval/placements.h"
#include "interpreter/eval/start_indices.h"
#include "interpreter/explain/narration.h"
#include "interpreter/numeric/index_arithmetic.h"

namespace optruth::scatter_op {
namespace {

// Calls visit(result offset, update offset) for each update that applies, in order.
template <class Visit>
void for_each_update(const Scatter& op, const Invocation& call, const Visit& visit) {
  const Dims& operand_dims = call.results[0].dims();
  const std::int64_t rank = std::ssize(operand_dims);
  const Tensor& indices = call.inputs[call.inputs.size() / 2];
  const Dims& update_dims = call.inputs.back().dims();
  if (is_empty(update_dims)) return;

  // update_window_dims[i] runs along window_axes[i] of the operand. Elsewhere a window has size 1.
  const Dims window_axes =
      other_axes(rank, joined(op.inserted_window_dims, op.input_batching_dims));
  Dims window_sizes(rank, 1);
  for (std::size_t i = 0; i < window_axes.size(); ++i) {
    window_sizes[window_axes[i]] = update_dims[op.update_window_dims[i]];
  }
  const Dims update_scatter_dims = other_axes(std::ssize(update_dims), op.update_window_dims);

  StartIndices starts(index_map_of(op), indices, rank);
  std::vector<Overlap> inside(rank);
  Dims inside_sizes(rank);
  Dims step(rank);
  Dims result_index(rank);
  Dims update_index(update_dims.size());
  for_each_index(take(update_dims, update_scatter_dims), [&](const Dims& update_scatter_index) {
    const std::vector<Scalar>& full_start_index = starts.at(update_scatter_index);
    for (std::int64_t axis = 0; axis < rank; ++axis) {
      inside[axis] = overlap(full_start_index[axis], window_sizes[axis], operand_dims[axis]);
      inside_sizes[axis] = inside[axis].count;
      // scatter.window-out-of-range: XLA skips all of such a window, StableHLO the part outside.
      const std::int64_t needed = call.semantics == Semantics::xla ? window_sizes[axis] : 1;
      if (inside_sizes[axis] < needed) return;
    }
    for (std::size_t i = 0; i < update_scatter_dims.size(); ++i) {
      update_index[update_scatter_dims[i]] = update_scatter_index[i];
    }
    do {
      for (std::int64_t axis = 0; axis < rank; ++axis) {
        result_index[axis] = inside[axis].position + step[axis];
      }
      for (std::size_t i = 0; i < window_axes.size(); ++i) {
        const std::int64_t axis = window_axes[i];
        update_index[op.update_window_dims[i]] = inside[axis].window_offset + step[axis];
      }
      visit(offset_of(result_index, operand_dims), offset_of(update_index, update_dims));
    } while (advance(step, inside_sizes));
  });
}

Tensors evaluate(const Scatter& op, Invocation& call) {
  const auto count = std::ssize(call.results);
  Accumulator results(op.combiner, call,
                      Tensors(std::make_move_iterator(call.inputs.begin()),
                              std::make_move_iterator(call.inputs.begin() + count)),
                      std::span(call.inputs).last(count));
  for_each_update(op, call,
                  [&](std::int64_t target, std::int64_t update) { results.fold(target, update); });
  return results.take();
}

std::unique_ptr<FoldTerms> terms(const Scatter& op, const Invocation& call) {
  return std::make_unique<ScatteredTerms>(
      call.results[0].elements(),
      [&](const ScatteredTerms::Visit& visit) { for_each_update(op, call, visit); },
      /*init_repeats=*/false);
}

void tell_skipped_windows(Narration& story) {
  const Placements placed = *placements_of(story.step().op, story.inputs());
  const Dims& index = story.index();
  const bool skips_whole = story.step().call.semantics == Semantics::xla;
  std::array<std::vector<std::string>, 2> lines;  // Those that cover the element come first.
  placed.for_each([&](const Dims& position, const std::vector<Scalar>& start) {
    if (placed.fits(start)) return;
    bool covers = true;
    for (std::size_t axis = 0; axis < start.size(); ++axis) {
      const Overlap inside = overlap(start[axis], placed.sizes[axis], placed.operand[axis]);
      covers &= inside.position <= index[axis] && index[axis] < inside.position + inside.count;
    }
    const std::string_view fate =
        skips_whole ? (covers ? "covers this element, but is skipped whole" : "is skipped")
                    : "has its part outside skipped";
    lines[covers ? 0 : 1].push_back(
        fmt::format("the window of position {}, of extents {} in {}, starts at {}: it {}", position,
                    placed.sizes, placed.operand, start_text(start), fate));
  });
  lines[0].insert(lines[0].end(), lines[1].begin(), lines[1].end());
  const std::size_t listed = std::min(lines[0].size(), Narration::kMostListed);
  for (const std::string& line : std::span(lines[0]).first(listed))
    story.say(line, skips_whole ? "scatter.window-out-of-range" : "scatter.element-out-of-range");
  if (lines[0].size() > listed)
    story.say(fmt::format("and {} more windows are out of range", lines[0].size() - listed));
}

void explain(const Scatter& op, Narration& story) {
  const TermOffsets updates = story.terms();
  const auto window_of = [&](const Dims& index) {
    return fmt::format("of the window of position {}",
                       take(index, other_axes(std::ssize(index), op.update_window_dims)));
  };
  story.tell_first_term(updates.size() == 0 ? "scatter.untouched" : "scatter.combine");
  story.tell_terms(updates, {.rule = "scatter.combine", .remark = window_of});
  if (updates.size() > 1)
    story.say(fmt::format("these {} apply in row-major order", updates.size()), "scatter.order");
  tell_skipped_windows(story);
  if (updates.size() == 0) story.follow({story.result(), story.offset()});
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .fold = {typed<terms>},
          .explain = typed<explain>,
          .mlir = {.dimension_numbers = "scatter_dimension_numbers"}};
}

}  // namespace optruth::scatter_op
