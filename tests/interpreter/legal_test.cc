#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "fuzz/generate/fuzzing.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/folds/plain_orders.h"
#include "interpreter/legal/judge.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/types/names.h"
#include "tests/support/samples.h"
#include "tests/support/variant_backend.h"

namespace optruth {
namespace {

using fuzz::Draw;

std::string judge(const Program& program, const Tensors& inputs, const Tensors& actual,
                  const Freedoms& freedoms = {}) {
  constexpr auto kWords =
      std::to_array({"exact", "legal", "bounded", "undecided", "inaccurate", "wrong"});
  return kWords[static_cast<std::size_t>(
      judge_results(program, inputs, freedoms, actual).ruling.legality)];
}

std::string judge(const AnyOp& op, const Tensors& inputs, const Tensors& actual,
                  const Freedoms& freedoms = {}) {
  return judge(single_op_program(op, inputs), inputs, actual, freedoms);
}

Tensor vector_of(const std::vector<Scalar>& values) {
  return generate({values[0].dtype, {std::ssize(values)}},
                  [&](const Dims& i) { return values[i[0]]; });
}

// All the other terms are scattered onto the first.
std::string judge_collision(Combiner combiner, const std::vector<Scalar>& terms,
                            const Scalar& actual, const Freedoms& freedoms = {}) {
  const Tensors inputs = {vector_of({terms[0]}), Tensor(Shape(DType::s32, {std::ssize(terms) - 1})),
                          vector_of({terms.begin() + 1, terms.end()})};
  return judge(Scatter{combiner, {}, {0}, {0}, 1}, inputs, {vector_of({actual})}, freedoms);
}

std::string judge_collision(Combiner combiner, const std::string& dtype, const std::string& terms,
                            const std::string& actual, const Freedoms& freedoms = {}) {
  const Tensor all =
      tensor(fmt::format("{}[{}]", dtype, std::ranges::count(terms, ',') + 1), "{" + terms + "}");
  std::vector<Scalar> list;
  for (std::int64_t i = 0; i < all.elements(); ++i) list.push_back(all.at(i));
  return judge_collision(combiner, list, tensor(dtype + "[]", actual).at(0), freedoms);
}

// Every bracketing of the terms as they stand, with each step narrowed to any of the types in turn.
std::set<double> bracketings(Combiner combiner, std::span<const double> terms, bool any_tree,
                             const std::vector<DType>& types) {
  if (terms.size() == 1) return {terms[0]};
  std::set<double> results;
  for (std::size_t split = any_tree ? 1 : terms.size() - 1; split < terms.size(); ++split) {
    for (const double a : bracketings(combiner, terms.first(split), any_tree, types)) {
      for (const double b : bracketings(combiner, terms.subspan(split), any_tree, types))
        results.insert(to_double(
            fold_left(combiner, {from_double(DType::f64, a), from_double(DType::f64, b)})));
    }
  }
  for (const DType type : types) {
    for (const double wide : std::set(results)) results.insert(to_double(from_double(type, wide)));
  }
  return results;
}

std::set<double> brute_force(Combiner combiner, const std::vector<Scalar>& scalars) {
  const DType dtype = scalars[0].dtype;
  std::vector<double> terms;
  for (const Scalar& term : scalars)
    terms.push_back(combiner == Combiner::subtract && !terms.empty() ? -to_double(term)
                                                                     : to_double(term));
  if (combiner == Combiner::subtract) combiner = Combiner::add;
  const bool any_tree = combiner == Combiner::add || combiner == Combiner::multiply;
  const auto first_free = terms.begin() + (any_tree ? 0 : 1);
  std::sort(first_free, terms.end());
  std::set<double> results;
  do {
    for (const double value : bracketings(combiner, terms, any_tree, {DType::f32, dtype}))
      results.insert(to_double(from_double(dtype, value)));
  } while (std::next_permutation(first_free, terms.end()));
  return results;
}

TEST(Judge, AgreesWithBruteForceInBothDirections) {
  std::set<std::string> met;
  check_property(400, [&]() -> std::string {
    const DType dtype = Draw::among({DType::bf16, DType::f16, DType::f32});
    const Combiner combiner =
        Draw::among({Combiner::add, Combiner::subtract, Combiner::multiply, Combiner::divide,
                     Combiner::reverse_subtract, Combiner::reverse_divide, Combiner::replace,
                     Combiner::maximum});
    std::vector<Scalar> terms(Draw::between(2, 5));
    for (Scalar& term : terms)
      term = from_double(dtype,
                         static_cast<double>(Draw::between(30, 400) * Draw::among({1, -1})) / 97);
    const std::set<double> legal = brute_force(combiner, terms);
    for (const double value : legal) {
      for (int step = -2; step <= 2 && value != 0; ++step) {
        const Scalar actual = from_bits(dtype, from_double(dtype, value).bits + step);
        const std::string verdict = *met.insert(judge_collision(combiner, terms, actual)).first;
        const bool is_right = legal.contains(to_double(actual))
                                  ? verdict == "exact" || verdict == "legal"
                                  : verdict == "wrong";
        if (!is_right)
          return fmt::format("{} of {} gives {}: {}", name_of(combiner),
                             format_elements(vector_of(terms)), to_string(actual), verdict);
      }
    }
    return {};
  });
  EXPECT_THAT(met, testing::ElementsAre("exact", "legal", "wrong"));
}

class LawfulFolding : public testing::TestWithParam<std::string> {};

TEST_P(LawfulFolding, IsNeverWrong) {
  std::set<std::string> met;
  const VariantBackend::Variation variation = refolding(lawful_folding(GetParam()));
  check_property(1500, [&]() -> std::string {
    fuzz::Sample sample = draw_sample(
        op_named(
            Draw::among({"scatter", "scatter", "select_and_scatter", "reduce", "reduce_window"})),
        Draw(Draw::among({12, 300})));
    const Shapes results = resolve_op(sample.op, shapes_of(sample.inputs));
    const Tensors actual = *variation(sample.op, {sample.inputs, results, sample.semantics});
    return *met.insert(judge(sample.op, sample.inputs, actual, {sample.semantics})).first == "wrong"
               ? samples::describe(sample)
               : "";
  });
  EXPECT_TRUE(met.contains("legal"));
}

INSTANTIATE_TEST_SUITE_P(Way, LawfulFolding, testing::Values("reverse", "shuffle", "tree", "widen"),
                         [](const auto& way) { return way.param; });

std::vector<Scalar> uniform(DType dtype, std::int64_t count, double low, double high,
                            std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<Scalar> terms(count);
  for (Scalar& term : terms)
    term = from_double(dtype, low + (high - low) * static_cast<double>(engine() >> 11) * 0x1p-53);
  return terms;
}

TEST(Judge, NeverPassesADroppedOrDoubledUpdate) {
  for (const auto& [dtype, count] :
       {std::pair(DType::f32, 3), std::pair(DType::f32, 40), std::pair(DType::f32, 3000),
        std::pair(DType::f32, 20'000), std::pair(DType::f64, 3000), std::pair(DType::bf16, 8),
        std::pair(DType::f16, 30)}) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const std::vector<Scalar> terms = uniform(dtype, count, 0.5, 1, seed);
      std::vector<Scalar> wrong = terms;
      seed % 2 == 0 ? wrong.pop_back() : wrong.push_back(terms[1]);
      EXPECT_THAT(judge_collision(Combiner::add, terms, fold_left(Combiner::add, wrong)),
                  testing::AnyOf("wrong", "inaccurate"))
          << name(dtype) << " " << count;
    }
  }
}

TEST(Judge, DoesNotPassTheLossOfAnUpdateThatFitsInTheBound) {
  std::vector<Scalar> terms = uniform(DType::f32, 2000, 0.5, 1, 1);
  terms.push_back(from_double(DType::f32, 0.05));
  EXPECT_EQ(judge_collision(Combiner::add, terms,
                            fold_left(Combiner::add, {terms.begin(), terms.end() - 1})),
            "inaccurate");
}

// What 23 roundings in f16 can come to is 1.1% of the product, or of the terms of one sign.
TEST(Judge, FailsADroppedUpdateThatRoundingCannotExplainInANarrowType) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const bool adds = seed % 2 == 0;
    const Combiner combiner = adds ? Combiner::add : Combiner::multiply;
    std::vector<Scalar> terms = uniform(DType::f16, 23, adds ? -1 : 0.9, 1.1, seed);
    const Scalar without_last = fold_left(combiner, terms);
    terms.push_back(from_double(DType::f16, adds ? 0.15 : 1.02));
    EXPECT_THAT(judge_collision(combiner, terms, without_last),
                testing::AnyOf("wrong", "inaccurate"))
        << seed;
  }
}

