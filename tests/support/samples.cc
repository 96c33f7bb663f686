#include "tests/support/samples.h"

#include <algorithm>

#include "spec/ops/pointwise/elementwise.h"
#include "spec/ops/window.h"
#include "spec/types/names.h"

namespace optruth::samples {
namespace {

// One window over the whole operand, so that each pair of elements meets once.
void expect_every_combiner_agrees(Disagreement disagreement, const Tensor& current,
                                  const Tensor& update) {
  for (std::size_t i = 0; i < kNames<Combiner>.size(); ++i) {
    const Scatter op{.combiner = static_cast<Combiner>(i), .update_window_dims = {0}};
    const std::optional<CombinerFunction> function = function_of(op.combiner);
    if (function && !info(current.dtype()).is(row_of(function->kind).accepts)) continue;
    EXPECT_EQ(disagreement({op, {current, tensor("s32[0]", "{}"), update}}), "");
  }
}

}  // namespace

void expect_agreement_on_byte_pairs(Disagreement disagreement) {
  for (const ElementType& type : kElementTypes) {
    if (type.bits > 8) continue;
    const Shape shape(type.dtype, {1 << 2 * type.bits});
    expect_every_combiner_agrees(
        disagreement, generate(shape, [&](const Dims& i) { return from_bits(type.dtype, i[0]); }),
        generate(shape, [&](const Dims& i) { return from_bits(type.dtype, i[0] >> type.bits); }));
  }
}

void expect_agreement_on_wider_pairs(Disagreement disagreement) {
  for (const ElementType& type : kElementTypes) {
    if (type.bits <= 8) continue;
    check_property(8, [&] {
      const Shape shape(type.dtype, {5003});
      expect_every_combiner_agrees(disagreement, drawn(shape), drawn(shape));
      return "";
    });
  }
}

void expect_agreement_around(Disagreement disagreement, std::int64_t threshold,
                             const std::function<Sample(std::int64_t)>& make) {
  for (const std::int64_t size : {threshold - 1, threshold, threshold + 1}) {
    check_property(3, [&] { return disagreement(make(size)); });
  }
}

std::string describe(const Sample& sample) {
  constexpr std::int64_t kMostShown = 64;
  std::string text = fmt::format("{} under {}", sample.op.name(), name_of(sample.semantics));
  for (const auto& [name, value] : attributes_of(sample.op)) {
    text += fmt::format(", {}={}", name, format_attribute(value));
  }
  for (const Tensor& input : sample.inputs) {
    text += fmt::format("\n  {} {}", input.shape(),
                        input.elements() <= kMostShown ? format_elements(input) : "...");
  }
  return text;
}

Tensor drawn(const Shape& shape) { return Draw(0).tensor(shape); }

Tensor floats(const Dims& dims) { return drawn({DType::f32, dims}); }

Tensor starts(std::int64_t count, std::int64_t last) {
  return Draw(0).indices({Draw::among({DType::s32, DType::s64}), {count}}, 1, {last});
}

Combiner order_sensitive() { return Draw::among({Combiner::add, Combiner::replace}); }

Sample row_scatter(std::int64_t rows, std::int64_t width, std::int64_t count) {
  return {Scatter{order_sensitive(), {1}, {0}, {0}, 1},
          {floats({rows, width}), starts(count, rows - 1), floats({count, width})}};
}

Sample pool(const Dims& dims, SelectAndScatter op) {
  op.combiner = order_sensitive();
  const Dims windows = resolve_window("pool", {op.window_dimensions, op.window_strides, op.padding},
                                      Shape(DType::f32, dims));
  return {op, {floats(dims), floats(windows), floats({})}};
}

std::vector<std::string> ops_with(bool (*has_fast_path)(const Op&)) {
  std::vector<std::string> names;
  for (const OpDefinition& definition : registered_ops()) {
    const std::optional<Op> op = public_op(AnyOp(definition));
    if (op && has_fast_path(*op)) names.emplace_back(definition.name);
  }
  return names;
}

std::string test_name(const testing::TestParamInfo<std::string>& op) {
  std::string name = op.param;
  std::ranges::replace(name, '.', '_');
  return name;
}

}  // namespace optruth::samples
