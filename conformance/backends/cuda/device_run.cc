#include "conformance/backends/cuda/device_run.h"

#include <cstdlib>

#include "conformance/backends/cuda/session.h"
#include "conformance/backends/guarded_buffer.h"
#include "interpreter/ir/single_op.h"

namespace optruth::cuda {
namespace {

void require_present() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    fail(ErrorKind::device, "there is no usable CUDA device: {}",
         status != cudaSuccess ? cudaGetErrorString(status) : "none was found");
  }
}

// docs/cuda.md has these two switches.
bool uses_graphs() {
  const char* const value = std::getenv("OPTRUTH_CUDA_GRAPHS");
  return value == nullptr || std::string_view(value) != "0";
}

bool gets_illegal_address(const Tensor& input) {
  const char* const shape = std::getenv("OPTRUTH_CUDA_PLANT_FAULT");
  return shape != nullptr && to_string(input.shape()) == shape;
}

class GuardedRun {
 public:
  GuardedRun(bool is_aligned, const Limits& limits) : is_aligned_(is_aligned), limits_(limits) {}

  Tensors run(BoundOp bound, std::span<const Tensor> inputs, const PlanOptions& options) {
    // An input ends with its allocation, so that a sanitizer sees a read past it.
    std::vector<InputView> input_views;
    for (const Tensor& input : inputs) {
      const std::size_t offset = offset_for(input.dtype());
      std::byte* const data = session_.allocate(offset + input.bytes().size()) + offset;
      session_.upload(data, input.bytes());
      input_views.emplace_back(input.shape(), data);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is ever mapped there.
      if (gets_illegal_address(input)) input_views.back().data = reinterpret_cast<void*>(256);
    }
    auto* count = find_attribute<std::int64_t>(bound.op, Meaning::nonzero_count);
    if (count != nullptr && inputs.size() == 1)
      *count = count_nonzero(input_views[0], session_.stream());
    const Plan plan(*public_op(bound.op), shapes_of(inputs), options);

    std::vector<OutputView> output_views;
    for (const Shape& shape : plan.output_shapes()) {
      check_tensor_size(shape, limits_);
      std::byte* const data = add_buffer(shape.bytes(), offset_for(shape.dtype()));
      if (is_aligned_ && bound.op.definition().has_operand(Role::target)) {
        session_.upload(data, inputs[output_views.size()].bytes());
        input_views[output_views.size()].data = data;
      }
      output_views.emplace_back(shape, data);
    }
    const std::span workspace(add_buffer(plan.workspace_bytes(), 1), plan.workspace_bytes());
    const auto queue = [&] { plan.run(input_views, output_views, workspace, session_.stream()); };
    if (is_aligned_ && !plan.synchronizes() && uses_graphs()) {
      session_.replay(queue);
    } else {
      queue();
    }

    for (std::size_t i = 0; i < buffers_.size(); ++i)
      session_.download(buffers_[i].storage(), copies_[i]);
    session_.wait();
    buffers_.back().check("its workspace");
    return guarded_results(plan.output_shapes(), buffers_);
  }

 private:
  std::size_t offset_for(DType dtype) const {
    return is_aligned_ ? 0 : byte_width(part_type(dtype));
  }

  std::byte* add_buffer(std::size_t bytes, std::size_t offset) {
    GuardedBuffer& buffer = buffers_.emplace_back(bytes, offset);
    std::byte* const copy = copies_.emplace_back(session_.allocate(buffer.storage().size()));
    session_.upload(copy, buffer.storage());
    return copy + (buffer.bytes().data() - buffer.storage().data());
  }

  bool is_aligned_;
  Limits limits_;
  std::vector<GuardedBuffer> buffers_;  // The outputs, and then the workspace.
  std::vector<std::byte*> copies_;      // Of those, on the device.
  Session session_;
};

std::vector<Tensors> run_each_way(const Op& op, const Tensors& inputs, const PlanOptions& options,
                                  const Limits& limits) {
  const BoundOp bound = bind_values(op, inputs);
  const std::span<const Tensor> taken(inputs.data(), bound.input_count);
  return {GuardedRun(false, limits).run(bound, taken, options),
          GuardedRun(true, limits).run(bound, taken, options)};
}

}  // namespace

Device device() { return {require_present, has_fast_path, run_each_way}; }

}  // namespace optruth::cuda
