// The plans that the GPU benchmark times, as C functions for Python's ctypes.
#include <string>

#include "conformance/backends/cuda/session.h"
#include "spec/types/element_type.h"

namespace {

using namespace optruth;

std::string failure;

const cuda::Session& session() {
  static const auto* const kept = new cuda::Session;  // Past the runtime's own shutdown.
  return *kept;
}

// Returns the message of a failure, or null.
template <class Work>
const char* attempt(const Work& work) {
  try {
    work();
    return nullptr;
  } catch (const std::exception& error) {
    failure = error.what();
    return failure.c_str();
  }
}

Op op_for(std::string_view kind, const Shape& operand, std::int64_t size) {
  if (kind == "add_rows") return Scatter{Combiner::add, {1}, {0}, {0}, 1};
  if (kind == "gather_rows") return Gather{{1}, {0}, {0}, 1, {1, operand.dim(1)}};
  if (kind == "concatenate") return Concatenate{size};
  require(kind == "pool_gradient", {}, "there is no workload '{}'", kind);
  const std::int64_t pad = (size - 1) / 2;
  return SelectAndScatter{.window_dimensions = {1, size, size, 1},
                          .window_strides = {1, 2, 2, 1},
                          .padding = PaddingPairs{{0, 0}, {pad, pad}, {pad, pad}, {0, 0}}};
}

}  // namespace

extern "C" {

struct Operand {
  const char* dtype;
  const std::int64_t* dims;
  std::int64_t rank;
  const void* data;
};

struct Job {
  cuda::Plan plan;
  std::vector<InputView> inputs;
  void* output;
};

// `size` is a concatenation's axis, or a pool's window.
const char* make_job(Job** job, std::size_t* workspace_bytes, const char* kind, std::int64_t size,
                     bool any_order, const Operand* operands, std::size_t count, void* output) {
  return attempt([&] {
    std::vector<Shape> shapes;
    for (const Operand& operand : std::span(operands, count))
      shapes.emplace_back(parse_dtype(operand.dtype),
                          Dims(operand.dims, operand.dims + operand.rank));
    const cuda::Plan plan(op_for(kind, shapes[0], size), shapes,
                          {.order = any_order ? Order::any : Order::canonical});
    *job = new Job{plan, {}, output};
    for (std::size_t i = 0; i < count; ++i)
      (*job)->inputs.emplace_back(plan.input_shapes()[i], operands[i].data);
    *workspace_bytes = plan.workspace_bytes();
  });
}

// Queues one run on the caller's stream. With none, it runs on a stream of its own, and waits.
const char* run_job(const Job* job, std::byte* workspace, cuda::Stream stream) {
  return attempt([&] {
    const OutputView output(job->plan.output_shapes()[0], job->output);
    job->plan.run(job->inputs, {&output, 1}, {workspace, job->plan.workspace_bytes()},
                  stream == nullptr ? session().stream() : stream);
    if (stream == nullptr) session().wait();
  });
}

void free_job(const Job* job) { delete job; }
}
