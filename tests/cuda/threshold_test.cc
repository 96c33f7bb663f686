// Sizes on both sides of each constant of tuning.h, and the data that each strategy could get
// wrong.
#include "conformance/backends/cuda/device_run.h"
#include "fastpath/cuda/tuning.h"
#include "interpreter/eval/evaluate.h"
#include "tests/cuda/agreement.h"
#include "tests/fastpath/lowered.h"

namespace optruth::cuda {
namespace {

using namespace samples;

void around(std::int64_t threshold, const std::function<Sample(std::int64_t)>& make) {
  expect_agreement_around(disagreement, threshold, make);
}

// Row i goes to row i % rows, so that each chain has a known length.
Sample in_turn(Combiner combiner, const Shape& table, std::int64_t count,
               fuzz::Values values = fuzz::Values::fractions) {
  const Draw data({.values = values});
  const Tensor indices = generate({DType::s32, {count}}, [&](const Dims& i) {
    return from_bits(DType::s32, i[0] % table.dim(0));
  });
  return {Scatter{combiner, {1}, {0}, {0}, 1},
          {data.tensor(table), indices, data.tensor({table.dtype(), {count, table.dim(1)}})}};
}

TEST(Threshold, ChainLengths) {
  for (const DType dtype : {DType::f32, DType::bf16, DType::f16, DType::s8, DType::c128}) {
    for (const std::int64_t width : {1, 8, 37, 72}) {
      for (const std::int64_t length : {4L, kLongChain, 2L * kThreads}) {
        around(length, [&](std::int64_t n) {
          const Combiner combiner = Draw::among({Combiner::add, Combiner::reverse_subtract});
          return in_turn(combiner, {dtype, {2, width}}, 2 * n);
        });
      }
    }
  }
  around(8L * kThreads,
         [](std::int64_t n) { return in_turn(Combiner::add, {DType::f32, {1, 1}}, n); });
}

TEST(Threshold, AChainsNanIsCanonical) {
  for (const DType dtype : {DType::f32, DType::bf16, DType::f16}) {
    for (const std::int64_t count : {6L, 4 * kLongChain}) {
      check_property(10, [&] {
        return disagreement(in_turn(Combiner::add, {dtype, {2, 8}}, count, fuzz::Values::special));
      });
    }
  }
}

TEST(Threshold, Atomics) {
  const auto integers = [](std::int64_t rows, std::int64_t count) {
    using enum Combiner;
    return in_turn(Draw::among({add, subtract, maximum, minimum, bit_and, bit_or, bit_xor}),
                   {Draw::among({DType::s32, DType::u32, DType::s64, DType::u64}), {rows, 1}},
                   count, fuzz::Values::any_bits);
  };
  around(5 * kUpdatesPerPartial, [&](std::int64_t n) { return integers(5, n); });
  for (const std::int64_t width : {4, 8}) {
    around(kSmallTableBytes / width,
           [&](std::int64_t n) { return integers(n, n * kUpdatesPerPartial); });
  }
  around(kWideSliceBytes / 4, [](std::int64_t n) {
    return in_turn(Combiner::maximum, {DType::f32, {3, n}}, 900, fuzz::Values::special);
  });
}

TEST(AnyOrder, SumsAreLegalInEveryFloatType) {
  for (const DType dtype : {DType::f32, DType::f64, DType::bf16, DType::f16}) {
    for (const std::int64_t count : {9L, 3 * kUpdatesPerPartial}) {
      check_property(30, [&] {
        const Sample sample =
            in_turn(Draw::among({Combiner::add, Combiner::subtract}),
                    {dtype, {3, Draw::among({1, 2, 3, 8})}}, count,
                    Draw::among({fuzz::Values::small, fuzz::Values::special, fuzz::Values::few}));
        EXPECT_THAT(kernel_name(sample, Order::any), HasSubstr("atomics"));
        return illegality(sample);
      });
    }
  }
}

TEST(AnyOrder, KeepsSubnormalsAndNegativeZero) {
  // In units of the least subnormal every sum is exact, so any order gives the canonical bits.
  const auto units = [](const Dims& dims, std::uint64_t negative_zero_column) {
    return generate({DType::f32, dims}, [&](const Dims& i) {
      return from_bits(DType::f32, i[1] == 0 ? negative_zero_column : i[1] - 1);
    });
  };
  for (const std::int64_t count : {3L, kUpdatesPerPartial}) {
    const Sample sample{
        Scatter{Combiner::add, {1}, {0}, {0}, 1},
        {units({1, 4}, 1U << 31), Tensor(Shape(DType::s32, {count})), units({count, 4}, 1U << 31)}};
    const Tensor expected = generate({DType::f32, {1, 4}}, [&](const Dims& i) {
      return from_bits(DType::f32, i[1] == 0 ? 1U << 31 : (count + 1) * (i[1] - 1));
    });
    EXPECT_THAT(
        device().run_each_way(*public_op(sample.op), sample.inputs, {.order = Order::any}, {}),
        testing::Each(testing::ElementsAre(expected)));
  }
}

// The first update meets subnormals with its zeros, while its last element is large.
TEST(AnyOrder, AZeroBesideALargeUpdateKeepsASubnormal) {
  const Tensors inputs = {tensor("f32[1,4]", "{{1e-45, -1e-40, -0.0, 2}}"),
                          tensor("s32[2]", "{0, 0}"),
                          tensor("f32[2,4]", "{{0, -0.0, -0.0, 1}, {0, 0, -0.0, 4}}")};
  EXPECT_THAT(
      device().run_each_way(Scatter{Combiner::add, {1}, {0}, {0}, 1}, inputs, {.order = Order::any},
                            {}),
      testing::Each(testing::ElementsAre(tensor("f32[1,4]", "{{1e-45, -1e-40, -0.0, 7}}"))));
}

TEST(AnyOrder, ASingleHalfLeavesTheBitsOfItsNeighbours) {
  for (const auto& [dtype, one] : {std::pair(DType::bf16, 0x3F80), {DType::f16, 0x3C00}}) {
    // A NaN with a payload, -0, a subnormal and +0. Each lies on both sides of a target.
    for (const std::uint64_t neighbour : {0xFFA5, 0x8000, 0x0001, 0x0000}) {
      const auto table = [&](std::uint64_t at_targets) {
        return generate({dtype, {7}}, [&](const Dims& i) {
          return from_bits(dtype, i[0] % 3 == 0 ? at_targets : neighbour);
        });
      };
      const Tensors inputs = {table(0), tensor("s32[3]", "{0, 3, 6}"),
                              Tensor({dtype, {3}}, from_bits(dtype, one))};
      EXPECT_THAT(device().run_each_way(Scatter{Combiner::add, {}, {0}, {0}, 1}, inputs,
                                        {.order = Order::any}, {}),
                  testing::Each(testing::ElementsAre(table(one))));
    }
  }
}

TEST(AnyOrder, OnlyWholeWindowsRaceToReplace) {
  for (const std::int64_t width : {1, 2}) {
    check_property(20, [&] {
      const Sample sample = in_turn(Combiner::replace, {DType::f32, {3, width}}, 7);
      EXPECT_EQ(kernel_name(sample, Order::any),
                width == 1 ? "scatter/stores" : "scatter/last_writer");
      return illegality(sample);
    });
  }
}

TEST(Threshold, LastWriter) {
  around(1024, [](std::int64_t n) { return row_scatter(n, 3, 500); });
  around(kThreads, [](std::int64_t n) { return row_scatter(100'000, 1, n); });
}

TEST(Threshold, Batches) {
  // The last batch has short chains, and a long one that began in the batch before.
  constexpr std::int64_t kCount = kBatch + 4 * kLongChain;
  const Tensor indices = generate({DType::s32, {kCount}}, [](const Dims& i) {
    return from_bits(DType::s32, std::abs(i[0] - kBatch) < 2 * kLongChain ? 0 : i[0] % 500'009);
  });
  const Tensor updates = generate({DType::f32, {kCount}}, [](const Dims& i) {
    return from_bits(DType::f32, 0x3F800000 + i[0]);
  });
  for (const Combiner combiner : {Combiner::add, Combiner::replace}) {
    EXPECT_EQ(disagreement({Scatter{combiner, {}, {0}, {0}, 1},
                            {Tensor(Shape(DType::f32, {500'000})), indices, updates}}),
              "");
  }
}

TEST(Threshold, Tables) {
  for (const std::int64_t entries : {kFewEntries, kManyEntries}) {
    around(entries, [](std::int64_t n) {
      Sample sample{Concatenate{1}, {}};
      const std::int64_t unit = Draw::among({1, 4});
      while (std::ssize(sample.inputs) < n)
        sample.inputs.push_back(floats({2, unit * Draw::between(1, 3)}));
      return sample;
    });
    around(entries, [](std::int64_t n) { return Sample{nd4j::Unstack{1}, {floats({3, n})}}; });
    around(entries, [](std::int64_t n) { return Sample{nd4j::Unstack{0}, {floats({n, 4})}}; });
    around(entries, [](std::int64_t n) {
      Dims rows(n);
      for (std::int64_t& row : rows) row = Draw::between(0, 4);
      return Sample{nd4j::ScatterUpdate{Combiner::add, {1}, rows},
                    {floats({5, 2}), floats({n, 2})}};
    });
  }
}

TEST(Threshold, NarrowPiecesAndWholeRows) {
  for (const DType dtype : {DType::u8, DType::bf16, DType::f32, DType::c64}) {
    around(kPackBytes / byte_width(dtype), [&](std::int64_t n) {
      const Tensor wide = drawn({dtype, {7, n}});
      return Sample{Concatenate{1}, {wide, drawn({dtype, {7, Draw::among({1L, n})}}), wide}};
    });
    around(kPackBytes / byte_width(dtype), [&](std::int64_t n) {
      const Sample rows{Gather{{1}, {0}, {0}, 1, {1, n}}, {drawn({dtype, {9, n}}), starts(40, 8)}};
      EXPECT_EQ(kernel_name(rows), "gather/single_index");
      return rows;
    });
  }
}

TEST(Threshold, BlocksThatTakeSeveralTurns) {
  constexpr std::int64_t kCap = 3;
  const Lowered cap(most_blocks_of_a_launch(), kCap);
  around(kCap * kThreads,
         [](std::int64_t n) { return in_turn(Combiner::add, {DType::f32, {4, 1}}, n); });
  const Declarations plain_attributes;
  const Draw draw({.most_elements = 20'000, .declared = &plain_attributes});
  for (const std::string& op : ops_with(has_fast_path))
    check_property(8, [&] { return disagreement(draw_sample(op_named(op), draw)); });
}

// A quarter of the indices are out of range, and no other reaches the odd rows, whose NaNs must
// stay as they are.
TEST(Threshold, KeysThatFillTheSortsPasses) {
  for (const DType dtype : {DType::f32, DType::bf16, DType::s8}) {
    for (const std::int64_t count : {900L, 4 * 256 * (kLongChain + 9)}) {
      around(1 << kBitsPerSortPass, [&](std::int64_t rows) {
        Sample sample = in_turn(Draw::among({Combiner::add, Combiner::reverse_subtract}),
                                {dtype, {rows, count < 1000 ? 8 : 1}}, count);
        sample.inputs[0] = generate(sample.inputs[0].shape(), [&](const Dims& i) {
          return from_bits(dtype, i[0] % 2 == 0 ? 0 : ~0ULL >> (64 - 8 * byte_width(dtype)));
        });
        sample.inputs[1] = generate({DType::s32, {count}}, [&](const Dims& i) {
          return from_bits(DType::s32, i[0] / 256 % 4 == 1 ? rows + i[0] % 3 : i[0] * 2 % 256);
        });
        return sample;
      });
    }
  }
}

// No two neighbouring axes can be walked as one.
TEST(Threshold, ManyAxes) {
  for (const Combiner combiner : {Combiner::replace, Combiner::add, Combiner::maximum}) {
    around(kShortLoops, [&](std::int64_t pairs) {
      Scatter op{combiner, {}, {}, {}, 1};
      Dims operand;
      for (std::int64_t i = 0; i < pairs; ++i) {
        operand.insert(operand.end(), {2, 3});
        op.scatter_dims_to_operand_dims.push_back(2 * i);
        op.inserted_window_dims.push_back(2 * i);
        op.update_window_dims.push_back(i + 1);
      }
      Dims updates(pairs + 1, 2);
      updates[0] = 40;
      const Tensor indices = generate({DType::s32, {40, pairs}}, [](const Dims&) {
        return from_bits(DType::s32, Draw::between(0, 1));
      });
      return Sample{op, {floats(operand), indices, floats(updates)}};
    });
  }
}

TEST(Threshold, ComparedPieces) {
  for (const std::int64_t pieces : {2, 4, kComparedPieces}) {
    around(pieces, [](std::int64_t n) {
      Sample sample{Concatenate{1}, {}};
      const DType dtype = Draw::among({DType::u8, DType::bf16, DType::f32});
      const std::int64_t unit = Draw::among({1, 4});
      while (std::ssize(sample.inputs) < n)
        sample.inputs.push_back(drawn({dtype, {700, unit * Draw::between(1, 3)}}));
      return sample;
    });
  }
}

TEST(Threshold, TensorsTooLargeFor32Bits) {
  const Declarations plain_attributes;
  const Draw draw({.most_elements = 3000, .declared = &plain_attributes});
  for (const std::int64_t elements : {0, 100}) {
    const Lowered most(most_elements_in_32_bits(), elements);
    for (const std::string& op : ops_with(has_fast_path))
      check_property(15, [&] { return disagreement(draw_sample(op_named(op), draw)); });
  }
}

TEST(Threshold, Transposition) {
  for (const DType dtype : {DType::u8, DType::bf16, DType::f32, DType::c64, DType::c128}) {
    for (const std::int64_t size : {3, 8, kTileSide / 2, kTileSide}) {
      around(size, [&](std::int64_t n) {
        Dims dims = {n, 2, 5000 / n + 1};
        if (Draw::one_in(2)) std::swap(dims[0], dims[2]);
        return Sample{Transpose{{2, 1, 0}}, {drawn({dtype, dims})}};
      });
    }
  }
}

TEST(Threshold, SmallWindowsOfAMaxPool) {
  int unrolled = 0;
  check_property(300, [&] {
    const DType dtype = Draw::among({DType::f32, DType::bf16, DType::f16});
    const Dims dims = {2, Draw::between(4, 9), Draw::between(4, 9), Draw::among({1, 3, 8})};
    SelectAndScatter op{.window_dimensions = {1, 1, 1, 1}, .window_strides = {1, 1, 1, 1}};
    PaddingPairs padding(4);
    Dims windows = dims;
    for (const int axis : {1, 2}) {
      op.window_dimensions[axis] = Draw::between(1, kSmallWindow + 1);
      op.window_strides[axis] = Draw::between(1, 4);
      padding[axis] = {Draw::between(0, 3), Draw::between(0, 3)};
      windows[axis] += padding[axis][0] + padding[axis][1] - op.window_dimensions[axis];
      windows[axis] = windows[axis] / op.window_strides[axis] + 1;
    }
    op.padding = padding;
    const Draw data({.values = Draw::among(
                         {fuzz::Values::few, fuzz::Values::special, fuzz::Values::fractions})});
    const Sample sample{
        op, {data.tensor({dtype, dims}), data.tensor({dtype, windows}), data.tensor({dtype, {}})}};
    unrolled += kernel_name(sample) == "select_and_scatter/max_pool" ? 1 : 0;
    return disagreement(sample);
  });
  EXPECT_GT(unrolled, 100);
}

TEST(Threshold, PacksOfChannels) {
  const SelectAndScatter op{.window_dimensions = {2, 3, 3, 1},
                            .window_strides = {1, 2, 2, 1},
                            .padding = PaddingMode::same};
  around(kPackBytes / 4, [&](std::int64_t n) { return pool({3, 7, 6, n}, op); });
}

}  // namespace
}  // namespace optruth::cuda
