#include "tools/bench/workloads.h"

#include "conformance/format/generated_tensors.h"

namespace optruth::bench {
namespace {

LazyTensor values(const Dims& dims) {
  return random_tensor({DType::f32, dims}, dims.size(), "-1", "1");
}

LazyTensor indices(std::int64_t count, std::int64_t extent) {
  return random_tensor({DType::s32, {count}}, 7, "0", std::to_string(extent));
}

Workload row_scatter(std::string name, const Dims& table, std::int64_t count) {
  return {std::move(name),
          Scatter{Combiner::add, {1}, {0}, {0}, 1},
          {values(table), indices(count, table[0]), values({count, table[1]})},
          true};
}

Workload pool(std::string name, const Dims& nhwc) {
  return {std::move(name),
          SelectAndScatter{.window_dimensions = {1, 3, 3, 1},
                           .window_strides = {1, 2, 2, 1},
                           .padding = PaddingMode::same},
          {values(nhwc), values({nhwc[0], nhwc[1] / 2, nhwc[2] / 2, nhwc[3]}), values({})}};
}

}  // namespace

std::vector<Workload> kernel_workloads() {
  return {
      {"transpose/4096x4096", Transpose{{1, 0}}, {values({4096, 4096})}},
      {"reverse/4096x4096_last_axis", Reverse{{1}}, {values({4096, 4096})}},
      {"pad/16x112x112x64_by_1",
       Pad{{0, 1, 1, 0}, {0, 1, 1, 0}},
       {values({16, 112, 112, 64}), values({})}},
      {"maximum/4096x4096", Elementwise{Elementwise::Kind::maximum}, {2, values({4096, 4096})}},
      {"less/4096x4096_with_4096",
       nd4j::Pairwise{nd4j::Pairwise::Kind::less},
       {values({4096, 4096}), values({4096})}},
  };
}

std::vector<Workload> interpreter_workloads() {
  return {row_scatter("interpreter/scatter_add_rows", {5000, 256}, 16'384),
          row_scatter("interpreter/scatter_add_scalars", {65'536, 1}, 1 << 22)};
}

std::vector<Workload> tiny_workloads() {
  return {
      row_scatter("tiny/scatter_add_2x4_into_8", {8, 4}, 2),
      {"tiny/gather_2x4_from_8", Gather{{1}, {0}, {0}, 1, {1, 4}}, {values({8, 4}), indices(2, 8)}},
      {"tiny/concatenate_two_2x4", Concatenate{1}, {2, values({2, 4})}},
      pool("tiny/pool_gradient_4x4", {1, 4, 4, 1})};
}

std::vector<Workload> growing_workloads(std::int64_t n) {
  return {row_scatter("tenfold/scatter_add_rows", {20'000 * n, 64}, 100'000 * n),
          row_scatter("tenfold/scatter_add_scalars", {1'000'000 * n, 1}, 2'000'000 * n),
          {"tenfold/gather_rows",
           Gather{{1}, {0}, {0}, 1, {1, 64}},
           {values({20'000 * n, 64}), indices(100'000 * n, 20'000 * n)}},
          {"tenfold/concatenate_operands",
           Concatenate{1},
           {static_cast<std::size_t>(100 * n), values({2048, 16})}},
          pool("tenfold/pool_gradient", {4 * n, 112, 112, 64})};
}

}  // namespace optruth::bench
