// A stable sort by target turns the slices into chains that keep the canonical order. Slices that
// are promised unique or sorted are chains already. Each target is then read and written once.
#include <bit>

#include "fastpath/cuda/folds.h"
#include "fastpath/cuda/scatter/chain_folds.h"

namespace optruth::cuda {
namespace {

// A slice that is out of range gets the key after the last, unless that would cost the sort a pass,
// as it does with 256 keys. Such slices are then dealt out to all the chains, which pass over them.
bool mixes_skipped_slices(const Slices& slices) {
  const auto keys = static_cast<std::uint64_t>(slices.keys());
  return !slices.are_grouped() && keys > 1 && std::has_single_bit(keys) &&
         std::countr_zero(keys) % kBitsPerSortPass == 0;
}

struct WriteKeys {
  Keyed list;
  const std::byte* indices;
  std::int64_t first;
  std::int64_t keys;
  bool mixes_skipped;
  Spread key_of_target;
  Locator locator;

  __device__ void operator()(std::int64_t position) const {
    const std::int64_t target = locator.target(indices, first + position);
    if (target >= 0) return list.set(position, key_of_target(target), position);
    list.set(position, mixes_skipped ? position & (keys - 1) : keys, kSkippedSlice);
  }
};

template <int kCount, class Fold>
void fold_chains(const Queue& queue, const Fold& fold, const Chains& chains) {
  using Long = FoldLongChains<Fold, kCount>;
  const Units units = chains.operand.bytes.units(chains.count, sizeof(typename Long::Values));
  if (chains.long_capacity > 0) queue.fill(chains.long_count, 0, sizeof(unsigned));
  launch_each(queue, units.count(), FoldShortChains<Fold, kCount>{fold, units, chains});

  const std::int64_t packs = units.count() / chains.count;
  const int strip_packs = std::bit_ceil<unsigned>(least(packs, Long::kWidestStrip));
  const std::int64_t strips = divide_up(packs, strip_packs);
  // More blocks than fit at once, so that the hardware evens out the chains' lengths.
  launch(queue, least(chains.long_capacity * strips, 4 * kResidentBlocks * queue.multiprocessors),
         Long{fold, strip_packs, Divisor(strips), chains});
}

class ChainsKernel final : public Strategy {
 public:
  ChainsKernel(const Slices& slices, Combiner combiner, const Problem& problem)
      : Strategy(slices, problem),
        combiner_(combiner),
        are_unique_(slices.are_unique()),
        sorts_(!slices.are_grouped()),
        keys_(slices.keys()),
        mixes_skipped_(mixes_skipped_slices(slices)),
        key_bits_(std::bit_width(static_cast<std::uint64_t>(mixes_skipped_ ? keys_ - 1 : keys_))),
        key_of_target_(slices.key_of_target()),
        target_of_key_(slices.target_of_key()) {
    const int batch = static_cast<int>(least(count_, kBatch));
    for (List& list : std::span(lists_).first(sorts_ ? 2 : 1))
      list = {reserve(batch * Keyed::key_bytes(key_bits_)), reserve(batch * sizeof(std::uint32_t))};
    long_capacity_ = are_unique_ ? 0 : batch / (kLongChain + 1);
    long_count_ = reserve(sizeof(unsigned));
    long_chains_ = reserve(long_capacity_ * sizeof(LongChain));
    if (!sorts_) return;
    const int last_batch = static_cast<int>((count_ - 1) % kBatch + 1);
    sort_bytes_ = sort_space_bytes(batch, key_bits_);
    if (last_batch != batch)
      sort_bytes_ = std::max(sort_bytes_, sort_space_bytes(last_batch, key_bits_));
    sort_space_ = reserve(sort_bytes_);
  }

  std::string_view name() const override {
    if (are_unique_) return "scatter/unique";
    return sorts_ ? "scatter/sorted_chains" : "scatter/chains";
  }

  void run(const Buffers& buffers) const override {
    for_each_batch([&](fast::Range batch) {
      const Keyed list = make_chains(buffers, batch);
      for_each_operand(buffers, [&](const Operand& operand, DType dtype) {
        fold(buffers.queue, dtype,
             {list, static_cast<int>(batch.size()), batch.begin, keys_,
              buffers.scratch<LongChain>(long_chains_), buffers.scratch<unsigned>(long_count_),
              long_capacity_, target_of_key_, operand});
      });
    });
  }

 private:
  // Offsets in the workspace.
  struct List {
    std::size_t keys;
    std::size_t positions;
  };

  Keyed make_chains(const Buffers& buffers, fast::Range batch) const {
    const auto keyed = [&](const List& list) {
      return Keyed{buffers.scratch<void>(list.keys), buffers.scratch<std::uint32_t>(list.positions),
                   key_bits_};
    };
    const Keyed list = keyed(lists_[0]);
    launch_each(buffers.queue, batch.size(),
                WriteKeys{list, indices(buffers), batch.begin, keys_, mixes_skipped_,
                          key_of_target_, locator_});
    if (!sorts_) return list;
    return sort_by_key(list, keyed(lists_[1]), static_cast<int>(batch.size()),
                       {buffers.scratch<std::byte>(sort_space_), sort_bytes_},
                       buffers.queue.stream);
  }

  void fold(const Queue& queue, DType dtype, const Chains& chains) const {
    fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
      with_pack<Element>(chains.operand.grain().bytes() == kPackBytes, [&](auto count) {
        if constexpr (kIsHot<Element>) {
          if (combiner_ == Combiner::add)
            return fold_chains<count()>(queue, Summing<Element>(), chains);
        }
        fold_chains<count()>(queue, Combining<Element>(dtype, combiner_), chains);
      });
    });
  }

  Combiner combiner_;
  bool are_unique_;
  bool sorts_;
  std::int64_t keys_;
  bool mixes_skipped_;
  int key_bits_;
  Spread key_of_target_;
  Spread target_of_key_;
  std::array<List, 2> lists_{};
  unsigned long_capacity_;
  std::size_t long_count_;
  std::size_t long_chains_;
  std::size_t sort_bytes_ = 0;
  std::size_t sort_space_ = 0;
};

}  // namespace

KernelPointer make_chains_kernel(const Slices& slices, Combiner combiner, const Problem& problem) {
  return std::make_unique<ChainsKernel>(slices, combiner, problem);
}

}  // namespace optruth::cuda
