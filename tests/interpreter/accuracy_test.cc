// Faults that lie within the worst-case bound of a long sum. soundness_test.cc has the right
// answers.
#include <numeric>

#include "interpreter/formats/hlo/reader.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/judge.h"
#include "tests/support/lawful_sums.h"
#include "tests/support/support.h"

namespace optruth::lawful {
namespace {

// Four sums of normal data. The answer is the exact sum of the terms as `spoil` leaves them.
Legality of_row_sums(DType dtype, std::int64_t count, const std::function<void(Numbers&)>& spoil,
                     const Freedoms& freedoms = {}) {
  constexpr std::int64_t kRows = 4;
  Engine engine(count);
  Numbers all;
  Numbers sums;
  for (std::int64_t row = 0; row < kRows; ++row) {
    Numbers terms = draw_data(Data::normal, dtype, count, engine);
    all.insert(all.end(), terms.begin(), terms.end());
    spoil(terms);
    sums.push_back(std::accumulate(terms.begin(), terms.end(), 0.0L));
  }
  const Tensors inputs = {tensor_of(dtype, {kRows, count}, all), tensor_of(dtype, {}, {0})};
  return judge_results(single_op_program(Reduce{Combiner::add, {1}}, inputs), inputs, freedoms,
                       {tensor_of(dtype, {kRows}, sums)})
      .ruling.legality;
}

void keep_all(Numbers& /*terms*/) {}
void lose_all(Numbers& terms) { terms.clear(); }
void lose_one(Numbers& terms) { terms.pop_back(); }
void round_to_bf16(Numbers& terms) {
  for (Number& term : terms) term = rounded(DType::bf16, term);
}

TEST(Accuracy, SeesALostTermAndRoundedTermsAmongHalfAMillion) {
  EXPECT_EQ(of_row_sums(DType::f32, 500'000, keep_all), Legality::bounded);
  EXPECT_EQ(of_row_sums(DType::f32, 500'000, lose_one), Legality::inaccurate);
  EXPECT_EQ(of_row_sums(DType::f32, 500'000, round_to_bf16), Legality::inaccurate);
}

TEST(Accuracy, SeesZerosInASumOfSums) {
  Engine engine(1);
  const Numbers terms = draw_data(Data::normal, DType::f32, 300'000, engine);
  const Program program = read_hlo(Source(R"(
    add { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT r = f32[] add(a, b) }
    ENTRY e { x = f32[600,500] parameter(0)  zero = f32[] constant(0)
      rows = f32[600] reduce(x, zero), dimensions={1}, to_apply=add
      ROOT r = f32[] reduce(rows, zero), dimensions={0}, to_apply=add })"));
  const auto legality_of = [&](Number total) {
    return judge_results(program, {tensor_of(DType::f32, {600, 500}, terms)}, {},
                         {tensor_of(DType::f32, {}, {total})})
        .ruling.legality;
  };
  EXPECT_LE(legality_of(std::accumulate(terms.begin(), terms.end(), 0.0L)), Legality::bounded);
  EXPECT_EQ(legality_of(0), Legality::inaccurate);
}

TEST(Accuracy, SeesZerosInANarrowType) {
  EXPECT_EQ(of_row_sums(DType::bf16, 300, keep_all), Legality::bounded);
  EXPECT_EQ(of_row_sums(DType::bf16, 300, lose_all), Legality::inaccurate);
  const Freedoms promised{.accumulates_in = {{DType::bf16, DType::f32}}};
  EXPECT_LE(of_row_sums(DType::bf16, 30'000, keep_all, promised), Legality::bounded);
  EXPECT_GE(of_row_sums(DType::bf16, 30'000, lose_all, promised), Legality::inaccurate);
}

}  // namespace
}  // namespace optruth::lawful
