// The quick forms of enclosing give what the general ones give.
#include "interpreter/legal/folds/enclosed_terms.h"
#include "interpreter/legal/transfer/arithmetic.h"
#include "interpreter/legal/transfer/ordinary_arithmetic.h"
#include "tests/support/lawful_sums.h"
#include "tests/support/support.h"

namespace optruth::legal {
namespace {

Ordinary ordinary_of(const Enclosure& x) {
  return {static_cast<double>(x.low), static_cast<double>(x.high), x.run, x.is_canonical};
}

void expect_alike(Real low, Real high, const Run& run, const Enclosure& general) {
  const auto near = static_cast<double>(general.magnitude() + general.run.size) * 0x1p-40;
  EXPECT_NEAR(low, general.low, near);
  EXPECT_NEAR(high, general.high, near);
  EXPECT_EQ(low == high, general.low == general.high);
  EXPECT_NEAR(run.size, general.run.size, near);
  EXPECT_EQ(
      std::tie(run.kind, run.is_tight, run.fineness, run.count),
      std::tie(general.run.kind, general.run.is_tight, general.run.fineness, general.run.count));
}

TEST(OrdinaryEnclosures, AgreeWithTheGeneralOnes) {
  lawful::Engine engine(1);
  int quick_steps = 0;
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    const DType dtype = std::array{DType::f32, DType::bf16, DType::f16}[trial % 3];
    const Freedoms freedoms{.flushes_subnormals = std::vector<DType>(trial / 3 % 2, dtype),
                            .divides_by_reciprocal = trial % 7 < 3};
    const Rounding rounding(freedoms, trial / 6 % 2 == 0 ? Rigor::usual : Rigor::proof);
    std::vector<Enclosure> values;
    for (const Real x : lawful::draw_data(lawful::Data::normal, dtype, 50, engine))
      values.push_back(Enclosure::of(scalar_of(dtype, trial % 5 == 0 ? std::round(4 * x) : x)));
    for (int left = 30; left > 0; --left) {
      const Function function = std::array{Function::add,    Function::subtract, Function::multiply,
                                           Function::divide, Function::maximum,  Function::minimum,
                                           Function::abs,    Function::negate}[engine() % 8];
      const Enclosure a = values[values.size() - 1 - engine() % 4];
      const Enclosure b = function == Function::abs || function == Function::negate
                              ? a
                              : values[engine() % values.size()];
      Enclosure general = enclose_floats(function, {rounding, dtype, dtype, false, 0, {a, b}});
      Ordinary quick;
      if (OrdinaryArithmetic::of(function, dtype, rounding)
              ->apply(ordinary_of(a), ordinary_of(b), quick)) {
        ++quick_steps;
        expect_alike(quick.low, quick.high, quick.run, general);
        EXPECT_EQ(quick.is_searchable, general.is_searchable && a.is_canonical && b.is_canonical);
      }
      general.low = static_cast<double>(general.low);
      general.high = static_cast<double>(general.high);
      general.is_canonical = general.is_point() && a.is_canonical && b.is_canonical;
      if (general.is_finite() && !general.has_nan) values.push_back(general);
    }

    EnclosedTerms terms{std::ssize(values), [&](std::int64_t k) { return values[k]; },
                        [](std::int64_t k) { return k == 0; }};
    const Enclosure general = enclose_sum(terms, trial % 2 == 0, 1, rounding);
    terms.ordinary_at = [&](std::int64_t k, Ordinary& x) {
      x = ordinary_of(values[k]);
      return k > 0 && k % 17 != 0;
    };
    const Enclosure quick = enclose_sum(terms, trial % 2 == 0, 1, rounding);
    EXPECT_EQ(quick.is_finite(), general.is_finite());
    if (general.is_finite()) expect_alike(quick.low, quick.high, quick.run, general);
  }
  EXPECT_GT(quick_steps, 10'000);
}

}  // namespace
}  // namespace optruth::legal