TEST(Judge, BoundsWhatItCannotSearch) {
  const auto shuffled = [](Combiner combiner, const std::vector<Scalar>& terms) {
    return judge_collision(combiner, terms, lawful_folding("shuffle")(combiner, terms, 3));
  };
  EXPECT_EQ(shuffled(Combiner::add, uniform(DType::f32, 1000, -1, 1, 1)), "bounded");
  EXPECT_EQ(shuffled(Combiner::multiply, uniform(DType::f32, 1000, 0.9, 1.1, 1)), "bounded");
  EXPECT_EQ(shuffled(Combiner::divide, uniform(DType::f64, 1000, 0.9, 1.1, 1)), "bounded");
  // The bound is about 13 here, and an update about 0.5.
  EXPECT_EQ(judge_collision(Combiner::add, uniform(DType::bf16, 100, -1, 1, 1),
                            from_double(DType::bf16, 0.123)),
            "inaccurate");
  EXPECT_EQ(judge_collision(Combiner::multiply, uniform(DType::f32, 1000, 0.3, 1.9, 1),
                            from_double(DType::f32, 5)),
            "undecided");
  const std::vector<Scalar> factors = uniform(DType::f32, 100, 0.9, 1.1, 1);
  EXPECT_EQ(judge_collision(Combiner::multiply, factors,
                            fold_left(Combiner::multiply, {factors.begin() + 1, factors.end()})),
            "wrong");
}

