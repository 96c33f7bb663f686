// What the judge makes of whole programs. Each test sends right answers and wrong ones.
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/legal/judge.h"
#include "interpreter/numeric/floats.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

// A program with its inputs, to which answers are put.
class Question {
 public:
  Question(const std::string& hlo, Tensors inputs, Freedoms freedoms = {})
      : program_(read_hlo(Source(hlo))),
        inputs_(std::move(inputs)),
        freedoms_(std::move(freedoms)) {}

  Judgement judged(const Tensors& answer) const {
    return judge_results(program_, inputs_, freedoms_, answer);
  }
  std::string of(const Tensors& answer) const {
    constexpr auto kWords =
        std::to_array({"pass", "pass", "pass", "undecided", "inaccurate", "wrong"});
    return kWords[static_cast<std::size_t>(judged(answer).ruling.legality)];
  }
  std::string of(const std::string& type, const std::string& elements) const {
    return of({tensor(type, elements)});
  }

 private:
  Program program_;
  Tensors inputs_;
  Freedoms freedoms_;
};

std::string adding(const std::string& dtype) {
  return fmt::format(
      "add {{ a = {0}[] parameter(0) b = {0}[] parameter(1) ROOT r = {0}[] add(a, b) }}\n", dtype);
}

// Its `reducer` makes the value v and the index x from the terms (a, i) and (b, j).
Question picking(const std::string& reducer, const Tensor& values, const std::string& init) {
  return {fmt::format(R"(
    pick {{ a = f32[] parameter(0) i = s32[] parameter(1) b = f32[] parameter(2) j = s32[] parameter(3)
      {1}  ROOT r = (f32[], s32[]) tuple(v, x) }}
    ENTRY e {{ x = f32[{0}] parameter(0)  places = s32[{0}] iota(), iota_dimension=0
      init = f32[] constant({2})  first = s32[] constant(0)
      both = (f32[], s32[]) reduce(x, places, init, first), dimensions={{0}}, to_apply=pick
      ROOT r = s32[] get-tuple-element(both), index=1 }})",
                      values.elements(), reducer, init),
          {values}};
}

// They lie in [0, 100), but for those that are given.
Tensor many_with(const std::map<std::int64_t, double>& given) {
  return generate({DType::f32, {5000}}, [&](const Dims& i) {
    return from_double(
        DType::f32, given.contains(i[0]) ? given.at(i[0]) : static_cast<double>(i[0] * 37 % 100));
  });
}

constexpr auto kFirstGreatestOrNan = R"(
  g = pred[] compare(a, b), direction=GT  n = pred[] compare(a, a), direction=NE  w = pred[] or(g, n)
  e = pred[] compare(a, b), direction=EQ  l = pred[] compare(i, j), direction=LT
  t = pred[] and(e, l)  k = pred[] or(w, t)  v = f32[] select(w, a, b)  x = s32[] select(k, i, j))";

TEST(Pickers, AnArgmaxHasOneAnswerAtAnyLength) {
  const Question tied = picking(kFirstGreatestOrNan, many_with({{700, 500}, {4100, 500}}), "-inf");
  EXPECT_EQ(tied.of("s32[]", "700"), "pass");
  for (const char* index : {"4100", "701", "0", "-40", "7777"})
    EXPECT_EQ(tied.of("s32[]", index), "wrong") << index;
}

TEST(Pickers, AnyNanMayWinButNoNumber) {
  const Question question =
      picking(kFirstGreatestOrNan, many_with({{5, 500}, {90, NAN}, {3000, NAN}}), "-inf");
  EXPECT_EQ(question.of("s32[]", "90"), "pass");
  EXPECT_EQ(question.of("s32[]", "3000"), "pass");
  EXPECT_EQ(question.of("s32[]", "5"), "wrong");
  EXPECT_EQ(question.of("s32[]", "91"), "wrong");
}

TEST(Pickers, AreKnownByWhatTheyDo) {
  const Tensor values = many_with({{10, -1}, {2000, -1}, {4000, -1}});
  const Question last_least = picking(R"(v = f32[] minimum(b, a)  later = s32[] maximum(i, j)
    l = pred[] compare(b, a), direction=GT  e = pred[] compare(b, a), direction=EQ
    s = s32[] select(l, i, j)  x = s32[] select(e, later, s))",
                                      values, "inf");
  EXPECT_EQ(last_least.of("s32[]", "4000"), "pass");
  EXPECT_EQ(last_least.of("s32[]", "2000"), "wrong");

  const Question any_least = picking(R"(l = pred[] compare(a, b), direction=LE
    v = f32[] select(l, a, b)  x = s32[] select(l, i, j))",
                                     values, "inf");
  for (const char* index : {"10", "2000", "4000"}) EXPECT_EQ(any_least.of("s32[]", index), "pass");
  for (const char* index : {"11", "0", "4001"}) EXPECT_EQ(any_least.of("s32[]", index), "wrong");
}

