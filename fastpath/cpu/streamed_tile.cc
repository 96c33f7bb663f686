#include "fastpath/cpu/streamed_tile.h"

#include <algorithm>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kStripRows = 16;
// A strip of short rows takes more of them, up to about so many bytes.
constexpr std::int64_t kStripBytes = 4 << 10;
// The last unit of a row may reach past the line that it finishes.
constexpr std::int64_t kLargestStrip = kStripRows * (StreamedTile::kLongestRow + kLongRun);
static_assert(2 * kStripBytes <= kLargestStrip);

// Asks for a block's source a part at a time, in the order in which it lies.
class SourceFetcher {
 public:
  explicit SourceFetcher(const Block& block)
      : run_(block.from),
        run_bytes_(block.outer.size * block.outer.strides[kFrom]),
        pitch_(block.inner.strides[kFrom]),
        runs_(block.inner.size) {
    if (pitch_ > 0 && pitch_ <= run_bytes_ + kCacheLine)
      run_bytes_ += pitch_ * (std::exchange(runs_, 1) - 1);
  }

  void fetch(std::int64_t bytes) {
    for (; bytes > 0 && runs_ > 0; bytes -= kCacheLine) {
      prefetch_line<Level::second>(run_ + done_);
      done_ += kCacheLine;
      if (done_ < run_bytes_) continue;
      prefetch_line<Level::second>(run_ + run_bytes_ - 1);
      run_ += pitch_, done_ = 0, --runs_;
    }
  }

 private:
  const std::byte* run_;
  std::int64_t run_bytes_;
  std::int64_t pitch_;
  std::int64_t runs_;
  std::int64_t done_ = 0;
};

}  // namespace

void stream_tile(const Streamer& streamer, const StreamedTile& tile, const Block& next) {
  const Block& block = tile.block;
  const std::int64_t unit = block.inner.strides[kTo];
  const std::int64_t to_pitch = block.outer.strides[kTo];
  const std::int64_t row_bytes = block.inner.size * unit;
  const bool ends_on_lines = to_pitch % kCacheLine == 0 && bytes_to_line(block.to + row_bytes) == 0;
  const std::int64_t columns =
      block.inner.size +
      (ends_on_lines ? 0 : std::min(tile.columns_after, (kCacheLine + unit - 1) / unit));
  const std::int64_t pitch = columns * unit;
  const std::int64_t strip_rows = kStripRows * (kStripBytes / kStripRows / pitch + 1);
  const BlockCopier copier(unit);
  SourceFetcher fetcher(next);
  alignas(kCacheLine) std::array<std::byte, kLargestStrip> stage;
  for_each_block({0, block.outer.size}, strip_rows, [&](Range rows) {
    copier({stage.data(),
            block.from + rows.begin * unit,
            {rows.size(), {pitch, unit}},
            {columns, block.inner.strides}});
    std::byte* to = block.to + rows.begin * to_pitch;
    if (to_pitch == row_bytes) {
      fetcher.fetch(rows.size() * row_bytes);
      return streamer.copy(to, stage.data(), rows.size() * row_bytes);
    }
    for (std::int64_t row = 0; row < rows.size(); ++row, to += to_pitch) {
      const Range own{tile.has_columns_before ? bytes_to_line(to) : 0,
                      std::min(row_bytes + bytes_to_line(to + row_bytes), pitch)};
      fetcher.fetch(row_bytes);
      if (!own.empty())
        streamer.copy(to + own.begin, stage.data() + row * pitch + own.begin, own.size());
    }
  });
}

}  // namespace optruth::cpu
