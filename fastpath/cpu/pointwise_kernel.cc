#include "fastpath/cpu/pointwise_kernel.h"

#include <algorithm>
#include <optional>

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kStageBytes = 8 << 10;

// Over the result, with the strides in bytes of a dense copy and of the input.
fast::Loops spread_loops(const Problem& problem, std::size_t input) {
  const Shape& shape = problem.inputs[input];
  const Shape& result = problem.outputs[0];
  const std::int64_t width = byte_width(shape.dtype());
  const Dims to = fast::row_major_strides(result.dims());
  const Dims from = problem.strides_of(input);
  fast::Loops loops;
  for (std::int64_t axis = 0; axis < result.rank(); ++axis) {
    const bool repeats = shape.rank() == 0 || shape.dim(axis) == 1;
    loops.push_back({result.dim(axis), {to[axis] * width, repeats ? 0 : from[axis] * width}});
  }
  return fast::coalesced(loops);
}

// An input, as the result's elements meet it.
class Spread {
 public:
  Spread(const Problem& problem, std::size_t input)
      : width_(byte_width(problem.inputs[input].dtype())),
        planes_(spread_loops(problem, input)),
        line_(fast::pop_innermost(planes_)),
        rows_(fast::pop_innermost(planes_)),
        copier_(width_) {}

  // The elements for a range of the result: where they lie, or else copied to `stage`, which holds
  // those of an earlier range that was no shorter, unless `is_first`.
  const std::byte* read(const std::byte* data, Range range, std::byte* stage, bool is_first) const {
    const std::int64_t step = line_.strides[kFrom];
    if (rows_.size == 1 && (step == width_ || line_.size == 1)) return data + range.begin * step;
    if (rows_.size == 1 && step == 0 && !is_first) return stage;
    for (std::int64_t at = range.begin; at < range.end;) {
      const std::int64_t column = at % line_.size;
      const std::int64_t row = at / line_.size % rows_.size;
      const std::byte* const from = data +
                                    fast::Walk(planes_, at / line_.size / rows_.size)[kFrom] +
                                    row * rows_.strides[kFrom] + column * step;
      const std::int64_t count = std::min(line_.size - column, range.end - at);
      if (count == range.size() && step == width_) return from;
      const std::int64_t lines =
          count == line_.size ? std::min(rows_.size - row, (range.end - at) / count) : 1;
      copier_({stage + (at - range.begin) * width_,
               from,
               {lines, rows_.strides},
               {count, line_.strides}});
      at += lines * count;
    }
    return stage;
  }

  std::int64_t width() const { return width_; }
  bool is_dense() const { return rows_.size == 1 && line_.strides[kFrom] == width_; }

 private:
  std::int64_t width_;
  fast::Loops planes_;
  fast::Loop line_;
  fast::Loop rows_;
  BlockCopier copier_;
};

class PointwiseKernel final : public Kernel {
 public:
  PointwiseKernel(std::string_view name, const Problem& problem,
                  std::function<void(const Chunk&)> compute)
      : name_(name),
        result_(problem.outputs[0]),
        compute_(std::move(compute)),
        traffic_(result_.bytes()) {
    chunk_ = std::min(chunk_, kStageBytes / width_);
    for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
      inputs_.emplace_back(problem, i);
      chunk_ = std::min(chunk_, kStageBytes / byte_width(problem.inputs[i].dtype()));
      traffic_ += problem.inputs[i].bytes();
    }
    streams_ = streams_result(result_.bytes(), traffic_ - result_.bytes());
    // So that the loads and the stores overlap.
    if (streams_) chunk_ = std::min(chunk_, kPrefetchBytes / width_);
    if (!streams_ && std::ranges::all_of(inputs_, &Spread::is_dense)) chunk_ = result_.elements();
  }

  std::string_view name() const override { return name_; }

  void run(const Buffers& buffers) const override {
    const std::int64_t size = result_.elements();
    parallel_ranges((size + kCacheLine - 1) / kCacheLine, traffic_, buffers.threads,
                    [&](Range own) { compute_range(buffers, items_of(own, kCacheLine, size)); });
  }

 private:
  void compute_range(const Buffers& buffers, Range own) const {
    alignas(kCacheLine) std::array<std::array<std::byte, kStageBytes>, 4> stages;
    std::optional<Streamer> streamer;
    if (streams_ && Streamer::can_start_at(buffers.output(0))) streamer.emplace();
    for_each_block(own, chunk_, [&](Range range) {
      std::byte* const out = buffers.output(0) + range.begin * width_;
      const bool streams = streamer && range.size() == chunk_;
      Chunk chunk{streams ? stages.back().data() : out, {}, range.size()};
      for (std::size_t i = 0; i < inputs_.size(); ++i)
        chunk.in[i] =
            inputs_[i].read(buffers.input(i), range, stages[i].data(), range.begin == own.begin);
      compute_(chunk);
      if (!streams) return;
      std::array<Upcoming, 3> upcoming;
      std::size_t count = 0;
      for (std::size_t i = 0; i < inputs_.size(); ++i) {
        if (chunk.in[i] == stages[i].data()) continue;
        const std::int64_t width = inputs_[i].width();
        upcoming[count++] = {chunk.in[i] + std::max(chunk_ * width, kPrefetchBytes),
                             width * per_line_};
      }
      streamer->copy(out, chunk.out, chunk_ * width_, std::span(upcoming).first(count));
    });
  }

  std::string_view name_;
  Shape result_;
  std::int64_t width_ = byte_width(result_.dtype());
  std::int64_t per_line_ = kCacheLine / width_;
  bool streams_ = false;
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