// (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and rounding loses the last of those.
constexpr auto kSquareLessOne = R"(x = f32[] parameter(0)  one = f32[] constant(1)
  square = f32[] multiply(x, x)  ROOT r = f32[] subtract(square, one))";

TEST(Enclosures, AllowFusionUnlessTheProfileDoesNot) {
  const std::string text = fmt::format("ENTRY e {{ {} }}", kSquareLessOne);
  const Tensors inputs = {tensor("f32[]", "1.000244140625")};
  const Tensors fused = {Tensor(from_double(DType::f32, 0x1p-11 + 0x1p-24))};
  EXPECT_EQ(Question(text, inputs).of(fused), "pass");
  EXPECT_EQ(Question(text, inputs, {.excess_precision = false}).of(fused), "wrong");
  for (const char* junk : {"1e9", "0", "nan", "0.000489"})
    EXPECT_EQ(Question(text, inputs).of("f32[]", junk), "wrong") << junk;
}

TEST(Enclosures, AllowRegroupingAcrossInstructionsButNoMore) {
  const std::string text = R"(ENTRY e { x = f32[] parameter(0)  big = f32[] constant(1e8)
    s = f32[] add(x, big)  ROOT r = f32[] subtract(s, big) })";
  const Tensors inputs = {tensor("f32[]", "1")};
  EXPECT_EQ(Question(text, inputs).of("f32[]", "1"), "pass");
  EXPECT_EQ(Question(text, inputs).of("f32[]", "1e30"), "wrong");
  EXPECT_EQ(Question(text, inputs).of("f32[]", "100"), "wrong");
  const Freedoms as_written{.excess_precision = false, .regroups_instructions = false};
  EXPECT_EQ(Question(text, inputs, as_written).of("f32[]", "1"), "wrong");
}

TEST(Enclosures, AnUncertainBranchTouchesOnlyWhatDependsOnIt) {
  const Question question(R"(
    up { p = f32[] parameter(0)  ROOT q = f32[] abs(p) }
    down { p = f32[] parameter(0)  ROOT q = f32[] negate(p) }
    ENTRY e { x = f32[] parameter(0)  k = s32[2] parameter(1)  two = f32[] constant(2)
      square = f32[] multiply(x, x)  rounded = f32[] constant(1.00048828125)
      more = pred[] compare(square, rounded), direction=GT
      b = f32[] conditional(more, two, two), true_computation=up, false_computation=down
      r = s32[2] reverse(k), dimensions={0}
      ROOT t = (f32[], s32[2]) tuple(b, r) })",
                          {tensor("f32[]", "1.000244140625"), tensor("s32[2]", "{1, 2}")});
  const Tensor reversed = tensor("s32[2]", "{2, 1}");
  EXPECT_EQ(question.of({tensor("f32[]", "-2"), reversed}), "pass");
  EXPECT_EQ(question.of({tensor("f32[]", "2"), reversed}), "pass");
  EXPECT_EQ(question.of({tensor("f32[]", "3"), reversed}), "wrong");
  EXPECT_EQ(question.of({tensor("f32[]", "-2"), tensor("s32[2]", "{1, 2}")}), "wrong");
}

// 0.7 is a little less in f32, so ten times it is just under 7 until it is rounded.
TEST(Enclosures, AnUncertainIndexGivesEachOfItsChoices) {
  const Question question(
      R"(ENTRY e { x = f32[] parameter(0)  table = s32[9] parameter(1)
      ten = f32[] constant(10)  p = f32[] multiply(x, ten)  i = s32[] convert(p)
      ROOT r = s32[1] dynamic-slice(table, i), dynamic_slice_sizes={1} })",
      {tensor("f32[]", "0.7"), tensor("s32[9]", "{0, 10, 20, 30, 40, 50, 60, 70, 80}")});
  for (const char* right : {"{60}", "{70}"}) EXPECT_EQ(question.of("s32[1]", right), "pass");
  for (const char* wrong : {"{50}", "{65}", "{80}"})
    EXPECT_EQ(question.of("s32[1]", wrong), "wrong");
}