TEST(Judge, AllowsOneValueWhereEveryOrderIsExact) {
  const std::vector ones(4097, from_double(DType::f32, 1));
  EXPECT_EQ(judge_collision(Combiner::add, ones, from_double(DType::f32, 4096)), "wrong");
  EXPECT_EQ(judge_collision(Combiner::add, ones, from_double(DType::f32, 4097.0005)), "wrong");
}

TEST(Judge, KnowsNansInfinitiesAndZeros) {
  EXPECT_EQ(judge_collision(Combiner::add, "f32", "1, nan, 2", "-nan"), "legal");
  EXPECT_EQ(judge_collision(Combiner::maximum, "f32", "7, nan, 2", "7"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::add, "f32", "inf, 1, -inf", "inf"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::add, "f32", "3e38, -3e38, 3e38", "inf"), "legal");
  EXPECT_EQ(judge_collision(Combiner::add, "f32", "-0, 1, -1", "-0"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::subtract, "f32", "-0, 1, -1", "-0"), "legal");
  // -8 + 1 is -7 in f8e5m2, but 8 + 1 rounds to 8, so the updates cancel in one order.
  EXPECT_EQ(judge_collision(Combiner::subtract, "f8e5m2", "-0, -8, 1, 8", "-0"), "legal");
  EXPECT_EQ(judge_collision(Combiner::subtract, "f8e5m2", "0, -8, 1, 8", "-0"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::subtract, "f8e5m2", "-0, -8, 3, 8", "-0"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::add, "f32", "-0, -0, -0", "0"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::add, "f8e4m3fn", "448, 448", "448"), "legal");
  EXPECT_EQ(judge_collision(Combiner::replace, "f32", "1, nan", "-nan"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::replace, "s8", "1, 2, 3", "2"), "legal");
  EXPECT_EQ(judge_collision(Combiner::replace, "s8", "1, 2, 3", "1"), "wrong");
  EXPECT_EQ(judge_collision(Combiner::divide, "s8", "100, 2, 0", "33"), "legal");
}

// A difference with a NaN is some NaN, of either sign.
TEST(Judge, TakesAnyNanInAComputedComplexPart) {
  const Reduce op{Combiner::reverse_subtract, {0}};
  const Tensors inputs = {tensor("c64[1]", "{(1, -nan)}"), tensor("c64[]", "(3, 0)")};
  EXPECT_EQ(judge(op, inputs, {tensor("c64[]", "(-2, -nan)")}), "legal");
  EXPECT_NE(judge(op, inputs, {tensor("c64[]", "(-2, 0)")}), "legal");
}

TEST(Judge, FindsNoLeanInASumOfUnboundedSize) {
  EXPECT_EQ(legal::lean_of(std::array{1.0, 3.0, 7.0}, 1, INFINITY), 0);
}

TEST(Judge, HonoursDeclarationsTypeByType) {
  const Freedoms f32{Semantics::xla, {DType::f32}, {DType::f32}, {DType::f32}};
  const Freedoms f16{Semantics::xla, {DType::f16}, {DType::f16}, {DType::f16}};
  for (const auto& [freedoms, verdict] : {std::pair(f32, "legal"), std::pair(f16, "wrong")}) {
    EXPECT_EQ(judge_collision(Combiner::add, "f32", "0, 1e-40", "0", freedoms), verdict);
    EXPECT_EQ(judge_collision(Combiner::add, "f32", "1e-40, 2e-40, 1.2e-38", "1.2e-38", freedoms),
              verdict);
    EXPECT_EQ(judge_collision(Combiner::multiply, "f32", "-1e-45, inf", "-nan", freedoms), verdict);
    EXPECT_EQ(judge_collision(Combiner::replace, "f32", "1, nan", "-nan", freedoms), verdict);
    EXPECT_EQ(judge_collision(Combiner::maximum, "f32", "-1, 0, -0", "-0", freedoms), verdict);
    EXPECT_EQ(judge(Compare{Direction::gt}, {tensor("f32[]", "1e-40"), tensor("f32[]", "0")},
                    {tensor("pred[]", "false")}, freedoms),
              verdict);
  }
  EXPECT_EQ(judge_collision(Combiner::replace, "f32", "1, 1e-40", "0", f32), "wrong");
  EXPECT_EQ(judge_collision(Combiner::maximum, "f32", "-1, 0, 0", "-0", f32), "wrong");
}

