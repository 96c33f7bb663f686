#include <cmath>
#include "interpreter/eval/implementation.h"
#include "interpreter/explain/narration.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/tensor/lines.h"

namespace optruth::sort_op {
namespace {

// Spelled out, since the comparator may not be an order at all, and the result must still be fixed.
template <class Precedes>
void merge_sort(Dims& items, const Precedes& precedes) {
  Dims merged(items.size());
  for (std::size_t run = 1; run < items.size(); run *= 2) {
    for (std::size_t begin = 0; begin < items.size(); begin += 2 * run) {
      const std::size_t middle = std::min(begin + run, items.size());
      const std::size_t end = std::min(middle + run, items.size());
      for (std::size_t left = begin, right = middle, out = begin; out < end; ++out) {
        const bool takes_right =
            left == middle || (right < end && precedes(items[right], items[left]));
        merged[out] = items[takes_right ? right++ : left++];
      }
    }
    items.swap(merged);
  }
}

// For each offset of the results, the offset of the operands that it takes.
Dims sorted_order(const Sort& op, const Invocation& call) {
  const Tensors& operands = call.inputs;

  std::vector<Scalar> arguments(2 * operands.size());
  const auto precedes = [&](std::int64_t lhs, std::int64_t rhs) {
    if (!call.predicate) return compare({op.comparator}, operands[0].at(lhs), operands[0].at(rhs));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      arguments[2 * i] = operands[i].at(lhs);
      arguments[2 * i + 1] = operands[i].at(rhs);
    }
    Scalar holds;
    call.predicate(arguments, {&holds, 1});
    return holds.bits != 0;
  };

  Dims order(operands[0].elements());
  for_each_line(operands[0].dims(), op.dimension, [&](const Dims& line) {
    Dims sorted = line;
    merge_sort(sorted, precedes);
    for (std::size_t k = 0; k < line.size(); ++k) order[line[k]] = sorted[k];
  });
  return order;
}

Tensors evaluate(const Sort& op, Invocation& call) {
  return reordered(call.inputs, sorted_order(op, call));
}

bool is_stable(const Sort& op) { return op.is_stable; }

double visits(const AnyOp& /*op*/, const Tensors& inputs, InputShapes results) {
  return static_cast<double>(results.size()) +
         std::log2(1 + static_cast<double>(inputs[0].elements()));
}

void explain(const Sort& op, Narration& story) {
  story.tell_taken({story.result(), sorted_order(op, story.step().call)[story.offset()]},
                   "sort.merge");
  if (story.step().predicate != nullptr) return;
  const Tensor& keys = story.results()[0];
  for (const std::int64_t side : {-1, 1}) {
    Dims beside = story.index();
    beside[op.dimension] += side;
    if (beside[op.dimension] < 0 || beside[op.dimension] == keys.dims()[op.dimension]) continue;
    if (compare({Direction::eq}, keys.at(beside), keys.at(story.offset())))
      story.say(fmt::format("its key ties with that at {}", beside), "sort.ties");
  }
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .selection = {typed<sorted_order>, typed<is_stable>},
          .visits = visits,
          .explain = typed<explain>,
          .hlo = {{{"dimensions", {"dimension"}}}}};
}

}  // namespace optruth::sort_op
