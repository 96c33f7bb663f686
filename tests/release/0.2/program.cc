// A user's program, written against what the installed headers of 0.2 added.
#include <optruth/c_api.h>
#include <optruth/cpu.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <string_view>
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
std::vector<Op> newly_fast_ops() {
  return {Scatter{Combiner::add, {1}, {0}, {0}, 1, {}, {}, false, false, DType::f32},
          GatherScatter{Combiner::add, DType::f64},
          Reduce{Combiner::add, {0}, DType::f32},
          ReduceWindow{Combiner::maximum, {2}},
          Sort{Direction::gt, -1, true},
          TopK{3, true, true},
          Convert{DType::bf16},
          Iota{DType::s32, {2}, 0}};
}

class InTurn final : public cpu::Executor {
 public:
  int threads() const override { return 3; }
  void run(int count, Task task, void* context) override {
    for (int i = 0; i < count; ++i) task(context, i);
  }
};

// Rows 0 and 2 of the source go to row 1 of a broadcast zero.
constexpr float kZero = 0;
constexpr std::array<float, 6> kSource = {1, 2, 3, 4, 5, 6};
constexpr std::array<int, 2> kFrom = {0, 2};
constexpr std::array<int, 2> kTo = {1, 1};
constexpr std::array<float, 6> kSums = {0, 0, 6, 8, 0, 0};

void pass_messages() {
  const Shape rows(DType::f32, {3, 2});
  const Shape edges(DType::s32, {2});
  const Dims repeated = {0, 0};
  const cpu::Plan plan(GatherScatter{}, {rows, rows, edges, edges}, {}, {repeated, {}, {}, {}});
  std::array<float, 6> sums{};
  std::vector<std::byte> workspace(plan.workspace_bytes());
  InTurn executor;
  plan.run({{rows, &kZero, repeated},
            {rows, kSource.data()},
            {edges, kFrom.data()},
            {edges, kTo.data()}},
           {{rows, sums.data()}}, workspace, executor);
  expect(sums == kSums, "a gather_scatter reads a strided operand, on an executor");
  expect(cpu::count_nonzero({rows, sums.data()}, executor) == 2, "count_nonzero on an executor");
}

void pass_messages_in_c() {
  const std::array<std::int64_t, 2> extents = {3, 2};
  const std::array<std::int64_t, 2> repeated{};
  const optruth_shape rows = {"f32", 2, extents.data(), nullptr};
  const optruth_shape edges = {"s32", 1, &extents[1], nullptr};
  const std::array shapes = {optruth_shape{"f32", 2, extents.data(), repeated.data()}, rows, edges,
                             edges};
  optruth_op* op = nullptr;
  optruth_plan* plan = nullptr;
  expect(optruth_op_create("gather_scatter", &op) == OPTRUTH_OK &&
             optruth_op_set_string(op, "accumulate_in", "f64") == OPTRUTH_OK &&
             optruth_plan_create(op, shapes.data(), shapes.size(), &plan) == OPTRUTH_OK,
         "C makes a plan");
  expect(optruth_op_set_bool(op, "none", 1) == OPTRUTH_MALFORMED &&
             optruth_op_set_int(op, "none", 1) == OPTRUTH_MALFORMED &&
             optruth_op_set_ints(op, "none", extents.data(), 2) == OPTRUTH_MALFORMED &&
             optruth_op_set_pairs(op, "none", extents.data(), 1) == OPTRUTH_MALFORMED &&
             !std::string_view(optruth_last_message()).empty() && optruth_last_rule() != nullptr,
         "C refuses an unknown attribute");
  optruth_op_destroy(op);

  optruth_shape result{};
  expect(optruth_plan_output_count(plan) == 1 &&
             optruth_plan_output_shape(plan, 0, &result) == OPTRUTH_OK && result.rank == 2 &&
             *optruth_plan_kernel_name(plan) != 0 && *optruth_version() != 0,
         "a C plan describes itself");
  std::array<float, 6> sums{};
  std::vector<std::byte> workspace(optruth_plan_workspace_bytes(plan));
  const std::array<const void*, 4> inputs = {&kZero, kSource.data(), kFrom.data(), kTo.data()};
  void* const output = sums.data();
  const optruth_buffers buffers = {inputs.data(),   4, &output, 1, workspace.data(),
                                   workspace.size()};
  expect(optruth_plan_run(plan, &buffers, 0) == OPTRUTH_OK && sums == kSums, "C runs a plan");
  sums = {};
  const optruth_executor executor = {[](void* /*pool*/, int count, void (*task)(void*, int),
                                        void* context) { InTurn().run(count, task, context); },
                                     nullptr, 3};
  expect(optruth_plan_run_on(plan, &buffers, &executor) == OPTRUTH_OK && sums == kSums,
         "C runs a plan on an executor");
  std::int64_t count = 0;
  expect(optruth_count_nonzero(&rows, output, 1, &count) == OPTRUTH_OK && count == 2, "C counts");
  optruth_plan_destroy(plan);
}

// A binary that was built against this release must still link and run.
static_assert(OPTRUTH_OK == 0 && OPTRUTH_MALFORMED == 1 && OPTRUTH_INVALID == 2 &&
              OPTRUTH_OUT_OF_RANGE == 3 && OPTRUTH_UNSUPPORTED == 4 && OPTRUTH_LIMIT == 5 &&
              OPTRUTH_OUT_OF_MEMORY == 6 && OPTRUTH_INTERNAL == 7);
static_assert(sizeof(optruth_shape) == 4 * sizeof(void*) &&
              sizeof(optruth_buffers) == 6 * sizeof(void*) &&
              sizeof(optruth_executor) == 3 * sizeof(void*));

}  // namespace

int main() try {
  for (const Op& op : newly_fast_ops()) expect(cpu::has_fast_path(op), "an op has its fast path");
  pass_messages();
  pass_messages_in_c();
  return failures;
} catch (const std::exception& error) {
  std::printf("%s\n", error.what());
  return 1;
}
