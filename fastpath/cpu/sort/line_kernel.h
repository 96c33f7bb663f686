// What sort and top_k share: they work a line at a time, on keys.
#pragma once

#include <bit>

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/sort/keys.h"
#include "fastpath/cpu/sort/quicksort.h"

namespace optruth::cpu {

// The lines of one tensor along an axis. Strides are in bytes.
struct Lines {
  Lines(const Shape& shape, const Dims& strides, std::int64_t axis);

  std::int64_t start(std::int64_t line) const {
    return outer.empty()
               ? line * inner.strides[0]
               : fast::Walk(outer, line / inner.size)[0] + line % inner.size * inner.strides[0];
  }
  bool is_dense() const { return step == width; }

  std::int64_t width;
  std::int64_t step;
  fast::Loops outer;
  fast::Loop inner;
};

// Threads share out the lines, and each has scratch memory for one: on its stack, or else in one of
// a few slices of the workspace.
class LineKernel : public Kernel {
 public:
  // `scratch` and `cost` are in bytes, for one line.
  LineKernel(std::int64_t lines, std::int64_t scratch, std::int64_t cost);

  std::size_t workspace_bytes() const final;
  void run(const Buffers& buffers) const final;

 protected:
  // It may use so many threads by itself.
  virtual void run_line(const Buffers& buffers, std::int64_t line, std::byte* scratch,
                        int parts) const = 0;

 private:
  std::int64_t lines_;
  std::int64_t scratch_;
  std::int64_t cost_;
};

// Turns `count` keys into their positions in stable sorted order, which it writes to `order`.
template <class Key>
void order_keys(const KeyLoops<Key>& loops, const SortLoops<std::int64_t>& sort, const Key* keys,
                KeyRange<std::int64_t> order, int parts) {
  const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(order.count)));
  const std::int64_t mask = (std::int64_t{1} << bits) - 1;
  const int dropped = loops.pack(keys, order.count, bits, order.keys);
  parallel_sort(sort, order, parts);
  // Keys that tie in their leading bits are sorted again, by their differences.
  for (std::int64_t first = 0, end = 1; dropped > 0 && first < order.count; first = end++) {
    while (end < order.count && (order.keys[end] ^ order.keys[first]) >> bits == 0) ++end;
    if (end - first == 1) continue;
    const std::int64_t one = keys[order.keys[first] & mask];
    for (std::int64_t& packed : std::span(order.keys + first, order.keys + end))
      packed = (keys[packed & mask] - one) << bits | (packed & mask);
    sort.sort({order.keys + first, order.spare, end - first});
  }
  for (std::int64_t i = 0; i < order.count; ++i) order.keys[i] &= mask;
}

// Element i of the line at `to` becomes element order[i] of the one at `from`.
void permute(std::byte* to, const Lines& to_lines, const std::byte* from, const Lines& from_lines,
             std::span<const std::int64_t> order);

}  // namespace optruth::cpu
