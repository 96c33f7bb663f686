// A first pass deals a line's keys into a few more groups than k, and keeps the best of each. The
// k-th best of those is a limit that few keys reach, whatever their order. A second pass collects
// the keys that do, and only they are sorted.
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/sort/line_kernel.h"
#include "spec/types/errors.h"

namespace optruth::cpu {
namespace {

template <class Key>
class TopKernel final : public LineKernel {
 public:
  TopKernel(const TopK& op, const Problem& problem, std::int64_t length)
      : LineKernel(problem.inputs[0].elements() / length,
                   length * (2 * sizeof(std::int64_t) + sizeof(Key) + sizeof(std::int32_t)),
                   (2 * length + 16 * op.k) * sizeof(Key) + 16 * kCacheLine),
        length_(length),
        k_(op.k),
        groups_(std::max<std::int64_t>(std::bit_ceil<std::uint64_t>(2 * op.k), kFewestGroups)),
        input_(problem.inputs[0], problem.strides_of(0), problem.inputs[0].rank() - 1),
        values_({problem.inputs[0].dtype(), {op.k}}, {1}, 0),
        form_(problem.inputs[0].dtype(), op.largest, KeyForm::Floats::total_order),
        keys_(key_loops<Key>(problem.inputs[0].dtype())) {}

  std::string_view name() const override { return "top_k"; }

 private:
  static constexpr std::int64_t kFewestGroups = 16;

  void run_line(const Buffers& buffers, std::int64_t line, std::byte* scratch,
                int parts) const override {
    auto* const words = reinterpret_cast<std::int64_t*>(scratch);
    const std::byte* const elements = buffers.input(0) + input_.start(line);
    if (!picks_one_by_one(elements, words)) pick_by_sorting(elements, words, parts);
    std::copy_n(words, k_, reinterpret_cast<std::int32_t*>(buffers.output(1)) + line * k_);
    permute(buffers.output(0) + line * k_ * input_.width, values_, elements, input_,
            {words, words + k_});
  }

  // A few passes over a short line cost less than anything that is cleverer.
  bool picks_one_by_one(const std::byte* elements, std::int64_t* places) const {
    if (k_ > 8 || k_ * length_ > 2 * kBlock || !input_.is_dense()) return false;
    alignas(kCacheLine) std::array<Key, 2 * kBlock + KeyLoops<Key>::kPadding> keys;
    keys_.make(form_, elements, length_, keys.data());
    return keys_.take_least(keys.data(), length_, k_, places);
  }

  // The places come first in `words`, which is the line's scratch memory.
  void pick_by_sorting(const std::byte* elements, std::int64_t* words, int parts) const {
    Key* const keys = reinterpret_cast<Key*>(words + 2 * length_);
    auto* const positions = reinterpret_cast<std::int32_t*>(keys + length_);
    const bool filters = length_ > 2 * groups_;
    std::int64_t count = length_;
    if (filters) {
      count = collect(elements, find_limit(elements, keys), keys, positions);
    } else {
      for_each_key_block(elements, [&](Range block, const Key* made) {
        std::copy_n(made, block.size(), keys + block.begin);
      });
    }
    order_keys(keys_, sort_packed_, keys, {words, words + count, count}, parts);
    for (std::int64_t i = 0; filters && i < k_; ++i) words[i] = positions[words[i]];
  }

  template <class Visit>
  void for_each_key_block(const std::byte* elements, const Visit& visit) const {
    alignas(kCacheLine) std::array<Key, kBlock> keys;
    alignas(kCacheLine) std::array<std::byte, sizeof(keys)> dense;
    for_each_block({0, length_}, kBlock, [&](Range block) {
      const std::byte* from = elements + block.begin * input_.step;
      if (!input_.is_dense())
        copy_rows({dense.data(), input_.width, std::exchange(from, dense.data()), input_.step,
                   input_.width, block.size()});
      keys_.make(form_, from, block.size(), keys.data());
      visit(block, keys.data());
    });
  }

  // `room` holds twice the groups, and as many keys as the line.
  Key find_limit(const std::byte* elements, Key* room) const {
    // Whole blocks are lowered first, and then folded in halves.
    std::int64_t width =
        std::max<std::int64_t>(groups_, std::bit_floor<std::uint64_t>(std::min(length_, kBlock)));
    std::fill_n(room, width, std::numeric_limits<Key>::max());
    for_each_key_block(elements, [&](Range block, const Key* keys) {
      for_each_block(block, width, [&](Range part) {
        keys_.lower(room + (part.begin & (width - 1)), keys + (part.begin - block.begin),
                    part.size());
      });
    });
    for (; width > groups_; width /= 2) keys_.lower(room, room + width / 2, width / 2);
    sort_keys_.sort({room, room + groups_, groups_});
    return room[k_ - 1];
  }

  std::int64_t collect(const std::byte* elements, Key limit, Key* keys,
                       std::int32_t* positions) const {
    std::int64_t count = 0;
    std::array<std::uint16_t, kBlock> places;
    for_each_key_block(elements, [&](Range block, const Key* made) {
      // Once there are k, a later key that only ties with the limit is not among the best.
      if (count >= k_ && limit == std::numeric_limits<Key>::min()) return;
      const std::int64_t found =
          keys_.find(made, block.size(), count >= k_ ? limit - 1 : limit, places.data());
      for (std::int64_t i = 0; i < found; ++i, ++count) {
        keys[count] = made[places[i]];
        positions[count] = static_cast<std::int32_t>(block.begin + places[i]);
      }
    });
    return count;
  }

  std::int64_t length_;
  std::int64_t k_;
  std::int64_t groups_;
  Lines input_;
  Lines values_;
  KeyForm form_;
  KeyLoops<Key> keys_;
  SortLoops<Key> sort_keys_ = sort_loops<Key>();
  SortLoops<std::int64_t> sort_packed_ = sort_loops<std::int64_t>();
};

}  // namespace

KernelPointer make_kernel(const TopK& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  const std::int64_t length = operand.dims().back();
  if (length > INT32_MAX)
    fail(ErrorKind::unsupported, "top_k: a line of {} elements has positions that s32 cannot hold",
         length);
  if (byte_width(operand.dtype()) < 8)
    return std::make_unique<TopKernel<std::int32_t>>(op, problem, length);
  return std::make_unique<TopKernel<std::int64_t>>(op, problem, length);
}

}  // namespace optruth::cpu
