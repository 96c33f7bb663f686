#include "fastpath/cuda/folds.h"
#include "fastpath/cuda/pointwise.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::cuda {
namespace {

template <class Element, class Stored = typename Element::Stored>
struct Combine {
  Combining<Element> fold;

  __device__ Stored operator()(Stored a, Stored b) const { return fold.step(a, b); }
};

}  // namespace

KernelPointer make_kernel(const Elementwise& op, const Problem& problem) {
  const DType dtype = problem.outputs[0].dtype();
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    using Stored = typename Element::Stored;
    return make_pointwise_kernel<Stored, Stored, Stored>(
        "elementwise", problem, Combine<Element>{{dtype, *combiner_of({op.kind})}});
  });
}

}  // namespace optruth::cuda
