// A user's program, written against the installed headers of 0.1.
#include <optruth/cpu.h>
#include <optruth/cuda.h>

#include <cstdio>
#include <exception>
#include <type_traits>
#include <vector>

namespace {

using namespace optruth;

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("no longer holds: %s\n", what);
  ++failures;
}

// Every member is given by position, so their order is pinned too.
std::vector<Op> every_op() {
  return {Scatter{Combiner::add, {1}, {0}, {0}, 1, {}, {}, false, false},
          SelectAndScatter{Direction::ge, Combiner::reverse_divide, {2}, {2}, PaddingMode::same},
          Concatenate{0},
          Gather{{1}, {0}, {0}, 1, {1, 2}, {}, {}, false},
          Slice{{0}, {2}, {1}},
          DynamicSlice{{1}},
          DynamicUpdateSlice{},
          Pad{{1}, {1}, {0}},
          Reverse{{0}},
          Iota{DType::s32, {2}, 0},
          GetDimensionSize{0},
          Reshape{{2}},
          Transpose{{0}},
          BroadcastInDim{{2}, {0}},
          Elementwise{Elementwise::Kind::count_leading_zeros},
          Compare{Direction::lt, CompareType::total_order},
          Select{},
          Convert{DType::bf16},
          BitcastConvert{DType::u32},
          Reduce{Combiner::bit_xor, {0}},
          ReduceWindow{Combiner::maximum, {2}, {1}, {1}, {1}, PaddingPairs{{0, 1}}},
          Sort{Direction::gt, -1, true},
          Identity{Identity::Kind::optimization_barrier},
          nd4j::ZerosAs{},
          nd4j::ShapeOf{},
          nd4j::ExpandDims{0},
          nd4j::Reshape{{-1}},
          nd4j::Stack{0},
          nd4j::Unstack{0},
          nd4j::Tear{{0}},
          nd4j::BiasAdd{true},
          nd4j::Pairwise{nd4j::Pairwise::Kind::less_equal},
          nd4j::Where{0},
          nd4j::Select{},
          nd4j::Scatter{Combiner::divide, true, false},
          nd4j::ScatterNdInto{Combiner::subtract, true, false},
          nd4j::ScatterNd{{3}, true, false},
          nd4j::ScatterUpdate{Combiner::minimum, {0}, {0}}};
}

void scatter_rows() {
  const Shape table(DType::f32, {3, 2});
  const Shape rows(DType::s32, {2});
  const Shape updates(DType::f32, {2, 2});
  const Scatter op{.combiner = Combiner::add,
                   .update_window_dims = {1},
                   .inserted_window_dims = {0},
                   .scatter_dims_to_operand_dims = {0},
                   .index_vector_dim = 1};
  const cpu::Plan plan(op, {table, rows, updates}, {Semantics::stablehlo, Order::any});
  std::vector<float> x(6);
  const std::vector<int> at = {2, 2};
  const std::vector<float> add = {1, 2, 10, 20};
  std::vector<std::byte> workspace(plan.workspace_bytes());
  plan.run({{table, x.data()}, {rows, at.data()}, {updates, add.data()}}, {{table, x.data()}},
           workspace, 1);
  expect(x == std::vector<float>{0, 0, 0, 0, 11, 22}, "a scatter runs in place");
  expect(plan.output_shapes() == std::vector{table} && plan.input_shapes().size() == 3,
         "a plan has its shapes");
  expect(!plan.kernel_name().empty(), "a plan names its kernel");
  expect(cpu::count_nonzero({table.dtype(), table.dims(), x.data()}) == 2, "count_nonzero");
  expect(to_string(table) == "f32[3,2]" && table.rank() == 2 && table.dim(0) == 3 &&
             table.elements() == 6 && table.bytes() == 24,
         "a shape describes itself");
}

void refuse_a_stray_index() {
  const Shape table(DType::s32, {2});
  const Shape one(DType::s32, {1});
  std::vector<int> x = {5, 6};
  const int index = 2;
  try {
    cpu::run(nd4j::Scatter{Combiner::add, true}, {{table, x.data()}, {one, &index}, {one, &index}},
             {{table, x.data()}});
    expect(false, "a stray index is refused");
  } catch (const Error& error) {
    expect(error.kind() == ErrorKind::out_of_range && name(error.kind()) == "out_of_range" &&
               error.rule() == "nd4j.scatter.check-indices" && !error.message().empty() &&
               error.location().line == 0,
           "an error has its kind and rule");
  }
}

static_assert(std::is_base_of_v<std::exception, Error>);
static_assert(requires(const cuda::Plan& plan, const Op& op, InputView in, OutputView out,
                       std::span<std::byte> workspace, cuda::Stream stream) {
  cuda::Plan(op, plan.input_shapes(), PlanOptions{});
  plan.run({in}, {out}, workspace.first(plan.workspace_bytes()), stream);
  plan.synchronizes() && cuda::has_fast_path(op);
  cuda::run(op, {in}, {out}, stream);
  cuda::count_nonzero(in, stream);
});

}  // namespace

int main() try {
  int fast = 0;
  for (const Op& op : every_op()) fast += cpu::has_fast_path(op) ? 1 : 0;
  expect(fast >= 29, "no op has lost its fast path");
  expect(name(DType::f8e4m3b11fnuz) == "f8e4m3b11fnuz" && byte_width(DType::c128) == 16, "types");
  scatter_rows();
  refuse_a_stray_index();
  return failures;
} catch (const std::exception& error) {
  std::printf("%s\n", error.what());
  return 1;
}
