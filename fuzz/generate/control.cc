#include "fuzz/generate/control.h"

#include <algorithm>

#include "interpreter/numeric/arithmetic.h"
#include "spec/registry/registry.h"

namespace optruth::fuzz {
namespace {

enum ControlPlace : std::uint8_t { kWhile, kIf, kCase };

DType draw_counter_type(const Draw& draw) {
  const DType dtype = Draw::one_in(2)
                          ? DType::s32
                          : Draw::among({DType::s8, DType::u8, DType::s16, DType::u16, DType::u32,
                                         DType::s64, DType::u64, DType::f32});
  const Declarations* declared = draw.setting().declared;
  return declared == nullptr || declared->takes_dtype(dtype) ? dtype : DType::s32;
}

// A compiler works out the number of trips in closed form, which is hard where the stride does not
// divide the range, the loop counts down or never starts, or the counter nears its type's limits.
Counter draw_counter(const Draw& draw, std::int64_t most_trips) {
  const DType dtype = draw_counter_type(draw);
  const std::int64_t trips = std::min<std::int64_t>(
      Draw::among({0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 65, 129}), most_trips);
  const std::int64_t step = Draw::among({1, 1, 1, 2, 3, 5, 7});
  const std::int64_t sign = Draw::one_in(4) ? -1 : 1;
  const bool is_exact = Draw::one_in(6);
  const bool includes_limit = !is_exact && Draw::one_in(3);
  const std::int64_t slack = is_exact ? 0 : Draw::between(0, step - 1) + (includes_limit ? 1 : 0);
  const auto number = [&](std::int64_t value) { return from_integer(dtype, value); };
  Scalar start = number(Draw::among({0, 0, 0, 1, 3, -1, -4, 10}) + (sign < 0 ? trips * step : 0));
  if (info(dtype).is(kInteger) && Draw::one_in(6)) {
    const std::uint64_t edge = info(dtype).largest() + (sign < 0 ? 1 : 0);
    start = from_bits(dtype, edge - sign * (trips * step - Draw::among({0, 0, -1, 2})));
  }
  const Direction rising = includes_limit ? Direction::le : Direction::lt;
  const Direction falling = includes_limit ? Direction::ge : Direction::gt;
  return {.start = start,
          .limit = apply(Function::add, start, number(sign * (trips * step - slack))),
          .stride = sign * step,
          .goes_on = is_exact   ? Direction::ne
                     : sign > 0 ? rising
                                : falling,
          .is_mirrored = Draw::one_in(6),
          .moves_starts = info(dtype).is(kInteger) && !Draw::one_in(3),
          .is_returned = !Draw::one_in(3)};
}

Selector draw_case() {
  const std::int64_t branches = Draw::among({1, 2, 2, 3, 3, 4, 7});
  const std::int64_t place = Draw::between(0, branches - 1);
  const std::int64_t index =
      Draw::one_in(3)
          ? Draw::among<std::int64_t>({-1, -2, branches, branches + 1, 256, INT32_MIN, INT32_MAX})
          : Draw::among({place, Draw::between(0, branches - 1)});
  return {from_integer(DType::s32, index), branches, place};
}

}  // namespace

std::vector<Scalar> Counter::course() const {
  constexpr std::size_t kMostTrips = 300;
  std::vector<Scalar> values = {start};
  while (compare({goes_on}, values.back(), limit)) {
    require(values.size() <= kMostTrips, {}, "the loop is too long");
    values.push_back(apply(Function::add, values.back(), from_integer(start.dtype, stride)));
  }
  return values;
}

std::span<const OpDefinition* const> control_ops() {
  static const std::array ops = {find_op("while"), find_op("if"), find_op("case")};
  return ops;
}

const OpDefinition& Control::op() const {
  const auto* selector = std::get_if<Selector>(&kind);
  return *control_ops()[selector == nullptr ? kWhile : selector->index.is(kPred) ? kIf : kCase];
}

Tensors Control::inputs() const {
  if (const auto* counter = std::get_if<Counter>(&kind))
    return {Tensor(counter->start), Tensor(counter->limit)};
  return {Tensor(std::get<Selector>(kind).index)};
}

Control draw_control(const OpDefinition& op, const Draw& draw, std::int64_t most_trips) {
  if (&op == control_ops()[kWhile])
    return {.kind = draw_counter(draw, most_trips), .is_constant = !Draw::one_in(3)};
  const Selector selector =
      &op == control_ops()[kCase]
          ? draw_case()
          : Selector{from_bits(DType::pred, Draw::between(0, 1)), 2, Draw::between(0, 1)};
  return {.kind = selector, .is_constant = Draw::one_in(4)};
}

}  // namespace optruth::fuzz
