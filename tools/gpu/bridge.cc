// The plans that the GPU benchmark times, as C functions for Python's ctypes.
#include <string>

#include "conformance/backends/cuda/session.h"
#include "spec/registry/registry.h"
#include "spec/types/element_type.h"

using namespace optruth;

struct Array {
  const char* dtype;
  const std::int64_t* dims;
  std::size_t rank;
  void* data;

  template <class View>
  View view() const {
    return {parse_dtype(dtype), std::span(dims, rank), data};
  }
};

// A word, or else numbers that nest so deep: 0 for one number, 1 for a list, 2 for pairs.
struct Setting {
  const char* name;
  const char* word;
  const std::int64_t* numbers;
  std::size_t count;
  int depth;

  AttributeValue value() const {
    if (word != nullptr) return std::string(word);
    if (depth == 0) return *numbers;
    if (depth == 1) return Dims(numbers, numbers + count);
    PaddingPairs pairs;
    for (std::size_t i = 0; i < count; i += 2) pairs.push_back({numbers[i], numbers[i + 1]});
    return pairs;
  }
};

namespace {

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

}  // namespace

extern "C" {

const char* make_plan(cuda::Plan** plan, std::size_t* workspace_bytes, const char* name,
                      const Setting* settings, std::size_t setting_count, bool any_order,
                      const Array* inputs, std::size_t input_count) {
  return attempt([&] {
    AnyOp op(op_named(name));
    for (const Setting& setting : std::span(settings, setting_count))
      assign(field_named(op.definition().fields(op), setting.name), setting.value());
    std::vector<Shape> shapes;
    for (const Array& input : std::span(inputs, input_count))
      shapes.emplace_back(parse_dtype(input.dtype), Dims(input.dims, input.dims + input.rank));
    *plan = new cuda::Plan(public_op(op).value(), shapes,
                           {.order = any_order ? Order::any : Order::canonical});
    *workspace_bytes = (*plan)->workspace_bytes();
  });
}

// Queues one run on the caller's stream. With none, it runs on a stream of its own, and waits.
const char* run_plan(const cuda::Plan* plan, const Array* inputs, const Array* output,
                     std::byte* workspace, cuda::Stream stream) {
  return attempt([&] {
    std::vector<InputView> views;
    for (const Array& input : std::span(inputs, plan->input_shapes().size()))
      views.push_back(input.view<InputView>());
    const auto result = output->view<OutputView>();
    plan->run(views, {&result, 1}, {workspace, plan->workspace_bytes()},
              stream == nullptr ? session().stream() : stream);
    if (stream == nullptr) session().wait();
  });
}

void free_plan(const cuda::Plan* plan) { delete plan; }
}
