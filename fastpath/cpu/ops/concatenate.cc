// The output is rows, each made of one piece from every operand. A thread owns a range of the
// output's bytes, and fills it a tile of rows at a time, so that short pieces meet in the cache.
#include <algorithm>
#include <array>
#include <bit>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/streamer.h"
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
    const std::int64_t shares = kShare * std::ssize(pieces_);
    // The stage holds whole rows, or else long runs of a few.
    const std::int64_t staged_rows = std::clamp<std::int64_t>(
        2 * shares / row_bytes_, 1,
        std::max(kTileBytes / row_bytes_, kTileBytes / kShortestStreamedRun));
    streams_ = streams_result(result.bytes(), result.bytes()) && row_bytes_ % kWord == 0 &&
               staged_rows * row_bytes_ >= shares;
    tile_rows_ = streams_
                     ? staged_rows
                     : std::max<std::int64_t>(std::min(shares, kCachedBytes / 2) / row_bytes_, 1);
    // From memory, pieces of middling length break the streams up, and so do many short ones.
    const bool is_followed =
        follows_streams_well() &&
        (result.bytes() <= kFarBytes || (row_bytes_ < shares && pieces_.size() < 4) ||
         row_bytes_ > 8 * shares);
    if (streams_ || (result.bytes() > kNearBytes && !is_followed)) {
      rows_ahead_ = std::max(tile_rows_, (streams_ ? 4 : 1) * kPrefetchBytes / row_bytes_);
    } else {
      // With no prefetches to spread out, a larger tile saves calls.
      tile_rows_ = std::max(tile_rows_, kTileBytes / 2 / row_bytes_);
    }
  }

  std::string_view name() const override {
    return streams_ ? "concatenate/streamed" : "concatenate";
  }

  void run(const Buffers& buffers) const override {
    const std::int64_t bytes = rows_ * row_bytes_;
    if (streams_ && Streamer::can_start_at(buffers.output(0))) {
      return parallel_ranges(bytes / kWord, 2 * bytes, buffers.threads, [&](Range words) {
        stream_range(buffers, {words.begin * kWord, words.end * kWord});
      });
    }
    parallel_ranges(bytes, 2 * bytes, buffers.threads, [&](Range owned) {
      for_each_tile(owned, [&](Range rows, Range columns) {
        copy_tile(buffers,
                  {rows, columns, buffers.output(0) + start_of(rows, columns), row_bytes_, false});
      });
    });
  }

 private:
  struct Piece {
    std::size_t input;
    Range columns;  // In bytes.
  };

  struct Tile {
    Range rows;
    Range columns;
    std::byte* start;
    std::int64_t pitch;  // The bytes from one row to the next.
    bool is_staged;
  };

  // A tile takes about so many bytes from each operand.
  static constexpr std::int64_t kShare = 512;
  static constexpr std::int64_t kWord = Streamer::kWord;

  std::int64_t start_of(Range rows, Range columns) const {
    return rows.begin * row_bytes_ + columns.begin;
  }

  // Calls visit(rows, columns) on tiles that cover a range of the output's bytes.
  template <class Visit>
  void for_each_tile(Range owned, const Visit& visit) const {
    const Range whole{(owned.begin + row_bytes_ - 1) / row_bytes_, owned.end / row_bytes_};
    const auto visit_part_of_row = [&](std::int64_t row) {
      const Range columns{owned.begin - row * row_bytes_, owned.end - row * row_bytes_};
      visit(Range{row, row + 1}, columns.within({0, row_bytes_}));
    };
    if (owned.begin % row_bytes_ != 0) visit_part_of_row(whole.begin - 1);
    for_each_block(whole, tile_rows_, [&](Range rows) { visit(rows, Range{0, row_bytes_}); });
    if (owned.end % row_bytes_ != 0 && whole.end >= whole.begin) visit_part_of_row(whole.end);
  }

  // A tile, or some of its columns, is put together in the cache and then streamed out.
  void stream_range(const Buffers& buffers, Range owned) const {
    const Streamer streamer;
    alignas(kCacheLine) std::array<std::byte, kTileBytes> stage;
    const std::int64_t width =
        tile_rows_ == 1 ? kPrefetchBytes : kTileBytes / tile_rows_ / kWord * kWord;
    for_each_tile(owned, [&](Range rows, Range all_columns) {
      for_each_block(all_columns, width, [&](Range columns) {
        const std::int64_t bytes = columns.size();
        copy_tile(buffers, {rows, columns, stage.data(), bytes, true});
        std::byte* const to = buffers.output(0) + start_of(rows, columns);
        if (bytes == row_bytes_) return streamer.copy(to, stage.data(), rows.size() * bytes);
        for (std::int64_t i = 0; i < rows.size(); ++i)
          streamer.copy(to + i * row_bytes_, stage.data() + i * bytes, bytes);
      });
    });
  }

  void copy_tile(const Buffers& buffers, const Tile& tile) const {
    const Range rows = tile.rows;
    const Range columns = tile.columns;
    auto piece = std::ranges::partition_point(
        pieces_, [&](const Piece& earlier) { return earlier.columns.end <= columns.begin; });
    for (; piece != pieces_.end() && piece->columns.begin < columns.end; ++piece) {
      const Range part = piece->columns.within(columns);
      const std::int64_t stride = piece->columns.size();
      const std::int64_t skipped = part.begin - piece->columns.begin;
      const std::byte* const from = buffers.input(piece->input) + rows.begin * stride + skipped;
      std::byte* const to = tile.start + (part.begin - columns.begin);
      if (rows_ahead_ > 0 && rows.size() == 1 && part.size() >= kShare) {
        copy_prefetching(to, from, part.size(), tile.is_staged ? to : to + kPrefetchBytes,
                         from + kPrefetchBytes, Level::first);
        continue;
      }
      if (rows_ahead_ > 0) {
        const std::int64_t bytes = rows.size() * part.size();
        // Between them, the parts of a piece ask for all of its rows in a later tile.
        prefetch(from + rows_ahead_ * stride + (rows.size() - 1) * skipped, bytes);
        if (!tile.is_staged)
          prefetch(tile.start + rows_ahead_ * tile.pitch + rows.size() * (to - tile.start), bytes);
      }
      // A piece of 12 bytes is one move of 16, if later pieces overwrite the excess, and there is
      // another row to read it from.
      const auto rounded = static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(stride));
      const bool rounds = rounded <= 16 && part.size() == stride && rows.end < rows_ &&
                          part.begin + rounded <= columns.end;
      copy_rows({to, tile.pitch, from, stride, rounds ? rounded : part.size(), rows.size()});
    }
  }

  bool streams_ = false;
  std::vector<Piece> pieces_;
  std::int64_t rows_ = 1;
  std::int64_t row_bytes_ = 0;
  std::int64_t tile_rows_ = 1;
  std::int64_t rows_ahead_ = 0;  // How far to prefetch, if at all.
};

}  // namespace

KernelPointer make_kernel(const Concatenate& op, const Problem& problem) {
  if (std::ranges::all_of(problem.strides, &Dims::empty))
    return std::make_unique<ConcatenateKernel>(op, problem);
  fast::Moves moves{"concatenate/strided", {}};
  fast::Placement to = fast::Placement::dense(problem.outputs[0]);
  for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
    moves.list.push_back({problem.inputs[i].dims(), to, fast::Placement::of(problem, i), i});
    to.offset += problem.inputs[i].dim(op.dimension) * to.strides[op.dimension];
  }
  return make_copy_kernel(std::move(moves), problem.outputs[0].dtype());
}

}  // namespace optruth::cpu
