// Each update is stored at its target.
#include "fastpath/cuda/scatter/strategy.h"

namespace optruth::cuda {
namespace {

template <class Unit, class Route>
struct StoreUpdates {
  std::byte* out;
  const std::byte* updates;
  Route route;

  __device__ void operator()() const {
    route.template for_each<Unit>(
        updates, [&](std::int64_t offset, const Unit& unit) { as<Unit>(out + offset) = unit; });
  }
};

class StoresKernel final : public Strategy {
 public:
  StoresKernel(const Slices& slices, const Problem& problem) : Strategy(slices, problem) {}

  std::string_view name() const override { return "scatter/stores"; }

  void run(const Buffers& buffers) const override {
    for_each_operand(buffers, [&](const Operand& operand, DType /*dtype*/) {
      with_unit(operand.grain().bytes(), [&]<class Unit>(std::type_identity<Unit>) {
        with_route(buffers, operand.bytes, sizeof(Unit), [&]<class Route>(const Route& route) {
          launch(buffers.queue, route.blocks(),
                 StoreUpdates<Unit, Route>{operand.out, operand.updates, route});
        });
      });
    });
  }
};

}  // namespace

// Stores may race only if each is a whole window, or else the result would mix two of those.
bool suits_stores(const Slices& slices, const Problem& problem) {
  return slices.are_unique() ||
         (problem.options.order == Order::any && problem.outputs.size() == 1 &&
          slices.elements() * slices.locator().cuts.value() == 1 &&
          !info(problem.outputs[0].dtype()).is(kComplex));
}

KernelPointer make_stores_kernel(const Slices& slices, const Problem& problem) {
  return std::make_unique<StoresKernel>(slices, problem);
}

}  // namespace optruth::cuda
