#include "fastpath/cpu/pick.h"

#include "fastpath/common/combiners.h"

namespace optruth::cpu {
namespace {

template <class Element, Direction kSelect>
void pick_windows(const Scan& scan) {
  const Element element(scan.dtype);
  const auto* const operand = reinterpret_cast<const typename Element::Stored*>(scan.operand);
  const std::span<const std::int64_t> candidates = scan.taps.subspan(scan.resumes ? 0 : 1);
  for (std::int64_t i = 0; i < scan.windows; ++i) {
    const std::int64_t start = i * scan.stride;
    std::int64_t pick = scan.resumes ? scan.picks[i] : start + scan.taps[0];
    for (const std::int64_t tap : candidates) {
      // By masks, since a branch on the data would mispredict.
      const auto keep = -static_cast<std::int64_t>(
          fast::holds<kSelect>(element.load(operand[pick]), element.load(operand[start + tap])));
      pick = (pick & keep) | ((start + tap) & ~keep);
    }
    scan.picks[i] = pick;
  }
}

}  // namespace

PickWindows scalar_pick_kernel(DType dtype, Direction select) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    using enum Direction;
    return fast::with_constant<ge, gt, le, lt>(
        select, [](auto constant) -> PickWindows { return pick_windows<Element, constant()>; });
  });
}

}  // namespace optruth::cpu
