// A thread applies each update with an atomic. That gives the canonical bits where order cannot
// matter: integer sums, extrema and the bitwise combiners. Float sums come here under Order::any
// alone. On a small, crowded table each block first gathers partial results in shared memory.
#include <limits>

#include "fastpath/cuda/scatter/atomic_ops.h"
#include "fastpath/cuda/scatter/strategy.h"

namespace optruth::cuda {
namespace {

// The updates of one operand. A subtraction is the sum of their negations.
template <class Element, int kCount, class Route>
struct Updates {
  using Stored = typename Element::Stored;
  using Values = Pack<Stored, kCount>;

  Combiner combiner;
  bool negates;
  const std::byte* updates;
  std::byte* out;
  std::int64_t out_bytes;
  Route route;

  // Calls apply(offset in the operand, pack) for this thread's share.
  template <class Apply>
  __device__ void for_each(const Apply& apply) const {
    route.template for_each<InWords<Values>>(
        updates,
        [&](std::int64_t offset, InWords<Values> words) { apply(offset, signed_values(words)); });
  }

  __device__ Values signed_values(InWords<Values> words) const {
    if constexpr (kCount > 1) {
      const std::uint32_t signs = sizeof(Stored) == 2 ? 0x8000'8000 : 0x8000'0000;
#pragma unroll
      for (std::uint32_t& word : words.at) word ^= negates ? signs : 0;
      return std::bit_cast<Values>(words);
    } else {
      using Bits = AtomicBits<sizeof(Stored)>;
      const auto bits = std::bit_cast<Bits>(words);
      constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
      const Bits negated = std::is_integral_v<fast::ValueOf<Element>> ? 0 - bits : bits ^ kSign;
      return std::bit_cast<Values>(negates ? negated : bits);
    }
  }

  __device__ void operator()() const {
    for_each([&](std::int64_t offset, const Values& pack) {
      Stored* const at = &as<Stored>(out + offset);
      if constexpr (kCount == 1) {
        if constexpr (sizeof(Stored) == 2) {
          const bool is_at_an_end = offset == 0 || offset + 2 == out_bytes;
          if (combiner == Combiner::add && !is_at_an_end && add_in_a_pair<Element>(at, pack.at[0]))
            return;
        }
        combine_atomically<Element>(combiner, at, pack.at[0]);
      } else {
        add_atomically<Element>(at, pack);
      }
    });
  }
};

template <class T>
T identity_of(Combiner combiner) {
  if (combiner == Combiner::maximum) return std::numeric_limits<T>::lowest();
  if (combiner == Combiner::minimum) return std::numeric_limits<T>::max();
  if (combiner == Combiner::bit_and) return static_cast<T>(-1);
  return -T{0};  // Adding +0 would turn a -0 into +0.
}

template <class T, class Route>
struct GatherPartials {
  T identity;
  int size;
  Updates<fast::Native<T>, 1, Route> updates;

  __device__ void operator()() const {
    __shared__ T partials[kSmallTableBytes / sizeof(T)];
    for (int i = threadIdx.x; i < size; i += kThreads) partials[i] = identity;
    __syncthreads();
    updates.for_each([&](std::int64_t offset, const Pack<T, 1>& pack) {
      if constexpr (std::is_integral_v<T>) {
        combine_integer(updates.combiner, &partials[offset / sizeof(T)], pack.at[0]);
      } else {
        atomicAdd_block(&partials[offset / sizeof(T)], pack.at[0]);
      }
    });
    __syncthreads();
    using Bits = AtomicBits<sizeof(T)>;
    for (int i = threadIdx.x; i < size; i += kThreads) {
      if (std::bit_cast<Bits>(partials[i]) == std::bit_cast<Bits>(identity)) continue;
      combine_atomically<fast::Native<T>>(updates.combiner, &as<T>(updates.out) + i, partials[i]);
    }
  }
};

class AtomicsKernel final : public Strategy {
 public:
  AtomicsKernel(const Slices& slices, Combiner combiner, const Problem& problem)
      : Strategy(slices, problem),
        negates_(combiner == Combiner::subtract),
        combiner_(negates_ ? Combiner::add : combiner),
        size_(problem.outputs[0].elements()),
        updates_per_element_(problem.inputs.back().elements() / size_),
        first_dtype_(problem.outputs[0].dtype()) {}

