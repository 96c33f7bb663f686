// Every function and conversion, on every type.
#include "spec/ops/pointwise/elementwise.h"
#include "tests/fastpath/agreement.h"

namespace optruth {
namespace {

using namespace samples;

// Every value of a type of up to 16 bits. Of a wider one: every exponent with the bits around each
// rounding boundary, and some of the generator's values.
Tensor awkward_values(const ElementType& type) {
  if (type.bits <= 16)
    return generate({type.dtype, {1 << type.bits}},
                    [&](const Dims& i) { return from_bits(type.dtype, i[0]); });
  if (type.is(kComplex)) return drawn({type.dtype, {3001}});
  return generate({type.dtype, {6000}}, [&](const Dims& i) {
    if (i[0] % 8 == 0) return drawn({type.dtype, {}}).at(0);
    const int top =
        type.is(kFloat) ? type.mantissa_bits : static_cast<int>(Draw::between(1, type.bits - 1));
    std::uint64_t bits = std::uint64_t{1} << Draw::between(0, top - 1);
    bits |= Draw::between(0, 1) * bits * 2;
    if (!type.is(kFloat)) bits |= std::uint64_t{1} << top;
    if (type.is(kFloat))
      bits += static_cast<std::uint64_t>(
                  type.bias +
                  Draw::among({Draw::between(-3, 65), Draw::between(-type.bias, type.bias + 1),
                               Draw::between(-127, 128)}))
              << top;
    bits += Draw::between(-1, 1);
    if (Draw::one_in(2))
      bits = type.is(kFloat) ? bits ^ std::uint64_t{1} << (type.bits - 1) : -bits;
    return from_bits(type.dtype, bits & type.mask());
  });
}

Tensor mixed(const Tensor& values, std::int64_t count, std::int64_t period) {
  const std::int64_t step = values.elements() <= 256 ? 1 : 2 * Draw::between(1, 999) + 1;
  return generate({values.dtype(), {count}}, [&](const Dims& i) {
    return values.at(i[0] / period * step % values.elements());
  });
}

class EachType : public testing::TestWithParam<ElementType> {};

TEST_P(EachType, ConvertsToEveryOther) {
  check_property(1, [&] {
    const Tensor values = awkward_values(GetParam());
    for (const ElementType& to : kElementTypes)
      EXPECT_EQ(disagreement_with_interpreter({Convert{to.dtype}, {values}}), "");
    return "";
  });
}

TEST_P(EachType, HasEveryElementwiseFunction) {
  check_property(1, [&] {
    const Tensor values = awkward_values(GetParam());
    const std::int64_t size = values.elements();
    // Every pair of one-byte values.
    const std::int64_t count = size <= 256 ? size * size : 6007;
    const Tensors operands = {mixed(values, count, 1), mixed(values, count, size <= 256 ? size : 1),
                              mixed(values, count, 3)};
    for (const ElementwiseRow& row : kElementwiseTable) {
      if (!result_type(row, values.dtype())) continue;
      const Tensors inputs = row.arity == 1
                                 ? Tensors{values}
                                 : Tensors(operands.begin(), operands.begin() + row.arity);
      EXPECT_EQ(disagreement_with_interpreter({Elementwise{row.kind}, inputs}), "");
    }
    return "";
  });
}

INSTANTIATE_TEST_SUITE_P(Pointwise, EachType, testing::ValuesIn(kElementTypes),
                         [](const auto& type) { return std::string(type.param.name); });

TEST(Pointwise, ComplexAbsRoundsOnceEvenAtATie) {
  // The first root of each is an odd number just past the type's precision.
  const Elementwise abs{Elementwise::Kind::abs};
  EXPECT_EQ(
      disagreement_with_interpreter(
          {abs,
           {tensor("c64[4]",
                   "{(16777215, 8192), (16777215, 8192.001), (3e38, 2e38), (1e-45, 3e-45)}")}}),
      "");
  EXPECT_EQ(
      disagreement_with_interpreter({abs,
                                     {tensor("c128[4]",
                                             "{(6755399441055747, 9007199254740996), (1.2e308, "
                                             "1.3e308), (1.5e308, 1e308), (5e-324, 1e-323)}")}}),
      "");
}

}  // namespace
}  // namespace optruth
