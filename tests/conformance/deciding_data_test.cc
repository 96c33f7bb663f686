// A case that passes a wrong answer checks nothing, so each is sent several.
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include "conformance/format/suite.h"
#include "conformance/model/extraction.h"
#include "conformance/runner/runner.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "tests/support/support.h"
#include "tests/support/variant_backend.h"

namespace optruth {
namespace {

using Spoiler = Scalar (*)(const Scalar& right);

Scalar junk(const Scalar& right) {
  const Scalar first = from_integer(right.dtype, 77);
  return first == right ? from_integer(right.dtype, 0) : first;
}

Scalar zero(const Scalar& right) { return {right.dtype}; }

// By 2^-9 of itself in f32 and f64, by four places in a narrower float, and otherwise by one bit.
Scalar slightly_wrong(const Scalar& right) {
  const ElementType& type = info(right.dtype);
  if (type.is(kComplex)) return junk(right);
  if (type.is(kFloat) && is_nan(right)) return zero(right);
  return from_bits(
      right.dtype,
      right.bits ^ (type.is(kFloat) ? 1ULL << std::max(type.mantissa_bits - 8, 2) : 1));
}

class SpoilingBackend final : public Backend {
 public:
  explicit SpoilingBackend(Spoiler spoil, Semantics semantics) : spoil_(spoil) {
    declared_.freedoms.semantics = semantics;
  }

  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& request) override {
    if (request.refusal != nullptr) return {Reply::Kind::rejected};
    Tensors results =
        evaluate_program(*request.program, request.inputs, {declared_.freedoms.semantics});
    for (Tensor& result : results) {
      for (std::int64_t k = 0; k < result.elements(); ++k) {
        const Scalar wrong = spoil_(result.at(k));
        has_spoiled_ |= wrong != result.at(k);
        result.set(k, wrong);
      }
    }
    return {.outputs = results};
  }

  bool has_spoiled() const { return has_spoiled_; }

 private:
  Spoiler spoil_;
  Declarations declared_{.name = "spoiling", .reads_op = true};
  bool has_spoiled_ = false;
};

std::set<std::string> cases_that_let_a_wrong_answer_by(const Suite& suite) {
  std::set<std::string> names;
  for (const Case& test : suite.cases) {
    for (const Spoiler spoil : {junk, zero, slightly_wrong}) {
      SpoilingBackend backend(spoil, test.semantics);
      const Outcome outcome = run_case(test, backend);
      if (backend.has_spoiled() && outcome.verdict != Verdict::fail) names.insert(test.name);
    }
  }
  return names;
}

Suite extracted_sums(const Scratch& scratch, std::string_view dtype, const Freedoms& profile = {}) {
  const std::string in_f32 = R"(
    times { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT r = f32[] multiply(a, b) }
    add { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT r = f32[] add(a, b) }
    ge { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT r = pred[] compare(a, b), direction=GE }
    ENTRY e { x = f32[6,9000] parameter(0)  i = s32[6] parameter(1)  z = f32[] constant(0)
      rows = f32[6] reduce(x, z), dimensions={1}, to_apply=add
      all = f32[] reduce(x, z), dimensions={0,1}, to_apply=add
      one = f32[] constant(1)  products = f32[6] reduce(x, one), dimensions={1}, to_apply=times
      pool = f32[3,90] reduce-window(x, z), window={size=2x100 stride=2x100}, to_apply=add
      back = f32[6,9000] select-and-scatter(x, pool, z), window={size=2x100 stride=2x100},
          select=ge, scatter=add
      sums = f32[6] scatter(rows, i, rows), update_window_dims={}, inserted_window_dims={0},
          scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=add
      ROOT t = (f32[], f32[6,9000], f32[6]) tuple(all, back, sums) })";
  const Program model = read_hlo(Source(boost::replace_all_copy(in_f32, "f32", dtype)));
  const Extraction extraction =
      extract_cases(model, Dialect::hlo, "model",
                    {"reduce", "reduce_window", "select_and_scatter", "scatter"}, profile);
  write_case_file(scratch.path() / "model.yaml", extraction.cases);
  return load_suite(std::vector{scratch.path()});
}