  std::string_view name() const override {
    return has_partials(first_dtype_) ? "scatter/shared_atomics" : "scatter/atomics";
  }

  void run(const Buffers& buffers) const override {
    for_each_operand(buffers, [&](const Operand& operand, DType dtype) {
      fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
        using Value = fast::ValueOf<Element>;
        if constexpr (kIsHot<Element> ||
                      (sizeof(typename Element::Stored) >= 4 && !std::is_class_v<Value>))
          apply<Element>(buffers, operand, dtype);
      });
    });
  }

 private:
  bool has_partials(DType dtype) const {
    return byte_width(dtype) >= 4 && size_ * byte_width(dtype) <= kSmallTableBytes &&
           updates_per_element_ >= kUpdatesPerPartial &&
           (combiner_ == Combiner::add || !info(dtype).is(kFloat));
  }

  // Calls visit(Updates).
  template <class Element, int kCount, class Visit>
  void with_updates(const Buffers& buffers, const Operand& operand, const Visit& visit) const {
    const std::int64_t width = operand.bytes.width;
    with_route(buffers, operand.bytes, kCount * width, [&]<class Route>(const Route& route) {
      visit(Updates<Element, kCount, Route>{combiner_, negates_, operand.updates, operand.out,
                                            size_ * width, route});
    });
  }

  template <class Element>
  void apply(const Buffers& buffers, const Operand& operand, DType dtype) const {
    using Stored = typename Element::Stored;
    const Queue& queue = buffers.queue;
    if constexpr (sizeof(Stored) >= 4) {
      const auto gather = [&]<class Route>(const Updates<Element, 1, Route>& updates) {
        // Each block is worth its pass over the table, and none is idle.
        const std::int64_t blocks = least(updates_per_element_ / 2, updates.route.blocks());
        launch(queue, least(blocks, kResidentBlocks * queue.multiprocessors),
               GatherPartials<Stored, Route>{identity_of<Stored>(combiner_),
                                             static_cast<int>(size_), updates});
      };
      if (has_partials(dtype)) return with_updates<Element, 1>(buffers, operand, gather);
    }
    const auto in_packs_of = [&](auto count) {
      with_updates<Element, count()>(buffers, operand, [&](const auto& updates) {
        launch(queue, updates.route.blocks(), updates);
      });
    };
    const std::int64_t grain = combiner_ == Combiner::add ? operand.grain().bytes() : 1;
    if constexpr (sizeof(Stored) == 2) {
      if (grain > 2 && grain < kPackBytes) return in_packs_of(fast::Constant<2>());
    }
    with_pack<Element>(grain == kPackBytes, in_packs_of);
  }

  bool negates_;
  Combiner combiner_;
  std::int64_t size_;
  std::int64_t updates_per_element_;
  DType first_dtype_;
};

}  // namespace

bool suits_atomics(DType dtype, Combiner combiner, std::int64_t slice_elements, Order order) {
  const ElementType& type = info(dtype);
  const bool sums = combiner == Combiner::add || combiner == Combiner::subtract;
  if (type.is(kInteger) && type.bits >= 32)
    return sums || fast::is_extremum(combiner) || fast::is_bitwise(combiner);
  if (!type.is(kFloat) || type.bits < 16) return false;
  if (sums) return order == Order::any;
  return fast::is_extremum(combiner) && slice_elements * type.bytes() < kWideSliceBytes;
}

KernelPointer make_atomics_kernel(const Slices& slices, Combiner combiner, const Problem& problem) {
  return std::make_unique<AtomicsKernel>(slices, combiner, problem);
}

}  // namespace optruth::cuda
