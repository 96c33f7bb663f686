// Every result is the same strided copy from another start. Each tile is copied for all results in
// turn, so that results which interleave in x read its cache lines once.
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/streamer.h"
#include "fastpath/cpu/strided_copy.h"
#include "fastpath/cpu/transpose.h"
#include "spec/ops/constraints.h"
#include "spec/ops/nd4j/unstack.h"

namespace optruth::cpu {
namespace {

using fast::Placement;

constexpr std::int64_t kTransposedSide = 4;
constexpr std::int64_t kTransposedBytes = 4;

class TearKernel final : public Kernel {
 public:
  TearKernel(const nd4j::Tear& op, const Shape& x, const Dims& strides, const Shape& result)
      : copy_(plan_copy({result.dims(), Placement::dense(result), {take(strides, op.axes)}},
                        x.dtype())),
        bytes_(x.bytes()) {
    for (const std::int64_t axis : other_axes(x.rank(), op.axes)) {
      starts_.push_back({x.dim(axis), {strides[axis] * byte_width(x.dtype())}});
    }
  }

  std::string_view name() const override { return "tear"; }

  void run(const Buffers& buffers) const override {
    const std::int64_t results = std::ssize(buffers.outputs);
    parallel_ranges(copy_.tiles() * results, 2 * bytes_, buffers.threads, [&](Range own) {
      fast::Walk start(starts_, own.begin % results);
      for (std::int64_t i = own.begin; i < own.end; ++i, start.next()) {
        copy_.copy_tile(i / results, buffers.output(i % results), buffers.input(0) + start[0]);
      }
    });
  }

 private:
  StridedCopy copy_;
  std::int64_t bytes_;
  fast::Loops starts_;  // In bytes.
};

// Each result is a column of x, so blocks of x are transposed. A block at an edge may overlap the
// one before it.
class ColumnTearKernel final : public Kernel {
 public:
  ColumnTearKernel(std::int64_t rows, std::int64_t columns) : rows_(rows), columns_(columns) {}

  std::string_view name() const override { return streams_ ? "tear/streamed" : "tear/columns"; }

  void run(const Buffers& buffers) const override {
    const std::int64_t bands = rows_ / kBand;
    parallel_ranges(bands, 2 * rows_ * stride_, buffers.threads, [&](Range own) {
      const Range rows{own.begin * kBand, own.end == bands ? rows_ : own.end * kBand};
      if (streams_) return stream_rows(buffers, rows);
      for_each_block({0, columns_}, kPanel, [&](Range panel) {
        for_each_block(rows, tile_rows_, [&](Range tile) {
          for_each_block(panel, kTransposedSide,
                         [&](Range block) { copy_columns(buffers, tile, block); });
        });
      });
    });
  }

  // So many rows give each result a cache line.
  static constexpr std::int64_t kBand = kCacheLine / kTransposedBytes;

 private:
  // So many results are written side by side.
  static constexpr std::int64_t kPanel = 256;

  // Streaming needs tall tiles, which fit in the cache up to so many columns.
  static constexpr std::int64_t kMostStreamedColumns = 128;
  static constexpr std::int64_t kStreamedRows = kShortestStreamedRun / kTransposedBytes;

  void stream_rows(const Buffers& buffers, Range rows) const {
    const Streamer streamer;
    alignas(kCacheLine) std::array<std::array<std::byte, kShortestStreamedRun>, kTransposedSide>
        stage;
    const std::int64_t stride = stride_;
    for_each_block(rows, kStreamedRows, [&](Range tile) {
      const std::int64_t first = std::min(tile.begin, tile.end - kTransposedSide);
      const std::int64_t count = tile.end - first;
      const std::byte* const x = buffers.input(0) + first * stride;
      for_each_block({0, columns_}, kTransposedSide, [&](Range block) {
        const std::int64_t column = block.end - kTransposedSide;
        // Between them, the blocks ask for all of the next tile.
        const std::byte* const next = x + count * (stride + column * kTransposedBytes);
        for (std::int64_t done = 0; done < count; done += kTransposedSide) {
          const std::int64_t row = std::min(done, count - kTransposedSide);
          prefetch_line<Level::second>(next + row * kTransposedSide * kTransposedBytes);
          transpose_block(
              [&](int j) { return stage[j].data() + row * kTransposedBytes; },
              [&](int i) { return x + (row + i) * stride + column * kTransposedBytes; });
        }
        for (std::int64_t j = block.begin; j < block.end; ++j) {
          streamer.copy(buffers.output(j) + first * kTransposedBytes, stage[j - column].data(),
                        count * kTransposedBytes);
        }
      });
    });
  }

  void copy_columns(const Buffers& buffers, Range rows, Range block) const {
    const std::int64_t column = block.end - kTransposedSide;
    const std::int64_t stride = stride_;
    const std::byte* const x = buffers.input(0) + column * kTransposedBytes;
    const std::int64_t rows_ahead = tile_rows_;
    std::array<std::byte*, kTransposedSide> results;
    // Between them, the blocks of a band ask for each line of one in the next tile.
    std::array<const std::byte*, kTransposedSide> next;
    for (std::int64_t j = 0; j < kTransposedSide; ++j) {
      results[j] = buffers.output(column + j);
      const std::int64_t line = block.begin + j;
      next[j] = buffers.input(0) + rows_ahead * stride +
                (columns_ <= kPanel ? line * kCacheLine
                                    : line % kBand * stride + line / kBand * kCacheLine);
    }
    for_each_block(rows, kBand, [&](Range band) {
      const std::int64_t row = band.end - kBand;
#pragma GCC unroll 4
      for (std::int64_t j = 0; j < kTransposedSide; ++j) {
        prefetch_line<Level::second>(results[j] + (row + rows_ahead + kBand) * kTransposedBytes);
        prefetch_line<Level::second>(next[j] + row * stride);
      }
#pragma GCC unroll 4
      for (std::int64_t first = 0; first < kBand; first += kTransposedSide) {
        transpose_block([&](int j) { return results[j] + (row + first) * kTransposedBytes; },
                        [&](int i) { return x + (row + first + i) * stride; });
      }
    });
  }

  std::int64_t rows_;
  std::int64_t columns_;
  std::int64_t stride_ = columns_ * kTransposedBytes;
  std::int64_t bytes_ = rows_ * stride_;
  bool streams_ = columns_ <= kMostStreamedColumns && streams_result(bytes_, bytes_);
  std::int64_t tile_rows_ = std::max<std::int64_t>(2 * kPrefetchBytes / kBand / stride_, 1) * kBand;
};

}  // namespace

KernelPointer make_kernel(const nd4j::Tear& op, const Problem& problem) {
  const std::int64_t rows = problem.outputs[0].elements();
  const std::int64_t columns = std::ssize(problem.outputs);
  const bool keeps_leading_axes = op.axes.empty() || op.axes.back() + 1 == std::ssize(op.axes);
  if (keeps_leading_axes && problem.is_dense(0) &&
      byte_width(problem.inputs[0].dtype()) == kTransposedBytes &&
      rows >= ColumnTearKernel::kBand && columns >= kTransposedSide) {
    return std::make_unique<ColumnTearKernel>(rows, columns);
  }
  return std::make_unique<TearKernel>(op, problem.inputs[0], problem.strides_of(0),
                                      problem.outputs[0]);
}

KernelPointer make_kernel(const nd4j::Unstack& op, const Problem& problem) {
  return make_kernel(as_tear(op, problem.inputs[0]), problem);
}

}  // namespace optruth::cpu
