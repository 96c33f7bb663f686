// Every result is the same strided copy from another start, so one launch makes a table of them.
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "spec/ops/constraints.h"
#include "spec/ops/nd4j/unstack.h"

namespace optruth::cuda {
namespace {

template <int kCapacity>
struct TearRoute {
  const std::byte* x;
  std::int64_t first;
  Spread start;
  Spread within;
  std::array<std::byte*, kCapacity> outputs;

  __device__ Transfer operator()(Units::Place place) const {
    return {outputs[place.item] + place.byte, x + start(first + place.item) + within(place.byte)};
  }
};

class TearKernel final : public Kernel {
 public:
  TearKernel(const nd4j::Tear& op, const Shape& x, const Shape& result) : bytes_(result.bytes()) {
    const Dims strides = fast::row_major_strides(x.dims());
    const auto loops_over = [&](const Dims& axes) {
      fast::Loops loops;
      for (const std::int64_t axis : axes) loops.push_back({x.dim(axis), {strides[axis]}});
      return fast::coalesced(loops);
    };
    const fast::Loops results = loops_over(other_axes(x.rank(), op.axes));
    start_ = Spread::of_steps(results, 0, byte_width(x.dtype()));
    within_ = Spread::of_bytes(loops_over(op.axes), 0, byte_width(x.dtype()));
    // Dense loads matter more while a warp's stores still come in a few runs.
    interleaved_ = !results.empty() && results.back().strides[0] == 1 &&
                   fast::count_steps(results) <= kFewEntries;
  }

  std::string_view name() const override { return "tear"; }

  void run(const Buffers& buffers) const override {
    for_each_table(
        std::ssize(buffers.outputs), [&](auto capacity, std::int64_t first, std::int64_t count) {
          TearRoute<capacity()> route{buffers.input(0), first, start_, within_, {}};
          Grain grain = start_.grain() | within_.grain() | route.x;
          for (int i = 0; i < count; ++i) {
            route.outputs[i] = buffers.output(first + i);
            grain = grain | route.outputs[i];
          }
          move_units(buffers.queue, Units(count, bytes_, grain.bytes(), interleaved_), route);
        });
  }

 private:
  std::int64_t bytes_;
  Spread start_;
  Spread within_;
  bool interleaved_;
};

}  // namespace

KernelPointer make_kernel(const nd4j::Tear& op, const Problem& problem) {
  return std::make_unique<TearKernel>(op, problem.inputs[0], problem.outputs[0]);
}

KernelPointer make_kernel(const nd4j::Unstack& op, const Problem& problem) {
  return make_kernel(as_tear(op, problem.inputs[0]), problem);
}

}  // namespace optruth::cuda
