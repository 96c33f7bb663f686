// Runs a lowered op as its direct form, on the caller's own memory.
#include <string>

#include "fastpath/common/direct_views.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/readers.h"

namespace optruth::cuda {
namespace {

template <int kCapacity>
struct Upload {
  std::int64_t* to;
  std::array<std::int64_t, kCapacity> values;

  __device__ void operator()(std::int64_t i) const { to[i] = values[i]; }
};

// Leaves in `first` the offset of the first component that is out of range.
struct FindStray {
  unsigned long long* first;
  const std::byte* indices;
  IndexReader reader;
  Divisor length;
  std::array<std::uint64_t, kMaxRank> extents;

  __device__ void operator()(std::int64_t offset) const {
    std::int64_t position = offset;
    if (reader.bits(indices, offset) >= extents[length.take(position)])
      atomicMin(first, static_cast<unsigned long long>(offset));
  }
};

class LoweredKernel final : public Kernel {
 public:
  LoweredKernel(DirectForm form, const Problem& problem)
      : form_(std::move(form)), result_(problem.outputs[0]) {
    direct_ = pick_kernel(form_.op, fast::DirectShapes(form_, result_).problem(problem.options));
    if (direct_) reserve(direct_->workspace_bytes());
    if (synchronizes()) stray_ = reserve(sizeof(unsigned long long));
    for (const Argument& argument : form_.arguments) {
      if (argument.source == Argument::Source::integers) values_ = reserve(argument.shape.bytes());
    }
  }

  std::string_view name() const override { return direct_ ? direct_->name() : "empty"; }
  bool synchronizes() const override { return !form_.checked_by.empty(); }

  void run(const Buffers& buffers) const override {
    if (synchronizes()) check_indices(buffers);
    if (!direct_) return;
    fast::with_direct_views(
        form_, buffers.inputs, [&](const Argument& argument) { return make(argument, buffers); },
        [&](std::span<const InputView> views) {
          direct_->run({views, buffers.outputs, buffers.workspace, buffers.queue});
        });
  }

 private:
  const void* make(const Argument& argument, const Buffers& buffers) const {
    if (argument.source == Argument::Source::zeros) {
      buffers.queue.fill(buffers.output(0), 0, result_.bytes());
      return buffers.output(0);
    }
    auto* const values = buffers.scratch<std::int64_t>(values_);
    for_each_table(std::ssize(argument.values),
                   [&](auto capacity, std::int64_t first, std::int64_t count) {
                     Upload<capacity()> upload{values + first, {}};
                     std::copy_n(argument.values.begin() + first, count, upload.values.begin());
                     launch_each(buffers.queue, count, upload);
                   });
    return values;
  }

  void check_indices(const Buffers& buffers) const {
    const Argument& indices = form_.arguments[1];
    if (indices.shape.elements() == 0) return;
    const DType dtype = indices.shape.dtype();
    const std::int64_t length = indices.shape.dim(1);
    FindStray find{buffers.scratch<unsigned long long>(stray_),
                   buffers.input(indices.input),
                   IndexReader(dtype),
                   Divisor(length),
                   {}};
    std::copy_n(result_.dims().begin(), length, find.extents.begin());
    buffers.queue.fill(find.first, 0xFF, sizeof(*find.first));
    launch_each(buffers.queue, indices.shape.elements(), find);
    std::int64_t offset = 0;
    buffers.queue.read_back(&offset, find.first, sizeof(offset));
    if (offset < 0) return;

    std::uint64_t word = 0;
    buffers.queue.read_back(&word, find.indices + offset * byte_width(dtype), byte_width(dtype));
    const std::uint64_t bits = find.reader.extend(word);
    fail_out_of_range(form_.checked_by, offset / length, offset % length,
                      info(dtype).is(kSigned) ? std::to_string(static_cast<std::int64_t>(bits))
                                              : std::to_string(bits),
                      result_);
  }

  DirectForm form_;
  Shape result_;
  KernelPointer direct_;  // Null if there is nothing to write.
  std::size_t stray_ = 0;
  std::size_t values_ = 0;
};

}  // namespace

KernelPointer make_lowered_kernel(const Op& op, const Problem& problem) {
  return std::make_unique<LoweredKernel>(fast::direct_form(op, problem), problem);
}

}  // namespace optruth::cuda
