#include "interpreter/eval/implementation.h"

namespace optruth::bitcast_convert_op {
namespace {

Tensors evaluate(const BitcastConvert& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  const int from_width = info(operand.dtype()).bits;
  const int to_width = info(op.dtype).bits;
  if (from_width % 8 == 0 && to_width % 8 == 0) return {Tensor(call.results[0], operand.bytes())};

  // The elements form one string of bits, lowest first, which is cut anew.
  Tensor result(call.results[0]);
  for (std::int64_t offset = 0; offset < result.elements(); ++offset) {
    std::uint64_t bits = 0;
    for (int bit = 0; bit < to_width; ++bit) {
      const std::int64_t position = offset * to_width + bit;
      bits |= (operand.at(position / from_width).bits >> position % from_width & 1) << bit;
    }
    result.set(offset, from_bits(op.dtype, bits));
  }
  return {result};
}

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>, .reads_nan_bits = [](const AnyOp& /*op*/) { return true; }};
}

}  // namespace optruth::bitcast_convert_op
