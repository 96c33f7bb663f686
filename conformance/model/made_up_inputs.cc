#include "conformance/model/made_up_inputs.h"

#include <cmath>

#include "conformance/format/generated_tensors.h"
#include "interpreter/eval/index_extents.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/tensor/doubles.h"

namespace optruth {
namespace {

// The text does not say which axes a product sums over, so a matrix is taken to be square.
Tensor made_up_floats(const Shape& shape, std::uint64_t seed, bool is_positive) {
  const double reach = std::sqrt(3 / std::sqrt(static_cast<double>(shape.elements())));
  std::uint64_t drawn = 0;
  const Tensor zeros(Shape(DType::u8, shape.dims()));
  return map_doubles({zeros}, shape, [&](std::span<double> values, auto /*same*/) {
    for (double& x : values) {
      const double share = std::ldexp(static_cast<double>(split_mix(seed, drawn++)), -64);
      x = shape.rank() < 2 ? 0.5 + share : reach * (is_positive ? share : 2 * share - 1);
    }
  });
}

// Each element is below its extent. Without one it is from 1 to 3, which suits a count too.
Tensor made_up_integers(const Shape& shape, std::uint64_t seed, const Tensor* extents) {
  Tensor tensor(shape);
  for (std::int64_t k = 0; k < tensor.elements(); ++k) {
    const std::uint64_t drawn = split_mix(seed, k) >> 8;
    const std::uint64_t extent = extents != nullptr ? extents->at(k).bits : 0;
    const std::uint64_t fitting =
        std::min<std::uint64_t>(extent, info(shape.dtype()).mask() / 2 + 1);
    const std::uint64_t value = shape.dtype() == DType::pred ? (drawn % 4 > 0 ? 1 : 0)
                                : extents == nullptr         ? 1
                                : extent > 0                 ? drawn % fitting
                                                             : 1 + drawn % 3;
    tensor.set(k, from_bits(shape.dtype(), value & info(shape.dtype()).mask()));
  }
  return tensor;
}

}  // namespace

Tensors made_up_inputs(const Program& model, const Evaluation& how) {
  const Shapes shapes = model.main().shapes_of(model.main().parameters);
  const auto has_integers = [](const Shape& shape) { return info(shape.dtype()).is(kBits); };
  Tensors inputs;
  for (const Shape& shape : shapes) {
    check_tensor_size(shape, how.limits);
    inputs.push_back(has_integers(shape) ? made_up_integers(shape, inputs.size(), nullptr)
                                         : made_up_floats(shape, inputs.size(), false));
  }
  if (!unsupported_in(model).empty()) return inputs;
  const auto has_nan = [](const Tensor& result) { return any_element(result, is_nan); };
  const bool needs_positive = std::ranges::any_of(evaluate_program(model, inputs, how), has_nan);
  const Tensors extents =
      std::ranges::any_of(shapes, has_integers) ? index_extents(model, inputs, how) : Tensors();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (has_integers(shapes[i])) {
      inputs[i] = made_up_integers(shapes[i], i,
                                   info(shapes[i].dtype()).is(kInteger) ? &extents[i] : nullptr);
    } else if (needs_positive) {
      inputs[i] = made_up_floats(shapes[i], i, true);
    }
  }
  return inputs;
}

}  // namespace optruth
