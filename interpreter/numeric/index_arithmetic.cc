#include "interpreter/numeric/index_arithmetic.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

namespace optruth {
namespace {

using Wide = boost::multiprecision::int128_t;

Wide value_of(const Scalar& index) {
  return index.is(kSigned) ? Wide(signed_value(index)) : Wide(index.bits);
}

}  // namespace

Overlap overlap(const Scalar& start, std::int64_t window, std::int64_t extent) {
  const Wide origin = value_of(start);
  const Wide begin = std::max<Wide>(origin, 0);
  const Wide end = std::min<Wide>(origin + window, extent);
  if (begin >= end) return {};
  return {.count = static_cast<std::int64_t>(end - begin),
          .window_offset = static_cast<std::int64_t>(begin - origin),
          .position = static_cast<std::int64_t>(begin)};
}

std::int64_t clamp_start(const Scalar& start, std::int64_t window, std::int64_t extent) {
  return static_cast<std::int64_t>(std::clamp<Wide>(value_of(start), 0, extent - window));
}

}  // namespace optruth
