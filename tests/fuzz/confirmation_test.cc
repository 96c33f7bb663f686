#include "fuzz/campaign/confirmation.h"

#include "conformance/format/generated_tensors.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/numeric/floats.h"
#include "tests/support/support.h"
#include "tests/support/variant_backend.h"

namespace optruth {
namespace {

// The back end's first `bad_answers` sums are off by a half, which the worst-case bound allows.
Outcome confirmed_after(int bad_answers) {
  Case test;
  test.subject = Reduce{Combiner::add, {0}};
  test.inputs = {random_tensor({DType::f32, {20'000}}, 9, "-1", "1"),
                 {Shape(DType::f32, {}), [] { return tensor("f32[]", "0"); }}};
  VariantBackend backend([&](const AnyOp& op, const Invocation& call) -> std::optional<Tensors> {
    const double sum = to_double(evaluate_op(op, call.inputs)[0].at(0));
    return Tensors{Tensor(from_double(DType::f32, sum + (bad_answers-- > 0 ? 0.5 : 0)))};
  });
  return fuzz::run_and_confirm(test, backend, {});
}

TEST(Confirmation, InaccuracyStandsOnlyIfFreshDataShowsItToo) {
  EXPECT_EQ(confirmed_after(0).verdict, Verdict::pass);
  EXPECT_EQ(confirmed_after(1).verdict, Verdict::undecided);
  EXPECT_THAT(confirmed_after(1).detail, HasSubstr("accurate on fresh data"));
  EXPECT_EQ(confirmed_after(100).verdict, Verdict::fail);
  EXPECT_EQ(confirmed_after(100).grade, Grade::inaccurate);
}

}  // namespace
}  // namespace optruth
