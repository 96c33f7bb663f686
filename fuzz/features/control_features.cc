#include <cmath>

#include "fuzz/features/features.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth::fuzz {

void add_control_features(const Control& control, Features& features) {
  const auto add = [&](const Feature& feature, bool holds = true) {
    if (holds) features.insert(feature);
  };
  add(Trait::constant_control, control.is_constant);
  if (const auto* selector = std::get_if<Selector>(&control.kind)) {
    add(Trait::branch);
    add(Trait::branch_out_of_range,
        std::cmp_greater_equal(selector->index.bits, selector->branches));
    return;
  }
  const auto& counter = std::get<Counter>(control.kind);
  const std::vector<Scalar> course = counter.course();
  const std::int64_t stride = counter.stride;
  const auto turns_back = [&](const Scalar& a, const Scalar& b) {
    return compare({stride < 0 ? Direction::lt : Direction::gt}, a, b);
  };
  add(Trait::loop);
  add({Trait::index_type, counter.start.dtype});
  add(Trait::no_trips, course.size() == 1);
  add(Trait::over_16_trips, course.size() > 17);
  add(Trait::counter_steps_over, std::abs(stride) > 1);
  add(Trait::counter_overshoots,
      std::abs(stride) > 1 && course.size() > 1 && course.back() != counter.limit);
  add(Trait::counter_falls, stride < 0);
  add(Trait::counter_wraps, std::ranges::adjacent_find(course, turns_back) != course.end());
  add(Trait::counter_moves_starts, counter.moves_starts);
}

}  // namespace optruth::fuzz
