#include "interpreter/eval/invocation.h"
#include "interpreter/numeric/arithmetic.h"
#include "spec/ops/constraints.h"

namespace optruth {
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

}  // namespace

template <>
Tensors evaluate(const Sort& op, Invocation& call) {
  const Tensors& operands = call.inputs;
  Tensors results = operands;
  const Dims& dims = operands[0].dims();
  if (is_empty(dims)) return results;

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

  Dims lines = dims;
  lines[op.dimension] = 1;
  const std::int64_t stride = count_elements({dims.begin() + op.dimension + 1, dims.end()});
  Dims order(dims[op.dimension]);
  for_each_index(lines, [&](const Dims& line) {
    const std::int64_t first = offset_of(line, dims);
    for (std::int64_t k = 0; k < std::ssize(order); ++k) order[k] = first + k * stride;
    merge_sort(order, precedes);
    for (std::int64_t k = 0; call.log != nullptr && k < std::ssize(order); ++k) {
      call.log->links.push_back({first + k * stride, order[k]});
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      for (std::int64_t k = 0; k < std::ssize(order); ++k) {
        results[i].set(first + k * stride, operands[i].at(order[k]));
      }
    }
  });
  return results;
}

}  // namespace optruth
