#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth::nd4j_biasadd_op {
namespace {

std::int64_t channel_axis(const nd4j::BiasAdd& op, const Shape& x) {
  return op.channels_first ? 1 : x.rank() - 1;
}

Fields fields(nd4j::BiasAdd& op) { return {{"channels_first", &op.channels_first}}; }

Shapes resolve(nd4j::BiasAdd& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& x = inputs[0];
  require_same_type("nd4j.biasadd.same-type", "x and the bias", inputs);
  require(x.rank() >= (op.channels_first ? 2 : 1), "nd4j.biasadd.has-channels",
          "{} has no channel axis", x);
  const std::int64_t channels = x.dim(channel_axis(op, x));
  require(inputs[1].dims() == Dims{channels}, "nd4j.biasadd.bias-shape",
          "the bias is {}, but {} has {} channels", inputs[1], x, channels);
  return {x};
}

void lower(const nd4j::BiasAdd& op, Lowering& program) {
  const Shape& x = program.inputs()[0];
  Dims channels(x.rank(), 1);
  channels[channel_axis(op, x)] = program.inputs()[1].elements();
  const Lowering::Value bias = program.stretch(program.view(1, channels), x.dims());
  program.return_values(program.apply(Elementwise{Elementwise::Kind::add}, {0, bias}));
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "nd4j.biasadd",
           .family = Family::nd4j,
           .page = "biasadd",
           .op_class = OpClass::pointwise,
           .availability = Availability::by_name,
           .operands = {{"x"}, {"bias"}},
           .prototype = nd4j::BiasAdd{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::nd4j_biasadd_op