// Its `step` makes the value `next` from c, which starts as `first`.
Question looping(int turns, const std::string& step, const std::string& first) {
  return {fmt::format(R"(
    more {{ s = (s32[], f32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0
      n = s32[] constant({})  ROOT c = pred[] compare(i, n), direction=LT }}
    step {{ s = (s32[], f32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0
      c = f32[] get-tuple-element(s), index=1  one = s32[] constant(1)  j = s32[] add(i, one)
      {}  ROOT t = (s32[], f32[]) tuple(j, next) }}
    ENTRY e {{ c = f32[] parameter(0)  z = s32[] constant(0)  t = (s32[], f32[]) tuple(z, c)
      w = (s32[], f32[]) while(t), condition=more, body=step
      ROOT r = f32[] get-tuple-element(w), index=1 }})",
                      turns, step),
          {tensor("f32[]", first)}};
}

TEST(Enclosures, FollowALoop) {
  const Question question =
      looping(10, "k = f32[] constant(1.1)  next = f32[] multiply(c, k)", "1");
  const auto power = [](int n) {
    return Tensors{Tensor(from_double(DType::f32, std::pow(double{1.1F}, n)))};
  };
  EXPECT_EQ(question.of(power(10)), "pass");
  EXPECT_EQ(question.of(power(9)), "wrong");
  EXPECT_EQ(question.of("f32[]", "2.5938"), "wrong");
}

// Its enclosure reaches past 100, although every turn brings c closer to x.
TEST(Enclosures, ThatOvergrowDoNotHideAWrongAnswer) {
  const Question question = looping(200, R"(x = f32[] constant(1.5)  gap = f32[] subtract(x, c)
      k = f32[] constant(0.1)  part = f32[] multiply(k, gap)  next = f32[] add(c, part))",
                                    "0");
  EXPECT_EQ(question.of("f32[]", "1.5"), "pass");
  for (const char* wrong : {"0", "1.503", "100"})
    EXPECT_EQ(question.of("f32[]", wrong), "inaccurate") << wrong;
}

TEST(Enclosures, LetACompilerSeeThroughAZeroThatTheProgramMade) {
  const std::string masking = R"(ENTRY e { m = pred[3] parameter(0)  x = f32[3] parameter(1)
    f = f32[3] convert(m)  ROOT r = f32[3] multiply(f, x) })";
  const Tensors inputs = {tensor("pred[3]", "{false, false, true}"),
                          tensor("f32[3]", "{-2, inf, -3}")};
  EXPECT_EQ(Question(masking, inputs).of("f32[3]", "{0, 0, -3}"), "pass");
  EXPECT_EQ(Question(masking, inputs).of("f32[3]", "{0, 1, -3}"), "wrong");
  EXPECT_EQ(Question(masking, inputs).of("f32[3]", "{0, 0, 0}"), "wrong");
  EXPECT_EQ(Question(masking, inputs, {.regroups_instructions = false}).of("f32[3]", "{0, 0, -3}"),
            "wrong");

  const auto plus_zero = [](const std::string& zero, const Tensors& given) {
    return Question("ENTRY e { x = f32[] parameter(0)  z = f32[] " + zero +
                        "  ROOT r = f32[] add(x, z) }",
                    given)
        .of("f32[]", "-0");
  };
  EXPECT_EQ(plus_zero("constant(0)", {tensor("f32[]", "-0")}), "pass");
  EXPECT_EQ(plus_zero("parameter(1)", {tensor("f32[]", "-0"), tensor("f32[]", "0")}), "wrong");
}

TEST(Enclosures, DecideAProductWhoseFactorsBalance) {
  const Question question(R"(ENTRY e { x = f16[] parameter(0)  small = f16[] constant(0.001)
    large = f16[] constant(1000)  p = f16[] multiply(x, small)  ROOT r = f16[] multiply(p, large) })",
                          {tensor("f16[]", "1.3")});
  EXPECT_EQ(question.of("f16[]", "1.3"), "pass");
  EXPECT_EQ(question.of("f16[]", "0"), "wrong");
}

TEST(Enclosures, AllowAPartialSumInLongDouble) {
  const Question question(
      adding("f64") + R"(ENTRY e { x = f64[1] parameter(0)  u = f64[3] parameter(1)
      i = s32[3] constant({0, 0, 0})
      ROOT r = f64[1] scatter(x, i, u), update_window_dims={}, inserted_window_dims={0},
        scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=add })",
      {tensor("f64[1]", "{-0.4}"), tensor("f64[3]", "{0.1, 1.2, 0.3}")});
  const auto updates = static_cast<double>(static_cast<long double>(0.1) + 1.2 + 0.3);
  EXPECT_EQ(question.of("f64[1]", fmt::format("{{{}}}", -0.4 + updates)), "pass");
  EXPECT_EQ(question.of("f64[1]", "{1.20000000000001}"), "wrong");
}

