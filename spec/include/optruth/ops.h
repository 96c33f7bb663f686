// Each op's attributes, under StableHLO's names. The pages in spec/ops give the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "optruth/shape.h"

namespace optruth {

// Whose reading holds where XLA and the StableHLO specification disagree.
enum class Semantics : std::uint8_t { xla, stablehlo };

// Applied as combiner(current, update); the reverse ones swap the two.
enum class Combiner : std::uint8_t {
  replace,
  add,
  subtract,
  multiply,
  divide,
  maximum,
  minimum,
  bit_and,
  bit_or,
  bit_xor,
  reverse_subtract,
  reverse_divide,
};

enum class Direction : std::uint8_t { eq, ne, ge, gt, le, lt };

enum class CompareType : std::uint8_t { notype, floating, total_order, signed_int, unsigned_int };

enum class PaddingMode : std::uint8_t { valid, same };
// {low, high} for each axis.
using PaddingPairs = std::vector<std::array<std::int64_t, 2>>;
using Padding = std::variant<PaddingMode, PaddingPairs>;

// Inputs: operands..., indices, updates...
struct Scatter {
  Combiner combiner = Combiner::replace;
  Dims update_window_dims{};
  Dims inserted_window_dims{};
  Dims scatter_dims_to_operand_dims{};
  std::int64_t index_vector_dim = 0;
  Dims input_batching_dims{};
  Dims scatter_indices_batching_dims{};
  bool indices_are_sorted = false;
  bool unique_indices = false;
  // f32 or f64: updates combine in that type, and each result is rounded once, at the end.
  std::optional<DType> accumulate_in{};
};

// For each k in order, row to_indices[k] of the operand is combined with weights[k] times row
// from_indices[k] of the source.
// Inputs: operand, source, from_indices, to_indices, and weights if there are any.
struct GatherScatter {
  Combiner combiner = Combiner::add;
  std::optional<DType> accumulate_in{};
};

// Inputs: operand, source, init.
struct SelectAndScatter {
  Direction select = Direction::ge;
  Combiner combiner = Combiner::add;
  Dims window_dimensions{};
  Dims window_strides{};  // Empty means ones.
  Padding padding = PaddingMode::valid;
};

// Inputs: operands...
struct Concatenate {
  std::int64_t dimension = 0;
};

// Inputs: operand, indices.
struct Gather {
  Dims offset_dims{};
  Dims collapsed_slice_dims{};
  Dims start_index_map{};
  std::int64_t index_vector_dim = 0;
  Dims slice_sizes{};
  Dims operand_batching_dims{};
  Dims start_indices_batching_dims{};
  bool indices_are_sorted = false;
};

struct Slice {
  Dims start_indices{};
  Dims limit_indices{};
  Dims strides{};  // Empty means ones.
};

// Inputs: operand, starts...
struct DynamicSlice {
  Dims slice_sizes{};
};

// Inputs: operand, update, starts...
struct DynamicUpdateSlice {};

// Inputs: operand, padding value. An empty list means zeros.
struct Pad {
  Dims edge_padding_low{};
  Dims edge_padding_high{};
  Dims interior_padding{};
};

struct Reverse {
  Dims dimensions{};
};

// No inputs.
struct Iota {
  DType dtype = DType::s32;
  Dims shape{};
  std::int64_t iota_dimension = 0;
};

struct GetDimensionSize {
  std::int64_t dimension = 0;
};

struct Reshape {
  Dims shape{};
};

struct Transpose {
  Dims permutation{};
};

struct BroadcastInDim {
  Dims shape{};
  Dims broadcast_dimensions{};
};

// Inputs: one to three tensors of one shape.
struct Elementwise {
  enum class Kind : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    maximum,
    minimum,
    bit_and,
    bit_or,
    bit_xor,
    remainder,
    shift_left,
    shift_right_arithmetic,
    shift_right_logical,
    complex,
    clamp,
    negate,
    abs,
    sign,
    bit_not,
    popcnt,
    count_leading_zeros,
    floor,
    ceil,
    round_nearest_afz,
    round_nearest_even,
    is_finite,
    real,
    imag,
  };
  Kind kind = Kind::add;
};

