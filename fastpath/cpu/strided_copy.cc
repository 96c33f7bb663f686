#include "fastpath/cpu/strided_copy.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/streamed_tile.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kPieceBytes = 2 << 10;

// The bytes between the lowest and the highest step of a loop, in the source.
std::int64_t reach_of(const fast::Loop& loop) {
  return (loop.size - 1) * std::abs(loop.strides[kFrom]);
}

std::int64_t blocks(std::int64_t size, std::int64_t block) { return (size + block - 1) / block; }

}  // namespace

StridedCopy::StridedCopy(const fast::Loops& loops, std::int64_t element_bytes)
    : unit_(element_bytes), outer_(fast::coalesced(loops)) {
  for (fast::Loop& loop : outer_)
    loop.strides = {loop.strides[kTo] * unit_, loop.strides[kFrom] * unit_};
  columns_ = fast::pop_innermost(outer_);
  const bool is_run = columns_.strides[kTo] == unit_ && columns_.strides[kFrom] == unit_;
  if (is_run && columns_.size * unit_ <= kTileBytes) {
    unit_ *= columns_.size;
    columns_ = fast::pop_innermost(outer_);
  }

  const auto reach = [](const fast::Loop& loop) {
    return loop.strides[kFrom] == 0 ? INT64_MAX : std::abs(loop.strides[kFrom]);
  };
  const auto densest = std::ranges::min_element(outer_, {}, reach);
  transposes_ = densest != outer_.end() &&
                reach(*densest) < std::max(kCacheLine, std::min(unit_, kShortestStreamedRun) + 1) &&
                reach(*densest) < std::abs(columns_.strides[kFrom]);
  if (transposes_) std::rotate(densest, densest + 1, outer_.end());
  rows_ = fast::pop_innermost(outer_);

  const std::int64_t units = std::max<std::int64_t>(
      kTileBytes / std::max(unit_, std::min(std::abs(columns_.strides[kFrom]), kCacheLine / 4)), 1);
  tile_columns_ = std::min(columns_.size, units);
  tile_rows_ = std::clamp<std::int64_t>(units / tile_columns_, 1, rows_.size);
  if (transposes_) {
    // Both sides get runs of several cache lines.
    const std::int64_t side = std::max<std::int64_t>(kTransposedRun / unit_, 16);
    const auto whole_sides = [&](std::int64_t across) {
      return side * std::max<std::int64_t>(kTileBytes / unit_ / across / side, 1);
    };
    tile_rows_ = std::min(rows_.size, whole_sides(columns_.size));
    tile_columns_ = std::min(columns_.size, whole_sides(tile_rows_));
  }
  copier_ = BlockCopier(unit_);
  const std::int64_t bytes = fast::count_steps(loops) * element_bytes;
  const auto keeps_words = [](const fast::Loop& loop) {
    return loop.strides[kTo] % Streamer::kWord == 0;
  };
  if (streams_result(bytes, columns_.strides[kFrom] == 0 ? 0 : bytes) && unit_ >= kLongRun &&
      columns_.strides[kTo] == unit_ && keeps_words(columns_) && keeps_words(rows_) &&
      std::ranges::all_of(outer_, keeps_words))
    stores_ = Stores::streamed;
  // A transposition uses the cache badly, so streaming pays sooner: at half the size, if it cuts up
  // the cache lines of many rows.
  const bool cuts_lines = columns_.size > BlockLoops::kMostWays && unit_ < kCacheLine;
  const std::int64_t occupied = bytes + (cuts_lines ? bytes : bytes / 4);
  if (transposes_ && streams_result(occupied, occupied) && suits_streamed_tiles()) {
    stores_ = Stores::staged;
    tile_columns_ = std::min({columns_.size, StreamedTile::kLongestRow / unit_, kBlock});
    const std::int64_t most_rows = StreamedTile::kBytes / unit_ / tile_columns_;
    tile_rows_ =
        rows_.size <= 2 * most_rows ? rows_.size : std::bit_floor<std::uint64_t>(most_rows);
  }
  if (stores_ == Stores::cached && suits_streamed_pieces(bytes)) {
    stores_ = Stores::pieces;
    tile_columns_ = std::min(columns_.size, kPieceBytes / unit_);
    tile_rows_ = std::min(rows_.size, kPieceBytes / unit_ / tile_columns_);
  }
  tiles_ = fast::count_steps(outer_) * blocks(rows_.size, tile_rows_) *
           blocks(columns_.size, tile_columns_);
}

bool StridedCopy::suits_streamed_tiles() const {
  const std::int64_t row_bytes = columns_.size * unit_;
  return unit_ < kLongRun && rows_.strides[kFrom] == unit_ && columns_.strides[kTo] == unit_ &&
         rows_.size * unit_ >= kCacheLine && rows_.size * row_bytes >= kTileBytes / 4 &&
         (rows_.strides[kTo] == row_bytes || row_bytes >= kShortestStreamedRun / 2);
}

