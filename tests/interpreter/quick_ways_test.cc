// Each quick loop of the interpreter is held to its plain definition.
#include "fuzz/generate/fuzzing.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/implementation.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/functions/functions.h"
#include "interpreter/tensor/doubles.h"
#include "tests/support/samples.h"

namespace optruth {
namespace {

using fuzz::Draw;

// Of any kind of values, special ones included.
Draw any_draw(std::int64_t most_elements) {
  return Draw(
      fuzz::Setting{most_elements, nullptr, static_cast<fuzz::Values>(Draw::between(0, 8))});
}

std::string first_difference(const fuzz::Sample& sample, const Tensor& result,
                             const std::function<Scalar(std::int64_t)>& plain) {
  for (std::int64_t k = 0; k < result.elements(); ++k) {
    if (result.at(k) != plain(k))
      return fmt::format("element {} of {}", k, samples::describe(sample));
  }
  return "";
}

TEST(QuickWays, ContractionsGiveWhatTheirDefinitionGives) {
  for (const char* name : {"dot_general", "convolution"}) {
    check_property(600, [&] {
      fuzz::Sample sample = draw_sample(op_named(name), any_draw(Draw::among({40, 400})));
      const Invocation call{sample.inputs, resolve_op(sample.op, shapes_of(sample.inputs))};
      return first_difference(sample, invoke(sample.op, call)[0],
                              [&](std::int64_t k) { return contract_plainly(sample.op, call, k); });
    });
  }
}

TEST(QuickWays, ARunningFoldGivesWhatEachWindowGives) {
  check_property(300, [] {
    const DType dtype = Draw::among({DType::f32, DType::bf16, DType::s8});
    const Dims extents = {Draw::between(1, 4), Draw::between(1, 6), Draw::between(1, 3)};
    const std::int64_t axis = Draw::between(0, 2);
    ReduceWindow op{Draw::among({Combiner::add, Combiner::maximum, Combiner::subtract}), {1, 1, 1}};
    op.window_dimensions[axis] = extents[axis];
    PaddingPairs padding(3);
    padding[axis] = {extents[axis] - 1, 0};
    op.padding = padding;
    const Tensor init = Draw::one_in(2) ? Tensor(Shape(dtype, {})) : samples::drawn({dtype, {}});
    fuzz::Sample sample{op, {samples::drawn({dtype, extents}), init}};
    const Invocation call{sample.inputs, resolve_op(sample.op, shapes_of(sample.inputs)),
                          Draw::among({Semantics::xla, Semantics::stablehlo})};
    const std::unique_ptr<FoldTerms> terms =
        implementation_of(sample.op).fold.terms(sample.op, call);
    return first_difference(sample, invoke(sample.op, call)[0], [&](std::int64_t k) {
      Scalar total = init.at(0);
      for (const std::int64_t term : terms->of(k).list())
        total = combine(op.combiner, total,
                        term == TermOffsets::kInit ? init.at(0) : call.inputs[0].at(term));
      return total;
    });
  });
}

TEST(QuickWays, WholeTensorsGiveWhatEachElementGives) {
  for (const OpDefinition& op : registered_ops()) {
    const PointwiseHooks& hooks = implementation_of(op).pointwise;
    if (hooks.all_elements == nullptr) continue;
    check_property(op.name == "convert" ? 2000 : 40, [&] {
      const fuzz::Sample sample = draw_sample(op, any_draw(40));
      return first_difference(
          sample, evaluate_op(sample.op, sample.inputs)[0], [&](std::int64_t k) {
            PointwiseOperands x;
            std::ranges::transform(sample.inputs, x.begin(), [&](const Tensor& input) {
              return input.at(input.dims().empty() ? 0 : k);
            });
            return hooks.element(sample.op, x);
          });
    });
  }
}

TEST(QuickWays, FunctionsGiveWhatMpfrGives) {
  for (const MathRow& row : kMathTable) {
    if (row.kind >= Math::next_after) continue;
    check_property(25, [&] {
      const Draw draw = any_draw(12);
      const Shape shape(draw.dtype(kFloat), {8});
      const fuzz::Sample sample{MathFunction{row.kind}, {draw.tensor(shape), draw.tensor(shape)}};
      const Tensors& x = sample.inputs;
      return first_difference(
          sample, evaluate_op(sample.op, {x.begin(), x.begin() + row.arity})[0],
          [&](std::int64_t k) { return apply_slowly(row.kind, x[0].at(k), x[1].at(k)); });
    });
  }
}

}  // namespace
}  // namespace optruth
