// Legal ways to add floats up, and data that is hard on them. They share no code with the judge.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "interpreter/tensor/tensor.h"

namespace optruth::lawful {

using Number = long double;
using Numbers = std::vector<Number>;
using Engine = std::mt19937_64;

enum class Way : std::uint8_t { shuffled, sorted, pairwise, lanes, split, wide, extended, fused };
enum class Data : std::uint8_t { normal, constant, periodic, offset, cancelling, lopsided };
inline constexpr int kWays = 8;
inline constexpr int kKindsOfData = 6;

// For bf16, f16, f32 and f64.
Number rounded(DType dtype, Number x);

// Also for s32.
Tensor tensor_of(DType dtype, const Dims& dims, const Numbers& values);

Numbers draw_data(Data kind, DType dtype, std::size_t count, Engine& engine);

Number sum(Way way, DType dtype, Numbers terms, Engine& engine);

}  // namespace optruth::lawful