// Inputs: lhs, rhs.
struct Compare {
  Direction comparison_direction = Direction::eq;
  CompareType compare_type = CompareType::notype;
};

// Inputs: pred, on_true, on_false.
struct Select {};

struct Convert {
  DType dtype = DType::f32;
};

struct BitcastConvert {
  DType dtype = DType::f32;
};

// Inputs: operands..., inits...
struct Reduce {
  Combiner combiner = Combiner::add;
  Dims dimensions{};
  std::optional<DType> accumulate_in{};
};

// Inputs: operands..., inits... Empty strides and dilations mean ones.
struct ReduceWindow {
  Combiner combiner = Combiner::add;
  Dims window_dimensions{};
  Dims window_strides{};
  Dims base_dilations{};
  Dims window_dilations{};
  Padding padding = PaddingMode::valid;
};

// Inputs: operands... The first holds the keys.
struct Sort {
  Direction comparator = Direction::lt;
  std::int64_t dimension = -1;
  bool is_stable = false;
};

// Results: the elements, and their positions as s32.
struct TopK {
  std::int64_t k = 0;
  bool largest = true;
  bool is_stable = true;
};

// The results are the inputs.
struct Identity {
  enum class Kind : std::uint8_t { tuple, optimization_barrier };
  Kind kind = Kind::tuple;
};

// libnd4j's ops. Where the values of an input decide the result's shape, a member takes their
// place, so that a plan depends on shapes and attributes alone.
namespace nd4j {

struct ZerosAs {};

struct ShapeOf {};

struct ExpandDims {
  std::int64_t axis = 0;
};

// Inputs: x.
struct Reshape {
  Dims shape{};  // One extent may be -1.
};

// Inputs: xs...
struct Stack {
  std::int64_t axis = 0;
};

struct Unstack {
  std::int64_t axis = 0;
};

struct Tear {
  Dims axes{};  // Those kept.
};

// Inputs: x, bias.
struct BiasAdd {
  bool channels_first = false;
};

// Inputs: x, y, which broadcast as in NumPy.
struct Pairwise {
  enum class Kind : std::uint8_t {
    equals,
    not_equals,
    greater_equal,
    greater,
    less_equal,
    less,
    maximum,
    minimum,
  };
  Kind kind = Kind::equals;
};

// Inputs: mask; or mask, x, y.
struct Where {
  std::int64_t count = 0;  // With a mask alone, how many of its elements are not zero.
};

// Inputs: mask, x, y.
struct Select {};

// scatter_add and its kin. Inputs: x, indices, updates.
struct Scatter {
  Combiner kind = Combiner::add;  // replace, or add to minimum.
  bool check_indices = false;
  bool lock = false;
};

// scatter_nd_add and its kin. Inputs: x, indices, updates.
struct ScatterNdInto {
  Combiner kind = Combiner::add;  // replace, add or subtract.
  bool check_indices = false;
  bool lock = false;
};

// Inputs: indices, updates.
struct ScatterNd {
  Dims shape{};
  bool check_indices = false;
  bool lock = false;
};

// Inputs: x, updates.
struct ScatterUpdate {
  Combiner combiner = Combiner::replace;
  Dims axes{};
  Dims indices{};
};

}  // namespace nd4j

// Later releases add alternatives, so index() is not stable. They add members at the end of a
// struct.
using Op =
    std::variant<Scatter, SelectAndScatter, Concatenate, Gather, Slice, DynamicSlice,
                 DynamicUpdateSlice, Pad, Reverse, Iota, GetDimensionSize, Reshape, Transpose,
                 BroadcastInDim, Elementwise, Compare, Select, Convert, BitcastConvert, Reduce,
                 ReduceWindow, Sort, Identity, nd4j::ZerosAs, nd4j::ShapeOf, nd4j::ExpandDims,
                 nd4j::Reshape, nd4j::Stack, nd4j::Unstack, nd4j::Tear, nd4j::BiasAdd,
                 nd4j::Pairwise, nd4j::Where, nd4j::Select, nd4j::Scatter, nd4j::ScatterNdInto,
                 nd4j::ScatterNd, nd4j::ScatterUpdate, GatherScatter, TopK>;

}  // namespace optruth