// It rounds every f32 operand to `narrow` before it works.
int failures_with_operands_in(DType narrow, const Suite& suite) {
  VariantBackend backend([&](const AnyOp& op, Invocation call) -> std::optional<Tensors> {
    for (Tensor& input : call.inputs) {
      if (input.dtype() == DType::f32) input = converted(converted(input, narrow), DType::f32);
    }
    return evaluate_op(op, call.inputs);
  });
  return static_cast<int>(std::ranges::count_if(suite.cases, [&](const Case& test) {
    return run_case(test, backend).verdict == Verdict::fail;
  }));
}

TEST(DecidingData, EveryBundledCaseFailsAWrongAnswerButThese) {
  const std::set<std::string> excused = {
      // A back end may give any value for these.
      "convert/float-to-integer-saturates",
      "convert/nan-without-an-encoding-is-minus-zero",
      "divide/lowest-by-minus-one",
      "divide/signed-by-zero",
      "divide/unsigned-by-zero-is-all-ones",
      "nd4j.scatter_div/integer-edges-do-not-trap",
      "remainder/by-zero-and-overflow",
      "scatter/divide-by-zero-and-overflow",
      "shift_right_arithmetic/too-far-leaves-the-sign",
      // No standard fixes these, so a difference is undecided.
      "abs/complex-infinity-beats-a-signalling-nan",
      "abs/complex-infinity-beats-nan",
      "abs/complex-squares-do-not-overflow-or-underflow",
      "compare/total-order-puts-the-fnuz-nan-lowest",
      "convert/f8e8m0fnu-has-no-zero-and-no-sign",
      "convert/f8e8m0fnu-rounds-ties-up",
      "divide/complex-by-zero-is-nan",
      "divide/complex-quotient-does-not-overflow",
      "gather/batching-size-0-gives-zeros",
      "gather/collapsed-size-0-gives-zeros",
      "imag/has-no-bit-set-in-a-type-without-zero",
      "gather/empty-operand-gives-zeros",
      "gather/empty-slice-gives-zero-bits-in-a-type-without-zero",
      "minimum/complex-with-a-nan-part-is-returned",
      "reduce_precision/f8-without-infinities-overflows-to-nan",
      "rng_bit_generator/default-is-philox",
      "sign/complex-zero-and-nan",
      // These pin the canonical rounding, by a cancellation that leaves other back ends a wide
      // range.
      "call/fusion-rounds-each-op",
      "scatter/f64-cancellation-follows-the-indices",
      // Their reducers do arithmetic, and may take the init any number of times. No search of that
      // ends.
      "program/reducer-uses-an-outer-value",
      "reduce/accumulated-value-is-on-the-left",
      "reduce/computation-spells-out-the-order",
  };
  EXPECT_EQ(cases_that_let_a_wrong_answer_by(load_suite(std::vector{bundled("cases")})), excused);
}

TEST(DecidingData, EveryExtractedCaseFailsAWrongAnswer) {
  for (const char* dtype : {"f32", "bf16", "f16", "s32"}) {
    const Scratch scratch;
    const Suite suite = extracted_sums(scratch, dtype);
    ASSERT_EQ(suite.cases.size(), 6);
    EXPECT_THAT(cases_that_let_a_wrong_answer_by(suite), testing::IsEmpty()) << dtype;
  }
}

