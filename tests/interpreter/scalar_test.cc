#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdlib>
#include <random>

#include "fuzz/generate/draw.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/exact.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "tests/support/exact_arithmetic.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

using fuzz::Draw;

std::string differs_from_exact(const Scalar& a, const Scalar& b) {
  if (!std::isfinite(to_double(a)) || !std::isfinite(to_double(b))) return {};
  for (const Function function :
       {Function::add, Function::subtract, Function::multiply, Function::divide}) {
    if (function == Function::divide && to_double(b) == 0) continue;
    if (apply(function, a, b) != exact_arithmetic(function, a, b)) {
      return fmt::format("{} of {} {:#x} and {:#x}", row_of(function).name, a.dtype, a.bits,
                         b.bits);
    }
  }
  return {};
}

TEST(Arithmetic, NativeIsExactOnEveryPairOfSmallFloats) {
  for (const ElementType& type : kElementTypes) {
    if (!type.is(kFloat) || type.bits > 8) continue;
    for (std::uint64_t pair = 0; pair < 1U << 2 * type.bits; ++pair) {
      ASSERT_EQ(
          differs_from_exact(from_bits(type.dtype, pair), from_bits(type.dtype, pair >> type.bits)),
          "");
    }
  }
}

TEST(Arithmetic, NativeIsExactOnWiderFloats) {
  check_property(300, [] {
    const Shape shape(Draw::among({DType::bf16, DType::f16, DType::f32, DType::f64}), {200});
    const Tensor a = Draw(0).tensor(shape);
    const Tensor b = Draw(0).tensor(shape);
    std::string faults;
    for (int i = 0; i < shape.elements(); ++i) faults += differs_from_exact(a.at(i), b.at(i));
    return faults;
  });
}

TEST(Arithmetic, IgnoresTheHostsRoundingMode) {
  const Tensors inputs = {tensor("f32[]", "1"), tensor("f32[]", "1e-30")};
  std::fesetround(FE_UPWARD);
  const Tensors sum = evaluate_op(Elementwise{Function::add}, inputs);
  const int mode_after = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(sum[0], inputs[0]);
  EXPECT_EQ(mode_after, FE_UPWARD);
}

TEST(Floats, TableDrivenRoundingAgreesWithTheProcessor) {
  std::mt19937_64 engine(1);
  for (int i = 0; i < 200'000; ++i) {
    // Few low bits are set, so that ties are common.
    const std::uint64_t significand = engine() >> (11 + engine() % 53);
    const int exponent = static_cast<int>(engine() % 340) - 210;
    const auto expected =
        static_cast<float>(std::ldexp(static_cast<double>(significand), exponent));
    ASSERT_EQ(round_to(DType::f32, {false, significand, exponent}).bits,
              std::bit_cast<std::uint32_t>(expected));
  }
}

TEST(Decimals, RoundAsTheCLibraryDoes) {
  std::mt19937_64 engine(2);
  for (int i = 0; i < 20'000; ++i) {
    const Decimal number{
        false, std::to_string(engine() >> engine() % 64),
        static_cast<int>(engine() % (i % 2 == 0 ? 110 : 700)) - (i % 2 == 0 ? 70 : 370)};
    const std::string text = fmt::format("{}e{}", number.digits, number.exponent);
    const Scalar single{DType::f32,
                        std::bit_cast<std::uint32_t>(std::strtof(text.c_str(), nullptr))};
    const Scalar wide{DType::f64, std::bit_cast<std::uint64_t>(std::strtod(text.c_str(), nullptr))};
    for (const Scalar& expected : {single, wide}) {
      ASSERT_EQ(round_decimal(number, expected.dtype), expected) << text;
      ASSERT_EQ(parse_scalar(text, expected.dtype), expected) << text;
    }
  }
}

TEST(Decimals, RoundOnceHoweverLong) {
  // 1 + 2^-8 is halfway between the bf16 values 0x3f80 and 0x3f81.
  EXPECT_EQ(parse_scalar("1.00390625", DType::bf16).bits, 0x3F80U);
  EXPECT_EQ(parse_scalar("1.00390625" + std::string(5000, '0') + "1", DType::bf16).bits, 0x3F81U);
  EXPECT_EQ(parse_scalar("1e99999999999999999999999", DType::f16).bits, 0x7C00U);
  EXPECT_EQ(parse_scalar("-1e-99999999999999999999999", DType::f16).bits, 0x8000U);
}

TEST(ScalarText, ReadsBackWhatItPrints) {
  std::mt19937_64 engine(3);
  for (const ElementType& type : kElementTypes) {
    if (type.is(kComplex)) continue;
    for (std::uint64_t i = 0; i <= std::min<std::uint64_t>(type.mask(), 0xFFFF); ++i) {
      const Scalar value = from_bits(type.dtype, type.bits > 16 ? engine() : i);
      ASSERT_EQ(parse_scalar(to_string(value), type.dtype), value);
    }
  }
}

TEST(ScalarText, TakesTheFormsThatPeopleWrite) {
  EXPECT_EQ(parse_scalar("1e3", DType::s32).bits, 1000U);
  EXPECT_EQ(parse_scalar("+7.0", DType::u8).bits, 7U);
  EXPECT_EQ(parse_scalar("010", DType::u8).bits, 10U);
  EXPECT_EQ(parse_scalar("-128", DType::s8).bits, 0x80U);
  EXPECT_EQ(parse_scalar("18446744073709551615", DType::u64).bits, ~std::uint64_t{0});
  EXPECT_EQ(parse_scalar("-.Inf", DType::f16).bits, 0xFC00U);
  EXPECT_EQ(parse_scalar(".5", DType::f16).bits, 0x3800U);
  EXPECT_EQ(parse_scalar("True", DType::pred).bits, 1U);
}

TEST(ScalarText, RefusesWhatTheTypeCannotHold) {
  EXPECT_THAT(error_of([] { parse_scalar("200", DType::s8); }), HasSubstr("from -128 to 127"));
  const std::vector<std::pair<std::string, DType>> bad = {
      {"-1", DType::u8},  {"1.5", DType::s32},      {"2", DType::pred},       {"", DType::f32},
      {"1e", DType::f32}, {"inf", DType::f8e4m3fn}, {"nan", DType::f4e2m1fn}, {"0x10", DType::f32},
      {"--1", DType::s8}, {"nan(0x0)", DType::f32}, {"1e400", DType::u64},    {"+-1", DType::f32}};
  for (const auto& item : bad) {
    EXPECT_THAT(error_of([&] { parse_scalar(item.first, item.second); }), StartsWith("malformed"))
        << item.first;
  }
}

}  // namespace
}  // namespace optruth
