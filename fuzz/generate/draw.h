// The choices that generators are made of. They come from this thread's source of choices.
#pragma once

#include <initializer_list>

#include <optional>
#include <span>

#include <functional>
#include "conformance/backends/backend.h"

namespace optruth::fuzz {

// While it lives, this thread's choices come from `choose`, which gives a number below its
// argument.
class ChoiceSource {
 public:
  explicit ChoiceSource(std::function<std::uint64_t(std::uint64_t count)> choose);
  ~ChoiceSource();
  ChoiceSource(const ChoiceSource&) = delete;
  ChoiceSource& operator=(const ChoiceSource&) = delete;

 private:
  friend class Draw;

  std::function<std::uint64_t(std::uint64_t count)> choose_;
  const ChoiceSource* outer_;
};

// Choices that depend on these two numbers alone.
struct Seeded : ChoiceSource {
  Seeded(std::uint64_t seed, std::uint64_t number);
};

// Kinds of data. Sums of the first four are exact in any order, short of the type's precision.
enum class Values : std::uint8_t {
  small,     // From -3 to 3, so with ties.
  distinct,  // From -100 to 100.
  units,     // 1, -1 and a few 2, whose products are exact too.
  few,       // One to three values, which may be special.
  special,   // NaN, infinities, both zeros, subnormals and the type's limits, among small ones.
  lone,      // Zeros, and rarely a number that needs every bit of its type.
  large_and_small,  // 1 and -1, and rarely a number beside which a narrower sum would lose them.
  fractions,        // Their sums depend on the order.
  any_bits,
};

// What the draws of one case have in common.
struct Setting {
  std::int64_t most_elements = 0;          // Of a tensor, roughly.
  const Declarations* declared = nullptr;  // Types and indices keep to these, where they can.
  std::optional<Values> values{};          // Of most tensors.
  std::optional<DType> narrow_index{};     // The index type; an axis is longer than it can count.
  std::optional<Shape> operand{};          // The first input, which a program has made already.
  bool is_crowded = false;     // The operand is small, and thousands of updates meet in it.
  bool has_long_axis = false;  // Of over 8,192, where compilers start to tile, split and thread.
};

class Draw {
 public:
  explicit Draw(Setting setting) : setting_(std::move(setting)) {}
  explicit Draw(std::int64_t most_elements) : Draw(Setting{most_elements}) {}

  const Setting& setting() const { return setting_; }
  std::int64_t most_elements() const { return setting_.most_elements; }

  // Without the operand that a program has made already.
  Draw afresh() const;

  // The elements of a tensor come from one choice among so many.
  static constexpr std::int64_t kDataSeeds = (1 << 30) + 1;
  static std::int64_t data_seed() { return between(0, kDataSeeds - 1); }

  // Both ends included.
  static std::int64_t between(std::int64_t low, std::int64_t high);
  static bool one_in(std::int64_t n) { return between(1, n) == n; }
  template <class T>
  static T among(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }
  // A position, as likely as its share of the weights.
  static std::size_t weighted(std::span<const double> weights);
  static Dims shuffled(Dims values);
  // `count` of the axes below `rank`, ascending; often the last ones or the first.
  static Dims axes(std::int64_t rank, std::int64_t count);
  // From -rank to rank - 1.
  static std::int64_t axis(std::int64_t rank) {
    return between(0, rank - 1) - (one_in(3) ? rank : 0);
  }

  DType dtype(int kinds = kAnyKind) const;
  DType dtype_for(Combiner combiner) const;
  DType index_dtype() const;
  // One of `kinds` that has at least 16 bits.
  DType wide_float_dtype(int kinds = kFloat) const;
  // Of the operands of one op: most often one.
  std::vector<DType> dtypes() const;
  static std::int64_t operand_count();
  // One that is defined on all of `dtypes`.
  static Combiner combiner(std::span<const DType> dtypes);
  // Now and then, an `accumulate_in` that suits all of `dtypes` and the back end.
  std::optional<DType> accumulator(std::span<const DType> dtypes) const;

  // Extents whose product is at most `most`, leaning on 0, 1 and the sizes around vector widths.
  static Dims extents(std::int64_t rank, std::int64_t most);
  // Of an op's first input, of which there are `copies`.
  Dims operand_extents(std::int64_t least_rank = 0, std::int64_t copies = 1) const;
  // Of a window that slides along an axis of an operand, at `work` for each of its elements.
  static std::int64_t window_size(std::int64_t extent, std::int64_t work);
  // Other extents with the same product.
  static Dims regrouped(const Dims& dims);
  // Sometimes with some extents replaced by 1.
  static Dims with_ones(Dims dims);

  Tensor tensor(const Shape& shape) const;
  // Floats or complex numbers, spread evenly over the range.
  static Tensor tensor_within(const Shape& shape, const UsualRange& range);
  // Batches of small matrices that are far from singular.
  Tensor square_matrices() const;
  // Of any type and shape.
  Tensor operand(std::int64_t least_rank = 0) const {
    return tensor({dtype(), operand_extents(least_rank)});
  }
  // Starts that are spread out, colliding, or at the edges of the range and the type. Component c
  // of an index vector along `vector_axis` is in range up to last_starts[c].
  Tensor indices(const Shape& shape, std::int64_t vector_axis, const Dims& last_starts) const;
  // The extents that an nd4j op takes as an input.
  Tensor extents_input(const Dims& values) const;

 private:
  Setting setting_;
};

}  // namespace optruth::fuzz
