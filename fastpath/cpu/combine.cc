#include "fastpath/cpu/combine.h"

#include "fastpath/common/combiners.h"
#include "fastpath/cpu/copy.h"

namespace optruth::cpu {
namespace {

void replace_runs(const Runs& runs) {
  const std::int64_t element_bytes = info(runs.dtype).bytes();
  const std::int64_t bytes = runs.width * element_bytes;
  if (bytes >= kLongRun) {
    return for_each_run(
        runs, element_bytes,
        [bytes](std::byte* to, const std::byte* from) { std::memcpy(to, from, bytes); },
        [bytes](Run run, Run later, Level level) {
          copy_prefetching(run.to, run.from, bytes, later.to, later.from, level);
        });
  }
  with_mover(bytes, [&](const auto& move) { for_each_run(runs, element_bytes, move); });
}

template <class Element, Combiner kCombiner>
void combine_runs(const Runs& runs) {
  using Stored = typename Element::Stored;
  const Element element(runs.dtype);
  const auto one = [element](std::byte* to, const std::byte* from) {
    auto& current = *reinterpret_cast<Stored*>(to);
    current = fast::combine<kCombiner>(element, current, *reinterpret_cast<const Stored*>(from));
  };
  if (runs.width == 1) return for_each_run(runs, sizeof(Stored), one);
  const std::size_t bytes = runs.width * sizeof(Stored);
  for_each_run(runs, sizeof(Stored), [one, bytes](std::byte* to, const std::byte* from) {
    for (std::size_t i = 0; i < bytes; i += sizeof(Stored)) one(to + i, from + i);
  });
}

template <class Element>
CombineRuns scalar_kernel(Combiner combiner) {
  using enum Combiner;
  const auto kernel = [](auto constant) -> CombineRuns {
    return combine_runs<Element, constant()>;
  };
  if constexpr (std::is_integral_v<fast::ValueOf<Element>>) {
    if (fast::is_bitwise(combiner)) {
      return fast::with_constant<bit_and, bit_or, bit_xor>(combiner, kernel);
    }
  }
  return fast::with_constant<add, subtract, multiply, divide, maximum, minimum, reverse_subtract,
                             reverse_divide>(combiner, kernel);
}

}  // namespace

CombineRuns combine_kernel(DType dtype, Combiner combiner) {
  if (combiner == Combiner::replace) return replace_runs;
  combiner = fast::as_computed(dtype, combiner);
  if (const CombineRuns kernel = vector_combine_kernel(dtype, combiner)) return kernel;
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    return scalar_kernel<Element>(combiner);
  });
}

}  // namespace optruth::cpu
