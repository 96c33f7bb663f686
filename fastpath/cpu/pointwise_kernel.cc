#include "fastpath/cpu/pointwise_kernel.h"

#include <algorithm>

#include "fastpath/common/loops.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kStageBytes = 8 << 10;

// An input, as the result's elements meet it.
class Spread {
 public:
  Spread(const Shape& input, const Shape& result)
      : width_(byte_width(input.dtype())),
        lines_(fast::broadcast_loops(input, result, width_)),
        line_(fast::pop_innermost(lines_)) {}

  // The elements for a range of the result: where they lie, or else copied to `stage`.
  const std::byte* read(const std::byte* data, Range range, std::byte* stage) const {
    fast::Walk walk(lines_, range.begin / line_.size);
    std::int64_t column = range.begin % line_.size;
    const std::int64_t step = line_.strides[0];
    if (step != 0 && column + range.size() <= line_.size) return data + walk[0] + column * step;
    for (std::int64_t done = 0; done < range.size(); walk.next(), column = 0) {
      const std::int64_t count = std::min(line_.size - column, range.size() - done);
      const std::byte* const from = data + walk[0] + column * step;
      if (step == 0) {
        fill(stage + done * width_, from, width_, count);
      } else {
        std::memcpy(stage + done * width_, from, count * width_);
      }
      done += count;
    }
    return stage;
  }

 private:
  std::int64_t width_;
  fast::Loops lines_;  // Strides are in bytes.
  fast::Loop line_;
};

class PointwiseKernel final : public Kernel {
 public:
  PointwiseKernel(std::string_view name, const Problem& problem,
                  std::function<void(const Chunk&)> compute)
      : name_(name),
        result_(problem.outputs[0]),
        compute_(std::move(compute)),
        traffic_(result_.bytes()) {
    for (const Shape& input : problem.inputs) {
      inputs_.emplace_back(input, result_);
      chunk_ = std::min(chunk_, kStageBytes / byte_width(input.dtype()));
      traffic_ += input.bytes();
    }
  }

  std::string_view name() const override { return name_; }

  void run(const Buffers& buffers) const override {
    parallel_ranges(result_.elements(), traffic_, buffers.threads, [&](Range own) {
      alignas(kCacheLine) std::array<std::array<std::byte, kStageBytes>, 3> stages;
      for (std::int64_t first = own.begin; first < own.end; first += chunk_) {
        const Range range{first, std::min(first + chunk_, own.end)};
        Chunk chunk{buffers.output(0) + first * byte_width(result_.dtype()), {}, range.size()};
        for (std::size_t i = 0; i < inputs_.size(); ++i)
          chunk.in[i] = inputs_[i].read(buffers.input(i), range, stages[i].data());
        compute_(chunk);
      }
    });
  }

 private:
  std::string_view name_;
  Shape result_;
  std::function<void(const Chunk&)> compute_;
  std::int64_t traffic_;
  std::vector<Spread> inputs_;
  std::int64_t chunk_ = kChunk;
};

}  // namespace

KernelPointer make_pointwise_kernel(std::string_view name, const Problem& problem,
                                    std::function<void(const Chunk&)> compute) {
  return std::make_unique<PointwiseKernel>(name, problem, std::move(compute));
}

}  // namespace optruth::cpu
