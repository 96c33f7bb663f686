// The ways of applying a scatter's updates to outputs that already hold the operands.
#pragma once

#include "fastpath/common/range.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/scatter/routes.h"
#include "fastpath/cuda/slices.h"

namespace optruth::cuda {

// The memory of one of a scatter's operands.
struct Operand {
  std::byte* out;
  const std::byte* updates;
  SliceBytes bytes;

  Grain grain() const { return bytes.grain | out | updates; }
  __device__ std::byte* target(std::int64_t offset, std::int64_t byte) const {
    return out + bytes.operand_offset(offset, byte);
  }
};

class Strategy : public Kernel {
 protected:
  Strategy(const Slices& slices, const Problem& problem)
      : locator_(slices.locator()), count_(slices.count()), single_index_(slices.single_index()) {
    for (const Shape& output : problem.outputs) bytes_.push_back(slices.bytes(output.dtype()));
  }

  const std::byte* indices(const Buffers& buffers) const { return buffers.input(bytes_.size()); }

  // Calls visit(operand, dtype).
  template <class Visit>
  void for_each_operand(const Buffers& buffers, const Visit& visit) const {
    for (std::size_t i = 0; i < bytes_.size(); ++i) {
      visit(Operand{buffers.output(i), buffers.input(bytes_.size() + 1 + i), bytes_[i]},
            buffers.outputs[i].dtype);
    }
  }

  // Calls visit(route) with the quickest route over an operand's updates, in units of that size.
  template <class Visit>
  void with_route(const Buffers& buffers, const SliceBytes& bytes, std::int64_t unit,
                  const Visit& visit) const {
    const Units units = bytes.units(count_, unit);
    if (!single_index_ || unit < bytes.width)
      return visit(AnySlices{indices(buffers), units, bytes, locator_});
    single_index_->bind(indices(buffers), bytes.width, [&]<class Locate>(const Locate& locate) {
      visit(SingleIndexRoute<Locate>{static_cast<std::uint32_t>(units.count()),
                                     static_cast<std::uint32_t>(unit / bytes.width), locate});
    });
  }

  // Calls visit(fast::Range). A stream keeps the batches in order.
  template <class Visit>
  void for_each_batch(const Visit& visit) const {
    for (std::int64_t first = 0; first < count_; first += kBatch)
      visit(fast::Range{first, least(first + kBatch, count_)});
  }

  Locator locator_;
  std::int64_t count_;

 private:
  std::optional<SingleIndex> single_index_;
  std::vector<SliceBytes> bytes_;
};

// For `replace`, where no two stores meet or any of them may win.
bool suits_stores(const Slices& slices, const Problem& problem);
KernelPointer make_stores_kernel(const Slices& slices, const Problem& problem);

// For any other `replace`.
KernelPointer make_last_writer_kernel(const Slices& slices, const Problem& problem);

// For any other combiner.
KernelPointer make_chains_kernel(const Slices& slices, Combiner combiner, const Problem& problem);

// Where the hardware has the combiner, and the order cannot or need not be kept.
bool suits_atomics(DType dtype, Combiner combiner, std::int64_t slice_elements, Order order);
KernelPointer make_atomics_kernel(const Slices& slices, Combiner combiner, const Problem& problem);

}  // namespace optruth::cuda
