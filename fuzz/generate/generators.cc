#include "fuzz/generate/generators.h"

#include "interpreter/numeric/arithmetic.h"

namespace optruth::fuzz {
namespace {

template <class T>
concept Generated = requires(const T& op, const Draw& draw) { draw_sample(op, draw); };

}  // namespace

Tensor draw_init(const Draw& draw, Combiner combiner, DType dtype) {
  return Draw::one_in(3) ? draw.tensor({dtype, {}}) : Tensor(neutral_value(combiner, dtype));
}

bool has_generator(const OpRow& row) {
  return std::visit([]<class T>(const T& /*op*/) { return Generated<T>; }, row.prototype);
}

Sample draw_sample(const OpRow& row, const Draw& draw) {
  return std::visit(
      [&]<class T>(const T& op) -> Sample {
        if constexpr (Generated<T>) return draw_sample(op, draw);
        fail(ErrorKind::unsupported, "{} has no generator", row.name);
      },
      row.prototype);
}

}  // namespace optruth::fuzz
