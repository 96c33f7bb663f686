// The output is rows, each made of one piece from every operand. A thread owns a range of the
// output's bytes, and fills it a tile of rows at a time, so that short pieces meet in the cache.
#include <algorithm>
#include <bit>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {
namespace {

class ConcatenateKernel final : public Kernel {
 public:
  ConcatenateKernel(const Concatenate& op, const Problem& problem) {
    const Shape& result = problem.outputs[0];
    for (std::int64_t axis = 0; axis < op.dimension; ++axis) rows_ *= result.dim(axis);
    for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
      const std::int64_t bytes = problem.inputs[i].bytes() / rows_;
      if (bytes > 0) pieces_.push_back({i, {row_bytes_, row_bytes_ + bytes}});
      row_bytes_ += bytes;
    }
    tile_rows_ = std::max<std::int64_t>(
        std::min(kShare * std::ssize(pieces_), kCachedBytes / 2) / row_bytes_, 1);
    if (result.bytes() > kNearBytes)
      rows_ahead_ = std::max(tile_rows_, kPrefetchBytes / row_bytes_);
  }

  std::string_view name() const override { return "concatenate"; }

  void run(const Buffers& buffers) const override {
    const std::int64_t bytes = rows_ * row_bytes_;
    parallel_ranges(bytes, 2 * bytes, buffers.threads, [&](Range owned) {
      const Range whole{(owned.begin + row_bytes_ - 1) / row_bytes_, owned.end / row_bytes_};
      const auto copy_part_of_row = [&](std::int64_t row) {
        const Range columns{owned.begin - row * row_bytes_, owned.end - row * row_bytes_};
        copy_tile(buffers, {row, row + 1}, columns);
      };
      if (owned.begin % row_bytes_ != 0) copy_part_of_row(whole.begin - 1);
      for_each_block(whole, tile_rows_,
                     [&](Range rows) { copy_tile(buffers, rows, {0, row_bytes_}); });
      if (owned.end % row_bytes_ != 0 && whole.end >= whole.begin) copy_part_of_row(whole.end);
    });
  }

 private:
  struct Piece {
    std::size_t input;
    Range columns;  // In bytes.
  };

  // A tile takes about so many bytes from each operand.
  static constexpr std::int64_t kShare = 512;

  void copy_tile(const Buffers& buffers, Range rows, Range columns) const {
    std::byte* const tile = buffers.output(0) + rows.begin * row_bytes_;
    for (const Piece& piece : pieces_) {
      const Range part = piece.columns.within(columns);
      if (part.empty()) continue;
      const std::int64_t stride = piece.columns.size();
      const std::byte* const from =
          buffers.input(piece.input) + rows.begin * stride + (part.begin - piece.columns.begin);
      std::byte* const to = tile + part.begin;
      if (rows_ahead_ > 0 && rows.size() == 1 && part.size() >= kShare) {
        copy_prefetching(to, from, part.size(), to + kPrefetchBytes, from + kPrefetchBytes);
        continue;
      }
      if (rows_ahead_ > 0) {
        const std::int64_t bytes = rows.size() * part.size();
        prefetch(from + rows_ahead_ * stride, bytes);
        prefetch(tile + rows_ahead_ * row_bytes_ + rows.size() * part.begin, bytes);
      }
      // A piece of 12 bytes is one move of 16, if later pieces overwrite the excess, and there is
      // another row to read it from.
      const auto rounded = static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(stride));
      const bool rounds = rounded <= 16 && part.size() == stride && rows.end < rows_ &&
                          part.begin + rounded <= std::min(columns.end, row_bytes_);
      copy_rows({to, row_bytes_, from, stride, rounds ? rounded : part.size(), rows.size()});
    }
  }

  std::vector<Piece> pieces_;
  std::int64_t rows_ = 1;
  std::int64_t row_bytes_ = 0;
  std::int64_t tile_rows_ = 1;
  std::int64_t rows_ahead_ = 0;  // How far to prefetch; 0 if everything is in the cache.
};

}  // namespace

KernelPointer make_kernel(const Concatenate& op, const Problem& problem) {
  return std::make_unique<ConcatenateKernel>(op, problem);
}

}  // namespace optruth::cpu