TEST(Judge, WantsOneOrderForAllOperands) {
  const Tensors inputs = {tensor("s8[1]", "{0}"), tensor("f32[1]", "{0}"),
                          tensor("s8[2]", "{0, 0}"), tensor("s8[2]", "{1, 2}"),
                          tensor("f32[2]", "{10, 20}")};
  const Scatter op{Combiner::replace, {}, {0}, {0}, 1};
  EXPECT_EQ(judge(op, inputs, {tensor("s8[1]", "{1}"), tensor("f32[1]", "{10}")}), "legal");
  EXPECT_EQ(judge(op, inputs, {tensor("s8[1]", "{1}"), tensor("f32[1]", "{20}")}), "wrong");
  Scatter promising = op;
  promising.unique_indices = true;
  EXPECT_EQ(judge(promising, inputs, {tensor("s8[1]", "{1}"), tensor("f32[1]", "{20}")}),
            "undecided");
}

TEST(Judge, LetsAReductionRepeatItsInit) {
  const auto sum = [](const char* actual) {
    return judge(Reduce{Combiner::add, {0}}, {tensor("s32[3]", "{1, 2, 3}"), tensor("s32[]", "10")},
                 {tensor("s32[]", actual)});
  };
  EXPECT_EQ(sum("6"), "legal");
  EXPECT_EQ(sum("86"), "legal");
  EXPECT_EQ(sum("17"), "wrong");
  EXPECT_EQ(judge(Reduce{Combiner::add, {0}}, {tensor("f32[2]", "{1, 2}"), tensor("f32[]", "0")},
                  {tensor("f32[]", "4")}),
            "wrong");
}

TEST(Judge, LetsTiesMoveOnlyInAnUnstableSort) {
  const Tensors inputs = {tensor("f32[3]", "{2, 1, 2}"), tensor("s8[3]", "{0, 1, 2}")};
  const auto sorted = [&](bool is_stable, const char* values) {
    return judge(Sort{Direction::lt, 0, is_stable}, inputs,
                 {tensor("f32[3]", "{1, 2, 2}"), tensor("s8[3]", values)});
  };
  EXPECT_EQ(sorted(false, "{1, 2, 0}"), "legal");
  EXPECT_EQ(sorted(true, "{1, 2, 0}"), "wrong");
  EXPECT_EQ(sorted(false, "{1, 2, 2}"), "wrong");
  EXPECT_EQ(sorted(false, "{0, 1, 2}"), "wrong");
  EXPECT_EQ(judge(Sort{}, {tensor("f32[5]", "{2, 3, nan, 0, 1}")},
                  {tensor("f32[5]", "{0, 1, 2, 3, nan}")}),
            "undecided");
}

TEST(Judge, LetsOnlyStableHloPickFreelyAmongNans) {
  const Tensors inputs = {tensor("f32[3]", "{1, nan, 2}"), tensor("f32[1]", "{5}"),
                          tensor("f32[]", "0")};
  const auto picked = [&](Semantics semantics, const char* actual) {
    return judge(SelectAndScatter{.window_dimensions = {3}}, inputs, {tensor("f32[3]", actual)},
                 {semantics});
  };
  EXPECT_EQ(picked(Semantics::stablehlo, "{0, 5, 0}"), "legal");
  EXPECT_EQ(picked(Semantics::xla, "{0, 5, 0}"), "wrong");
  EXPECT_EQ(picked(Semantics::stablehlo, "{0, 5, 5}"), "wrong");
  EXPECT_EQ(picked(Semantics::stablehlo, "{0, 0, 0}"), "wrong");
}

std::string judge_text(const std::string& text, const Tensors& inputs, const Tensors& actual) {
  return judge(read_hlo(Source(text)), inputs, actual);
}

