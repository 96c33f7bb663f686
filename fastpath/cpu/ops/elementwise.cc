// One dense loop for each function and type. Floats that C++ cannot compute in are widened a chunk
// at a time, to a type with so many more digits that rounding twice does no harm.
#include <cstring>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pointwise/converter.h"
#include "fastpath/cpu/pointwise/functions.h"

namespace optruth::cpu {
namespace {

std::function<void(const Chunk&)> widened_function(Function function, DType dtype, DType result) {
  // Products of the type that is all exponent leave a float's range.
  const DType wide = info(dtype).has_sign() ? DType::f32 : DType::f64;
  return [=, loop = function_loop(function, wide), widen = Converter(dtype, wide),
          narrow = Converter(result == DType::pred ? result : wide, result)](const Chunk& chunk) {
    alignas(kCacheLine) std::array<std::array<std::byte, kBlock * sizeof(double)>, 4> stages;
    for_each_block({0, chunk.count}, kBlock, [&](Range block) {
      Chunk widened{stages.back().data(), {}, block.size()};
      for (int i = 0; i < row_of(function).arity; ++i) {
        widen(stages[i].data(), chunk.in[i] + block.begin * byte_width(dtype), block.size());
        widened.in[i] = stages[i].data();
      }
      loop(wide, widened);
      narrow(chunk.out + block.begin * byte_width(result), widened.out, block.size());
    });
  };
}

std::function<void(const Chunk&)> computation_of(Function function, DType dtype, DType result) {
  const bool is_float = info(dtype).is(kFloat);
  if (is_float && function == Function::real) {
    return [=](const Chunk& chunk) {
      std::memcpy(chunk.out, chunk.in[0], chunk.count * byte_width(dtype));
    };
  }
  if (is_float && function == Function::imag) {
    return [=](const Chunk& chunk) { std::memset(chunk.out, 0, chunk.count * byte_width(dtype)); };
  }
  ChunkLoop loop = function_loop(function, dtype);
  if (loop == nullptr && is_float && function != Function::complex)
    return widened_function(function, dtype, result);
  if (loop == nullptr) loop = rare_function_loop(function, dtype);
  return [=](const Chunk& chunk) { loop(dtype, chunk); };
}

}  // namespace

KernelPointer make_kernel(const Elementwise& op, const Problem& problem) {
  return make_pointwise_kernel(
      "elementwise", problem,
      computation_of(op.kind, problem.inputs[0].dtype(), problem.outputs[0].dtype()));
}

}  // namespace optruth::cpu
