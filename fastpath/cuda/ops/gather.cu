// Threads follow the result. Each reads its slice's index for itself, which the cache shares out.
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/slices.h"
#include "spec/ops/constraints.h"

namespace optruth::cuda {
namespace {

struct GatherRoute {
  std::byte* out;
  const std::byte* operand;
  const std::byte* indices;
  SliceBytes bytes;
  Locator locator;

  __device__ Transfer operator()(Units::Place place) const {
    return {out + bytes.windows_offset(place.item, place.byte),
            operand + bytes.operand_offset(locator.clamped(indices, place.item), place.byte)};
  }
};

// The same without the general index arithmetic, for the usual gather of whole rows.
struct RowRoute {
  std::byte* out;
  const std::byte* operand;
  const std::byte* indices;
  std::int64_t row_bytes;
  std::int64_t last_row;
  IndexReader reader;

  __device__ Transfer operator()(Units::Place place) const {
    const std::int64_t row = reader.clamped(indices, place.item, last_row);
    return {out + place.item * row_bytes + place.byte, operand + row * row_bytes + place.byte};
  }
};

class GatherKernel final : public Kernel {
 public:
  GatherKernel(const Slices& slices, DType dtype)
      : are_rows_(slices.are_rows()),
        count_(slices.count()),
        bytes_(slices.bytes(dtype)),
        locator_(slices.locator()) {}

  std::string_view name() const override { return are_rows_ ? "gather/rows" : "gather"; }

  void run(const Buffers& buffers) const override {
    std::byte* const out = buffers.output(0);
    const Units units = bytes_.units(count_, (bytes_.grain | out | buffers.input(0)).bytes());
    if (are_rows_) {
      return move_units(buffers.queue, units,
                        RowRoute{out, buffers.input(0), buffers.input(1), bytes_.size,
                                 locator_.components.last_starts[0], locator_.reader});
    }
    move_units(buffers.queue, units,
               GatherRoute{out, buffers.input(0), buffers.input(1), bytes_, locator_});
  }

 private:
  bool are_rows_;
  std::int64_t count_;
  SliceBytes bytes_;
  Locator locator_;
};

}  // namespace

KernelPointer make_kernel(const Gather& op, const Problem& problem) {
  if (contains(op.slice_sizes, 0))
    return make_kernel(nd4j::ZerosAs{}, {problem.outputs, problem.outputs, problem.options});
  return std::make_unique<GatherKernel>(Slices(op, problem), problem.outputs[0].dtype());
}

}  // namespace optruth::cuda