// The result is dense, and its source lies close together.
bool StridedCopy::suits_streamed_pieces(std::int64_t bytes) const {
  const std::int64_t row_bytes = columns_.size * unit_;
  const std::int64_t plane_bytes = rows_.size * row_bytes;
  const std::int64_t read = reach_of(rows_) + reach_of(columns_) + unit_;
  return !transposes_ && unit_ < kLongRun && columns_.strides[kTo] == unit_ &&
         (rows_.size == 1 || rows_.strides[kTo] == row_bytes) && row_bytes % Streamer::kWord == 0 &&
         (outer_.empty() || outer_.back().strides[kTo] == plane_bytes) &&
         plane_bytes >= kPieceBytes && 2 * read >= plane_bytes && read <= 3 * plane_bytes &&
         streams_result(bytes, read * (bytes / plane_bytes));
}

void StridedCopy::run(std::byte* to, const std::byte* from, int threads) const {
  if (tiles_ == 1) return copier_({to, from, rows_, columns_});
  const std::int64_t bytes = fast::count_steps(outer_) * rows_.size * columns_.size * unit_;
  parallel_ranges(tiles_, 2 * bytes, threads, [&](Range own) {
    if (stores_ == Stores::staged) return stream_staged_tiles(own, to, from);
    if (stores_ == Stores::streamed && Streamer::can_start_at(to))
      return stream_tiles(own, to, from);
    if (stores_ == Stores::pieces && Streamer::can_start_at(to))
      return stream_pieces(own, to, from);
    for (std::int64_t tile = own.begin; tile < own.end; ++tile) copy_tile(tile, to, from);
  });
}

void StridedCopy::stream_tiles(Range tiles, std::byte* to, const std::byte* from) const {
  const Streamer streamer;
  // In a transposition, the next tile.
  const std::int64_t ahead =
      (transposes_ ? tile_columns_ : kPrefetchBytes / unit_ + 1) * columns_.strides[kFrom];
  for (std::int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
    const auto [tile_to, tile_from, rows, columns] = block_of(tile, to, from);
    for (std::int64_t row = 0; row < rows.size; ++row) {
      for (std::int64_t column = 0; column < columns.size; ++column) {
        const std::byte* const unit =
            tile_from + row * rows.strides[kFrom] + column * columns.strides[kFrom];
        streamer.copy_fetching(tile_to + row * rows.strides[kTo] + column * unit_, unit, unit_,
                               unit + ahead);
      }
    }
  }
}

void StridedCopy::stream_staged_tiles(Range tiles, std::byte* to, const std::byte* from) const {
  const Streamer streamer;
  Block next = block_of(tiles.begin, to, from);
  for (std::int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
    const Block block = std::exchange(next, block_of(std::min(tile + 1, tiles_ - 1), to, from));
    const std::int64_t before = tile % blocks(columns_.size, tile_columns_) * tile_columns_;
    stream_tile(streamer, {block, before > 0, columns_.size - before - block.inner.size}, next);
  }
}

void StridedCopy::stream_pieces(Range tiles, std::byte* to, const std::byte* from) const {
  const Streamer streamer;
  alignas(kCacheLine) std::array<std::byte, kPieceBytes> stage;
  const auto block_at = [&](std::int64_t tile) {
    return block_of(std::min(tile, tiles_ - 1), to, from);
  };
  const bool goes_back = rows_.strides[kFrom] < 0 || columns_.strides[kFrom] < 0;
  Block next = block_at(tiles.begin);
  Block later = block_at(tiles.begin + 1);
  for (std::int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
    const Block block = std::exchange(next, std::exchange(later, block_at(tile + 2)));
    copier_({stage.data(), block.from, block.outer, block.inner});
    // The hardware brings a source near if it is read forwards.
    const Block& wanted = goes_back ? later : next;
    const std::byte* lowest = wanted.from;
    for (const fast::Loop& loop : {wanted.outer, wanted.inner})
      lowest -= loop.strides[kFrom] < 0 ? reach_of(loop) : 0;
    const std::int64_t bytes = block.outer.size * block.inner.size * unit_;
    const std::int64_t read = reach_of(wanted.outer) + reach_of(wanted.inner) + unit_;
    const Upcoming source{lowest, (read * kCacheLine + bytes - 1) / bytes,
                          goes_back ? Level::second : Level::first};
    streamer.copy(block.to, stage.data(), bytes, {&source, 1});
  }
}

Block StridedCopy::block_of(std::int64_t tile, std::byte* to, const std::byte* from) const {
  const std::int64_t across = blocks(columns_.size, tile_columns_);
  const std::int64_t down = blocks(rows_.size, tile_rows_);
  const std::int64_t column = tile % across * tile_columns_;
  const std::int64_t row = tile / across % down * tile_rows_;
  const fast::Walk walk(outer_, tile / across / down);
  to += walk[kTo] + row * rows_.strides[kTo] + column * columns_.strides[kTo];
  from += walk[kFrom] + row * rows_.strides[kFrom] + column * columns_.strides[kFrom];
  return {to,
          from,
          {std::min(tile_rows_, rows_.size - row), rows_.strides},
          {std::min(tile_columns_, columns_.size - column), columns_.strides}};
}

}  // namespace optruth::cpu
