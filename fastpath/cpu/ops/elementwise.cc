// One dense loop for each function and type. Floats that C++ cannot compute in are widened a chunk
// at a time, to a type with so many more digits that rounding twice does no harm.
#include <cstring>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pointwise/converter.h"
#include "fastpath/cpu/pointwise/functions.h"

namespace optruth::cpu {
namespace {

ChunkLoop loop_for(Function function, DType dtype, const Problem& problem) {
  const bool has_scalar_bounds = function == Function::clamp && problem.inputs[0].elements() == 1 &&
                                 problem.inputs[2].elements() == 1;
  const ChunkLoop loop = has_scalar_bounds ? scalar_bounds_clamp_loop(dtype) : nullptr;
  return loop != nullptr ? loop : function_loop(function, dtype);
}

std::function<void(const Chunk&)> widened_function(Function function, const Problem& problem) {
  const DType dtype = problem.inputs[0].dtype();
  const DType result = problem.outputs[0].dtype();
  // Products of the type that is all exponent leave a float's range.
  const DType wide = info(dtype).has_sign() ? DType::f32 : DType::f64;
  return [=, loop = loop_for(function, wide, problem), widen = Converter(dtype, wide),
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

std::function<void(const Chunk&)> computation_of(Function function, const Problem& problem) {
  const DType dtype = problem.inputs[0].dtype();
  const bool is_float = info(dtype).is(kFloat);
  if (is_float && function == Function::real) {
    return [=](const Chunk& chunk) {
      std::memcpy(chunk.out, chunk.in[0], chunk.count * byte_width(dtype));
    };
  }
  if (is_float && function == Function::imag) {
    return [=](const Chunk& chunk) { std::memset(chunk.out, 0, chunk.count * byte_width(dtype)); };
  }
  ChunkLoop loop = loop_for(function, dtype, problem);
  if (loop == nullptr && is_float && function != Function::complex)
    return widened_function(function, problem);
  if (loop == nullptr) loop = rare_function_loop(function, dtype);
  return [=](const Chunk& chunk) { loop(dtype, chunk); };
}

}  // namespace

KernelPointer make_kernel(const Elementwise& op, const Problem& problem) {
  return make_pointwise_kernel("elementwise", problem, computation_of(op.kind, problem));
}

}  // namespace optruth::cpu
