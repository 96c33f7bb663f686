// The enclosures of inspections and of maps.
#include "interpreter/eval/implementation.h"
#include "interpreter/legal/transfer/enclosing.h"
#include "interpreter/legal/transfer/scalars.h"

namespace optruth::legal {
namespace {

// Its bits are read in its own type, so excess precision is no matter.
bool has_certain_bits(const Enclosing& at, std::size_t input, std::int64_t offset) {
  const Scalar value = at.value(input).at(offset);
  const bool reads_bits = reads_nan_bits(at.step.op);
  if (!reads_bits && may_flush(value, at.freedoms())) return false;
  for (int part = 0; part < at.inputs[input].parts(); ++part) {
    const Enclosure x = at.at(input, offset, part);
    if (x.has_nan && reads_bits &&
        (!x.is_canonical || declares(at.freedoms().rewrites_nan, x.dtype)))
      return false;
    if (x.is_definite()) continue;
    const auto is_possible = [&](std::uint64_t step) {
      return x.contains(from_bits(x.dtype, part_of(value, part).bits + step));
    };
    if (!value.is(kFloat | kComplex) || x.reaches_zero() || x.has_nan || !is_possible(0) ||
        is_possible(1) || is_possible(UINT64_MAX))
      return false;
  }
  return true;
}

}  // namespace

std::vector<Enclosures> enclose_inspection(const Enclosing& at) {
  std::vector<Enclosures> results = at.all(Doubt::none);
  const Shape& shape = at.results()[0];
  for (std::size_t i = 0; i < at.inputs.size(); ++i) {
    const std::int64_t count =
        at.operands()[i].role == Role::shape_only ? 0 : at.value(i).elements();
    for (std::int64_t k = 0; k < count; ++k) {
      if (has_certain_bits(at, i, k)) continue;
      if (!reads_nan_bits(at.step.op)) return at.all(Doubt::bits);
      // An op that reads bits keeps them in their order.
      const std::int64_t first = shape.elements() >= count ? k * (shape.elements() / count)
                                                           : k / (count / shape.elements());
      for (std::int64_t offset = first;
           offset < first + std::max<std::int64_t>(shape.elements() / count, 1); ++offset) {
        for (int part = 0; part < results[0].parts(); ++part)
          results[0].set(offset, part, Enclosure::anything(part_type(shape.dtype()), Doubt::bits));
      }
    }
  }
  return results;
}

std::vector<Enclosures> enclose_map(const Enclosing& at) {
  std::vector<Enclosures> results = at.all(Doubt::none);
  const auto is_complex = [](const Enclosures& each) { return each.parts() > 1; };
  if (is_complex(results[0]) || std::ranges::any_of(at.inputs, is_complex))
    return at.all(Doubt::no_rule);
  std::vector<Enclosure> arguments(at.inputs.size());
  std::vector<Scalar> values(at.inputs.size());
  for (std::int64_t k = 0; k < at.results()[0].elements(); ++k) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = at.at(i, k);
      values[i] = at.value(i).at(k);
    }
    results[0].set(k, 0, at.run.call(*at.step.combiner, arguments, values)[0]);
  }
  return results;
}

}  // namespace optruth::legal