TEST(DecidingData, AnExtractedQuestionHasBothAnswers) {
  const Program model = read_hlo(Source(R"(
    both { a = pred[] parameter(0)  b = pred[] parameter(1)  ROOT r = pred[] and(a, b) }
    either { a = pred[] parameter(0)  b = pred[] parameter(1)  ROOT r = pred[] or(a, b) }
    ENTRY e { x = f32[40,300] parameter(0)  yes = pred[] constant(true)  no = pred[] constant(false)
      same = pred[40,300] compare(x, x), direction=EQ  finite = pred[40,300] is-finite(x)
      all = pred[40] reduce(same, yes), dimensions={1}, to_apply=both
      any = pred[40] reduce(finite, no), dimensions={1}, to_apply=either
      ROOT t = (pred[40], pred[40]) tuple(all, any) })"));
  const Scratch scratch;
  write_case_file(
      scratch.path() / "model.yaml",
      extract_cases(model, Dialect::hlo, "model", {"compare", "is_finite", "reduce"}).cases);
  const Suite suite = load_suite(std::vector{scratch.path()});
  ASSERT_EQ(suite.cases.size(), 4);
  for (const Case& test : suite.cases) {
    for (const Spoiler constant :
         {zero, +[](const Scalar& x) { return from_integer(x.dtype, 1); }}) {
      SpoilingBackend backend(constant, test.semantics);
      EXPECT_EQ(run_case(test, backend).verdict, Verdict::fail) << test.name;
    }
  }
}

TEST(DecidingData, ExtractedFunctionsAndProductsShowWrongOnes) {
  const Program model = read_hlo(Source(R"(ENTRY e {
    x = f32[20,300] parameter(0)  image = f32[1,3,9,9] parameter(1)  kernel = f32[4,3,3,3] parameter(2)
    t = f32[20,300] tanh(x)  l = f32[20,300] log(x)  p = f32[20,300] power(t, l)
    d = f32[20,20] dot(p, x), lhs_contracting_dims={1}, rhs_contracting_dims={1}
    c = f32[1,4,9,9] convolution(image, kernel), window={size=3x3 pad=1_1x1_1}, dim_labels=bf01_oi01->bf01
    k = (f32[20,2], s32[20,2]) topk(d), k=2, largest=true
    f = f32[20,20] cholesky(d), lower=true
    s = f32[20,300] triangular-solve(f, x), left_side=true, lower=true
    ROOT r = c64[20,151] fft(s), fft_type=RFFT, fft_length={300} })"));
  const Scratch scratch;
  write_case_file(scratch.path() / "model.yaml",
                  extract_cases(model, Dialect::hlo, "model", {}).cases);
  const Suite suite = load_suite(std::vector{scratch.path()});
  ASSERT_EQ(suite.cases.size(), 9);
  EXPECT_THAT(cases_that_let_a_wrong_answer_by(suite), testing::IsEmpty());
  EXPECT_EQ(failures_with_operands_in(DType::bf16, suite), 9);
  VariantBackend confused([](const AnyOp& op, const Invocation& call) -> std::optional<Tensors> {
    if (op.name() != "tanh") return std::nullopt;
    return evaluate_op(AnyOp(op_named("sine")), call.inputs);
  });
  EXPECT_EQ(run_case(suite.cases[0], confused).verdict, Verdict::fail);
}

TEST(DecidingData, EachExtractedSumShowsRoundedOperands) {
  const Scratch scratch;
  EXPECT_EQ(failures_with_operands_in(DType::bf16, extracted_sums(scratch, "f32")), 5);
}

// The interpreter adds bf16 in bf16.
TEST(DecidingData, AnExtractedSumShowsABrokenPromiseOfAnAccumulator) {
  const Freedoms promise{.accumulates_in = {{DType::bf16, DType::f32}}};
  const Scratch scratch;
  const Case rows = extracted_sums(scratch, "bf16", promise).cases[0];
  VariantBackend narrow([](const AnyOp&, const Invocation&) { return std::nullopt; });
  VariantBackend wide(refolding(lawful_folding("widen")));
  EXPECT_EQ(run_case(rows, narrow, {.profile = promise}).verdict, Verdict::fail);
  EXPECT_EQ(run_case(rows, wide, {.profile = promise}).verdict, Verdict::pass);
}

TEST(DecidingData, EachKindOfSumShowsRoundedOperands) {
  Suite suite = load_suite(std::vector{bundled("cases")});
  filter_cases(suite, std::vector<std::string>{"*/f32-sum-keeps-every-bit"});
  EXPECT_EQ(failures_with_operands_in(DType::bf16, suite), 4);
}

}  // namespace
}  // namespace optruth
