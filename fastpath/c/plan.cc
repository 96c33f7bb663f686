#include <memory_resource>

#include "fastpath/c/op.h"
#include "fastpath/c/status.h"
#include "optruth/cpu.h"
#include "spec/types/element_type.h"
#include "spec/types/limits.h"

struct optruth_plan {
  optruth::cpu::Plan plan;
  std::vector<optruth::Dims> strides;
  // With the terminating zeros that C needs.
  std::string kernel_name{plan.kernel_name()};
  std::vector<std::string> output_types{};
};

namespace optruth::c {
namespace {

Shape shape_of(const optruth_shape& shape) {
  if (shape.rank > kMaxRank)
    fail(ErrorKind::limit, "the rank is {}, past the limit of {}", shape.rank, kMaxRank);
  const std::span dims = list_at(shape.dims, shape.rank, "dims");
  return {parse_dtype(not_null(shape.dtype, "dtype")), Dims(dims.begin(), dims.end())};
}

Dims strides_of(const optruth_shape& shape) {
  return shape.strides == nullptr ? Dims{} : Dims(shape.strides, shape.strides + shape.rank);
}

class CallersThreads final : public cpu::Executor {
 public:
  explicit CallersThreads(const optruth_executor& executor) : executor_(executor) {
    not_null(executor.run, "the executor's run");
  }
  int threads() const override { return executor_.threads; }
  void run(int count, Task task, void* context) override {
    executor_.run(executor_.pool, count, task, context);
  }

 private:
  optruth_executor executor_;
};

// `threads` is a count or an executor.
template <class Threads>
void run(const optruth_plan* handle, const optruth_buffers* buffers, Threads& threads) {
  const cpu::Plan& plan = not_null(handle, "plan")->plan;
  const std::span inputs =
      list_at(not_null(buffers, "buffers")->inputs, buffers->input_count, "inputs");
  const std::span outputs = list_at(buffers->outputs, buffers->output_count, "outputs");
  require(inputs.size() == plan.input_shapes().size(), {},
          "there are {} inputs, but the plan has {}", inputs.size(), plan.input_shapes().size());
  require(outputs.size() == plan.output_shapes().size(), {},
          "there are {} outputs, but the plan has {}", outputs.size(), plan.output_shapes().size());

  // Only a run of more tensors than this allocates.
  std::array<std::byte, 64 * sizeof(InputView)> stack;
  std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
  std::pmr::vector<InputView> input_views(&memory);
  std::pmr::vector<OutputView> output_views(&memory);
  input_views.reserve(inputs.size());
  output_views.reserve(outputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i)
    input_views.emplace_back(plan.input_shapes()[i], inputs[i], handle->strides[i]);
  for (std::size_t i = 0; i < outputs.size(); ++i)
    output_views.emplace_back(plan.output_shapes()[i], outputs[i]);
  plan.run(
      input_views, output_views,
      list_at(static_cast<std::byte*>(buffers->workspace), buffers->workspace_bytes, "workspace"),
      threads);
}

}  // namespace
}  // namespace optruth::c

using namespace optruth;

optruth_status optruth_plan_create(const optruth_op* op, const optruth_shape* inputs,
                                   size_t input_count, optruth_plan** plan) {
  return c::guarded([&] {
    *c::not_null(plan, "plan") = nullptr;
    require_attributes(c::not_null(op, "op")->op, op->given);
    Shapes shapes;
    std::vector<Dims> strides;
    for (const optruth_shape& input : c::list_at(inputs, input_count, "inputs")) {
      try {
        shapes.push_back(c::shape_of(input));
      } catch (const Error& error) {
        throw within(error, fmt::format("input {}", shapes.size()));
      }
      strides.push_back(c::strides_of(input));
    }
    optruth_plan made{{*public_op(op->op), std::move(shapes), op->options, strides}, strides};
    for (const Shape& output : made.plan.output_shapes())
      made.output_types.emplace_back(name(output.dtype()));
    *plan = new optruth_plan(std::move(made));
  });
}

void optruth_plan_destroy(optruth_plan* plan) { delete plan; }

size_t optruth_plan_output_count(const optruth_plan* plan) {
  return plan == nullptr ? 0 : plan->output_types.size();
}

size_t optruth_plan_workspace_bytes(const optruth_plan* plan) {
  return plan == nullptr ? 0 : plan->plan.workspace_bytes();
}

const char* optruth_plan_kernel_name(const optruth_plan* plan) {
  return plan == nullptr ? "" : plan->kernel_name.c_str();
}

optruth_status optruth_plan_output_shape(const optruth_plan* plan, size_t index,
                                         optruth_shape* shape) {
  return c::guarded([&] {
    const Shapes& outputs = c::not_null(plan, "plan")->plan.output_shapes();
    require(index < outputs.size(), {}, "there is no output {} among {}", index, outputs.size());
    const Dims& dims = outputs[index].dims();
    *c::not_null(shape, "shape") = {plan->output_types[index].c_str(), dims.size(), dims.data(),
                                    nullptr};
  });
}

optruth_status optruth_plan_run(const optruth_plan* plan, const optruth_buffers* buffers,
                                int threads) {
  return c::guarded([&] { c::run(plan, buffers, threads); });
}

optruth_status optruth_plan_run_on(const optruth_plan* plan, const optruth_buffers* buffers,
                                   const optruth_executor* executor) {
  return c::guarded([&] {
    c::CallersThreads threads(*c::not_null(executor, "executor"));
    c::run(plan, buffers, threads);
  });
}

optruth_status optruth_count_nonzero(const optruth_shape* shape, const void* mask, int threads,
                                     int64_t* count) {
  return c::guarded([&] {
    const Shape checked = c::shape_of(*c::not_null(shape, "shape"));
    const Dims strides = c::strides_of(*shape);
    *c::not_null(count, "count") = cpu::count_nonzero({checked, mask, strides}, threads);
  });
}
