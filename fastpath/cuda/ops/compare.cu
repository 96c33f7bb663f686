#include "fastpath/common/bit_tests.h"
#include "fastpath/cuda/folds.h"
#include "fastpath/cuda/pointwise.h"

namespace optruth::cuda {
namespace {

// An element class whose values compare in the total order.
template <class Word>
struct Ranked : fast::TotalOrder {
  using Stored = Word;
  using TotalOrder::TotalOrder;

  __device__ std::int64_t load(Word bits) const { return key(bits); }
};

template <class Element, class Stored = typename Element::Stored>
struct Holds {
  Element element;
  Comparison comparison;

  __device__ bool operator()(Stored a, Stored b) const {
    return comparison(element.load(a), element.load(b));
  }
};

}  // namespace

KernelPointer make_kernel(const Compare& op, const Problem& problem) {
  const DType dtype = problem.inputs[0].dtype();
  const auto make = [&]<class Element>(std::type_identity<Element>) {
    using Stored = typename Element::Stored;
    return make_pointwise_kernel<std::uint8_t, Stored, Stored>(
        "compare", problem, Holds<Element>{Element(dtype), Comparison(op.comparison_direction)});
  };
  if (op.compare_type != CompareType::total_order) return fast::with_element(dtype, make);
  return with_word(byte_width(dtype), [&]<class Word>(std::type_identity<Word>) {
    return make(std::type_identity<Ranked<Word>>());
  });
}

}  // namespace optruth::cuda