// In a long double, 1 + 2^-53 + 2^-70 becomes a tie, which then goes down.
TEST(Enclosures, AllowOneStepToRoundTwice) {
  const auto sum = [](double small, const Freedoms& freedoms, double answer) {
    return Question(
               "ENTRY e { x = f64[] parameter(0) y = f64[] constant(1) ROOT r = f64[] add(x, y) }",
               {Tensor(from_double(DType::f64, small))}, freedoms)
        .of({Tensor(from_double(DType::f64, answer))});
  };
  EXPECT_EQ(sum(0x1p-53 + 0x1p-70, {}, 1), "pass");
  EXPECT_EQ(sum(0x1p-53 + 0x1p-70, {.excess_precision = false}, 1), "wrong");
  EXPECT_EQ(sum(0x1p-53 + 0x1p-58, {}, 1), "wrong");
  EXPECT_EQ(sum(0x1p-53, {}, 1 + 0x1p-52), "wrong");
}

TEST(Enclosures, ASortIsBlamedOnlyForWhatNoOrderOfTiesGives) {
  const Question question(R"(
    less { a = f32[] parameter(0) b = f32[] parameter(1) i = s32[] parameter(2) j = s32[] parameter(3)
      ROOT r = pred[] compare(a, b), direction=LT }
    ENTRY e { k = f32[40] parameter(0)  p = s32[40] iota(), iota_dimension=0
      s = (f32[40], s32[40]) sort(k, p), dimensions={0}, to_apply=less
      ROOT r = s32[40] get-tuple-element(s), index=1 })",
                          {Tensor(Shape(DType::f32, {40}))});
  Tensor payload =
      generate({DType::s32, {40}}, [](const Dims& i) { return from_bits(DType::s32, 39 - i[0]); });
  EXPECT_EQ(question.of({payload}), "pass");
  payload.set(30, from_bits(DType::s32, 999));
  EXPECT_EQ(question.judged({payload}).blamed, std::vector<Dims>{{30}});
}

TEST(Profiles, AllowAReciprocalAndUlpsOnlyWhereDeclared) {
  const auto third_of_five = [](const Freedoms& freedoms, const char* answer) {
    return Question(
               "ENTRY e { x = f32[] parameter(0) y = f32[] constant(3) ROOT r = f32[] divide(x, y) "
               "}",
               {tensor("f32[]", "5")}, freedoms)
        .of("f32[]", answer);
  };
  EXPECT_EQ(third_of_five({}, "1.6666667"), "wrong");
  EXPECT_EQ(third_of_five({.divides_by_reciprocal = true}, "1.6666667"), "pass");
  EXPECT_EQ(third_of_five({.divides_by_reciprocal = true}, "1.6666665"), "wrong");
  EXPECT_EQ(third_of_five({.division_ulps = {{DType::f32, 2}}}, "1.6666665"), "pass");
  EXPECT_EQ(third_of_five({.division_ulps = {{DType::f32, 2}}}, "1.666668"), "wrong");
  EXPECT_EQ(third_of_five({.division_ulps = {{DType::f16, 2}}}, "1.6666665"), "wrong");
}

TEST(Profiles, AllowSaturationOnlyWhereDeclared) {
  const auto doubled = [](bool saturates, const char* answer) {
    return Question("ENTRY e { x = s8[] parameter(0) ROOT r = s8[] add(x, x) }",
                    {tensor("s8[]", "100")}, {.saturates_integers = saturates})
        .of("s8[]", answer);
  };
  EXPECT_EQ(doubled(false, "127"), "wrong");
  EXPECT_EQ(doubled(true, "127"), "pass");
  EXPECT_EQ(doubled(true, "-56"), "pass");
  EXPECT_EQ(doubled(true, "100"), "wrong");
}

TEST(Profiles, APromisedAccumulatorRulesOutTheCanonicalSum) {
  const std::string text = adding("bf16") + R"(ENTRY e { x = bf16[4096] parameter(0)
    z = bf16[] constant(0)  ROOT r = bf16[] reduce(x, z), dimensions={0}, to_apply=add })";
  const Tensors ones = {Tensor({DType::bf16, {4096}}, from_double(DType::bf16, 1))};
  const Question plain(text, ones);
  const Question promised(text, ones, {.accumulates_in = {{DType::bf16, DType::f32}}});
  EXPECT_EQ(plain.of("bf16[]", "256"), "pass");
  EXPECT_EQ(plain.of("bf16[]", "4096"), "pass");
  EXPECT_EQ(plain.of("bf16[]", "1e7"), "wrong");
  EXPECT_THAT(plain.judged({tensor("bf16[]", "1e7")}).remarks[0][0],
              AllOf(StartsWith("exactly 4096"), HasSubstr("legal: from ")));
  EXPECT_EQ(promised.of("bf16[]", "4096"), "pass");
  EXPECT_EQ(promised.of("bf16[]", "256"), "wrong");
}

}  // namespace
}  // namespace optruth
