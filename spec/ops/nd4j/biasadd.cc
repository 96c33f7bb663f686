#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

namespace {

std::int64_t channel_axis(const nd4j::BiasAdd& op, const Shape& x) {
  return op.channels_first ? 1 : x.rank() - 1;
}

}  // namespace

template <>
Fields fields(nd4j::BiasAdd& op) {
  return {{"channels_first", &op.channels_first}};
}

template <>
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

CoreForm core_form(const nd4j::BiasAdd& op, InputShapes inputs, const Shape& result) {
  Dims bias(result.rank(), 1);
  bias[channel_axis(op, result)] = inputs[1].elements();
  return {.op = Elementwise{Elementwise::Kind::add},
          .arguments = {{Argument::Source::input, result}, Argument::reading(inputs, 1, bias)},
          .broadcasts = true};
}

}  // namespace optruth
