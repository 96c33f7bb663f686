// Threads follow the result. Each reads its slice's index for itself, which the cache shares out.
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/slices.h"
#include "fastpath/cuda/write_dense.h"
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

template <class Locate>
struct GatheredSource {
  const std::byte* operand;
  Locate locate;

  template <class Unit>
  __device__ auto reader() const {
    return [this](std::uint32_t element) { return as<Unit>(operand + locate.clamped(element)); };
  }
};

class GatherKernel final : public Kernel {
 public:
  GatherKernel(const Slices& slices, DType dtype)
      : single_index_(slices.single_index()),
        count_(slices.count()),
        bytes_(slices.bytes(dtype)),
        locator_(slices.locator()) {}

  std::string_view name() const override {
    return single_index_ ? "gather/single_index" : "gather";
  }

  void run(const Buffers& buffers) const override {
    std::byte* const out = buffers.output(0);
    const DenseUnits dense{out, count_ * bytes_.size / bytes_.width, bytes_.width,
                           (bytes_.grain | out | buffers.input(0)).bytes()};
    if (single_index_ && dense.are_usable()) {
      return single_index_->bind(
          buffers.input(1), bytes_.width, [&]<class Locate>(const Locate& locate) {
            write_dense(buffers.queue, dense, GatheredSource<Locate>{buffers.input(0), locate});
          });
    }
    move_units(buffers.queue, bytes_.units(count_, dense.unit),
               GatherRoute{out, buffers.input(0), buffers.input(1), bytes_, locator_});
  }

 private:
  std::optional<SingleIndex> single_index_;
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