TEST(Judge, FollowsFreedomsThroughMovesAndArithmetic) {
  const auto program = [](const std::string& last) {
    return R"(r { a = s8[] parameter(0)  ROOT b = s8[] parameter(1) }
      ENTRY e { x = s8[2] parameter(0)  i = s8[2] constant({0, 0})  u = s8[2] constant({1, 2})
        s = s8[2] scatter(x, i, u), update_window_dims={}, inserted_window_dims={0},
            scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=r
        ROOT y = s8[2] )" +
           last + " }";
  };
  const Tensors x = {tensor("s8[2]", "{7, 8}")};
  EXPECT_EQ(judge_text(program("reverse(s), dimensions={0}"), x, {tensor("s8[2]", "{8, 1}")}),
            "legal");
  EXPECT_EQ(judge_text(program("reverse(s), dimensions={0}"), x, {tensor("s8[2]", "{8, 7}")}),
            "wrong");
  EXPECT_EQ(judge_text(program("add(s, s)"), x, {tensor("s8[2]", "{2, 16}")}), "bounded");
  EXPECT_EQ(judge_text(program("add(s, s)"), x, {tensor("s8[2]", "{5, 16}")}), "wrong");
  EXPECT_EQ(judge_text(program("add(s, s)"), x, {tensor("s8[2]", "{2, 15}")}), "wrong");
}

TEST(Judge, AllowsForFusionOnlyWhereAStepRounds) {
  const std::string text =
      "e { a = f32[] parameter(0) c = f32[] parameter(1) m = f32[] multiply(a, a) ROOT r = f32[] "
      "add(m, c) }";
  EXPECT_EQ(judge_text(text, {tensor("f32[]", "0.1"), tensor("f32[]", "-0.01")},
                       {Tensor(from_double(DType::f32, std::fma(0.1F, 0.1F, -0.01F)))}),
            "bounded");
  EXPECT_EQ(judge_text(text, {tensor("f32[]", "0.1"), tensor("f32[]", "-0.01")},
                       {tensor("f32[]", "1e-8")}),
            "wrong");
  EXPECT_EQ(judge_text(text, {tensor("f32[]", "3"), tensor("f32[]", "1")}, {tensor("f32[]", "11")}),
            "wrong");
}

TEST(Judge, LetsAPickedSubnormalBeFlushedWhereArithmeticFlushes) {
  const Program program = read_hlo(Source(R"(
    c { a = f32[] parameter(0)  i = s32[] parameter(1)  b = f32[] parameter(2)  j = s32[] parameter(3)
        p = pred[] compare(a, b), direction=GT  v = f32[] select(p, a, b)  k = s32[] select(p, i, j)
        ROOT r = (f32[], s32[]) tuple(v, k) }
    ENTRY e { x = f32[1] constant({-1})  y = s32[1] constant({0})  at = s32[1] constant({0})
      u = f32[1] constant({-1e-45})  w = s32[1] constant({5})
      ROOT s = (f32[1], s32[1]) scatter(x, y, at, u, w), update_window_dims={}, inserted_window_dims={0},
          scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=c })"));
  const Tensors flushed = {tensor("f32[1]", "{-0}"), tensor("s32[1]", "{5}")};
  const Freedoms flushing{.flushes_subnormals = {DType::f32}};
  EXPECT_EQ(judge(program, {}, flushed, flushing), "legal");
  EXPECT_EQ(judge(program, {}, flushed), "wrong");
  EXPECT_EQ(judge(program, {}, {tensor("f32[1]", "{-1}"), flushed[1]}, flushing), "wrong");
}

TEST(Judge, SearchesTheOrdersOfACustomCombiner) {
  const auto twice_plus = [](int count, const char* actual) {
    const std::string text = fmt::format(
        R"(c {{ a = s32[] parameter(0) b = s32[] parameter(1) t = s32[] add(a, a) ROOT r = s32[] add(t, b) }}
      ENTRY e {{ x = s32[1] constant({{1}})  z = s32[] constant(0)  i = s32[{0}] broadcast(z), dimensions={{}}  u = s32[{0}] iota(), iota_dimension=0
        ROOT s = s32[1] scatter(x, i, u), update_window_dims={{}}, inserted_window_dims={{0}},
            scatter_dims_to_operand_dims={{0}}, index_vector_dim=1, to_apply=c }})",
        count);
    return judge_text(text, {}, {tensor("s32[1]", actual)});
  };
  EXPECT_EQ(twice_plus(3, "{14}"), "legal");  // 8 + 4 * 1 + 2 * 0 + 2
  EXPECT_EQ(twice_plus(3, "{15}"), "wrong");
  EXPECT_EQ(twice_plus(30, "{15}"), "undecided");
}

}  // namespace

}  // namespace optruth
