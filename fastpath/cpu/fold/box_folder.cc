#include "fastpath/cpu/fold/box_folder.h"

#include <cstdlib>

#include "fastpath/common/combiners.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kMostRows = 64;
constexpr std::int64_t kMostTaps = 256;
constexpr std::int64_t kShortestLine = 32;
// Wider rows of terms are read a few at a time, so that each is a stream that the hardware follows.
constexpr std::int64_t kWidestPanel = 256;
constexpr std::int64_t kStreams = 8;

using Stage = std::array<std::byte, kTileBytes>;

fast::Loop in_bytes(std::int64_t size, std::int64_t to, std::int64_t from) {
  return {size, {to, from}};
}

Combiner as_folded(DType dtype, Combiner combiner) {
  if (dtype != DType::pred || combiner == Combiner::replace || combiner == Combiner::bit_xor)
    return combiner;
  const bool is_or =
      combiner == Combiner::add || combiner == Combiner::maximum || combiner == Combiner::bit_or;
  return is_or ? Combiner::bit_or : Combiner::bit_and;
}

// A pred is folded as a byte, and its other bits are dropped at the end.
DType folded_type(DType dtype, Combiner combiner) {
  return dtype == DType::pred && combiner != Combiner::replace && combiner != Combiner::bit_xor
             ? DType::u8
             : dtype;
}

}  // namespace

Reduction::Reduction(DType term, DType sum, DType result_type, Combiner combiner, bool any_order)
    : kind{folded_type(term, combiner), folded_type(sum, combiner), as_folded(term, combiner)},
      result(result_type),
      fold_terms(kind),
      fold_totals({kind.sum, kind.sum, kind.combiner}),
      line_totals(any_order || !info(term).is(kFloat) || fast::is_extremum(combiner)
                      ? line_loop(kind)
                      : nullptr),
      ordered_lines(ordered_line_loop(kind)),
      to_sum(result, kind.sum),
      to_result(result == DType::pred ? to_sum : Converter(sum, result)) {}

BoxFolder::BoxFolder(const Reduction& reduction, Box box)
    : term_bytes_(byte_width(reduction.kind.term)),
      sum_bytes_(byte_width(reduction.kind.sum)),
      result_bytes_(byte_width(reduction.result)),
      first_(box.first),
      planes_(fast::coalesced(box.results)),
      taps_(box.places.empty() ? fast::coalesced(box.taps) : box.taps),
      places_(std::move(box.places)),
      tap_count_(fast::count_steps(taps_)),
      copy_terms_(term_bytes_),
      copy_results_(result_bytes_) {
  if (!places_.empty()) tap_count_ = 1;
  for (const Places& places : places_) tap_count_ *= places.size;
  lanes_ = fast::pop_innermost(planes_);
  rows_ = fast::pop_innermost(planes_);
  way_ = pick_way(reduction);
  const std::int64_t pitch = rows_.strides[kFrom];
  joins_rows_ = way_ == Way::in_place && rows_.size >= 4 && pitch >= lanes_.size &&
                pitch * sum_bytes_ <= kCacheLine / 2;
  const auto results = static_cast<double>(fast::count_steps(box.results));
  const double traffic =
      results * static_cast<double>(tap_count_) * static_cast<double>(term_bytes_);
  is_far_ = traffic >= static_cast<double>(smallest_streamed_traffic());
  may_be_far_ = is_far_ || traffic >= 2 * kFarBytes;
  size_tiles();
  if (way_ == Way::in_place && !joins_rows_ && lanes_.strides[kFrom] == 1 &&
      reduction.line_totals != nullptr)
    groups_ = RowGroups::of(reduction.kind, lanes_.size, taps_, may_be_far_);
  if (way_ == Way::in_place && !groups_) list_taps();
  lists_windows_ = way_ == Way::in_place && !joins_rows_ && !groups_ && lanes_.strides[kTo] == 1 &&
                   tile_lanes_ == lanes_.size && taps_.empty() && listed_steps_ == line_.size &&
                   reduction.kind.sum == reduction.result && reduction.fold_terms.uses_registers();
  if (lists_windows_ && is_far_ && lanes_.size * term_bytes_ > 2 * kWidestPanel)
    list_later_window();
  if (way_ == Way::transposed || way_ == Way::by_line || way_ == Way::line_by_lane)
    line_ = fast::pop_innermost(taps_);
}

BoxFolder::Way BoxFolder::pick_way(const Reduction& reduction) {
  if (tap_count_ == 0) return Way::empty;
  if (!places_.empty()) return Way::by_tap;
  const std::int64_t line =
      !taps_.empty() && taps_.back().strides[kFrom] == 1 ? taps_.back().size : 0;
  if (line >= kShortestLine && reduction.line_totals != nullptr &&
      (lanes_.strides[kFrom] != 1 || lanes_.size < line))
    return Way::by_line;
  if (lanes_.size == 1) return Way::in_place;
  if (lanes_.strides[kFrom] == 1) return Way::in_place;
  // Terms of 16 bits are widened more cheaply after they have been transposed.
  if (line >= (term_bytes_ < 4 ? kShortestLine : 4) && reduction.ordered_lines != nullptr)
    return Way::line_by_lane;
  return line * term_bytes_ >= BlockLoops::kSquareBytes ? Way::transposed : Way::by_tap;
}

void BoxFolder::size_tiles() {
  std::int64_t elements = kTileBytes / sum_bytes_;
  if (way_ == Way::by_tap || way_ == Way::by_line) elements /= kStreams;
  if (way_ == Way::transposed) {
    // Enough lanes to hide the time of an addition, and more if the lines are short.
    elements = std::clamp<std::int64_t>(kTileBytes / sum_bytes_ / taps_.back().size, 32, kMostTaps);
  }
  const std::int64_t across = (lanes_.size + elements - 1) / elements;
  tile_lanes_ = across == 1 ? lanes_.size : elements;
  tile_rows_ = std::clamp<std::int64_t>(elements / tile_lanes_, 1, kMostRows);
}

void BoxFolder::list_taps() {
  const std::int64_t most = tile_lanes_ * term_bytes_ > kWidestPanel && tap_count_ > 4 * kStreams
                                ? 2 * kStreams
                                : kMostTaps;
  fast::Loops listed;
  while (!taps_.empty() && taps_per_step_ * taps_.back().size <= most) {
    taps_per_step_ *= taps_.back().size;
    listed.insert(listed.begin(), fast::pop_innermost(taps_));
  }
  line_ = fast::pop_innermost(taps_);
  listed.insert(listed.begin(), {std::min(line_.size, most / taps_per_step_), line_.strides});
  listed_steps_ = listed[0].size;
  // Threads that share the rows of terms each read a piece of every row, which the hardware does
  // not foresee.
  if (cost() > kFarBytes && taps_per_step_ == 1 && line_.size > kMostTaps)
    taps_ahead_ = std::min<std::int64_t>(listed_steps_, 32);
  const std::int64_t row_bytes = lanes_.size * term_bytes_;
  keeps_rows_whole_ = is_far_ && taps_ahead_ > 0 && row_bytes <= 2 * kWidestPanel;
  if (keeps_rows_whole_) taps_ahead_ = std::min(4 * kPrefetchBytes / row_bytes, kMostTaps);
  listed[0].size += taps_ahead_;
  fast::Walk tap(listed);
  do listed_taps_.push_back(tap[kFrom]);
  while (tap.next());
}

// With wide rows from memory, each tap asks for its place in a later window.
void BoxFolder::list_later_window() {
  const std::int64_t lead = (kPrefetchBytes / term_bytes_ / lanes_.size + 1) * rows_.strides[kFrom];
  taps_ahead_ = tap_count_;
  for (std::int64_t i = 0; i < tap_count_; ++i) listed_taps_.push_back(listed_taps_[i] + lead);
}

std::int64_t BoxFolder::cost() const {
  const auto results = static_cast<double>(fast::count_steps(planes_) * rows_.size * lanes_.size);
  const double each = static_cast<double>(tap_count_ + 1) * static_cast<double>(term_bytes_);
  const bool copies = way_ == Way::transposed || way_ == Way::by_tap || way_ == Way::line_by_lane;
  return static_cast<std::int64_t>(std::min(results * each * (copies ? 3 : 1), 0x1p40));
}

std::int64_t BoxFolder::most_steps() const {
  constexpr std::int64_t kFewestRows = 8;
  constexpr std::int64_t kFewestLines = 128;
  const std::int64_t fewest_lanes = way_ == Way::in_place ? kTileBytes / term_bytes_ : kFewestLines;
  return std::max(fast::count_steps(planes_) * rows_.size / kFewestRows,
                  lanes_.size / fewest_lanes);
}

void BoxFolder::run(const Reduction& reduction, const BoxData& data, int part, int parts) const {
  const std::int64_t all_rows = fast::count_steps(planes_) * rows_.size;
  Range rows{0, all_rows};
  Range lanes{0, lanes_.size};
  // Threads share no cache line of terms, and no vectors of lines.
  std::int64_t unit = way_ == Way::in_place ? kCacheLine / term_bytes_ : 1;
  if (way_ == Way::line_by_lane) unit = lanes_.size >= 64L * parts ? 16 : 8;
  const std::int64_t units = (lanes_.size + unit - 1) / unit;
  if (keeps_rows_whole_ || all_rows >= std::min<std::int64_t>(units, 8L * parts)) {
    rows = piece(all_rows, part, parts);
  } else {
    const Range own = piece(units, part, parts);
    lanes = lanes.within({own.begin * unit, own.end * unit});
  }
  if (lists_windows_ && lanes.size() == lanes_.size) return fold_windows(reduction, data, rows);
  for (std::int64_t at = rows.begin; at < rows.end;) {
    const fast::Walk plane(planes_, at / rows_.size);
    const std::int64_t row = at % rows_.size;
    const std::int64_t count = std::min({tile_rows_, rows_.size - row, rows.end - at});
    for_each_block(lanes, tile_lanes_, [&](Range block) {
      const auto offset = [&](Side side) {
        return first_[side] + plane[side] + row * rows_.strides[side] +
               block.begin * lanes_.strides[side];
      };
      fold_tile(reduction, data,
                {data.result + offset(kTo) * result_bytes_,
                 data.operand + offset(kFrom) * term_bytes_, count, block.size()});
    });
    at += count;
  }
}

// A list runs on from one plane to the next, so small images cost no more than large ones.
void BoxFolder::fold_windows(const Reduction& reduction, const BoxData& data, Range rows) const {
  if (rows.empty()) return;
  alignas(kCacheLine) Stage inits;
  repeat_rows({inits.data(), 0, data.init_sum, 0, sum_bytes_, 1}, lanes_.size);
  std::array<Fold, kMostRows> list;
  fast::Walk plane(planes_, rows.begin / rows_.size);
  std::int64_t row = rows.begin % rows_.size;
  // The panels of a wide row are read close together in time.
  const bool is_wide = lanes_.size * term_bytes_ > 2 * kWidestPanel && taps_ahead_ == 0;
  for_each_block(rows, is_wide ? 1 : kMostRows, [&](Range some) {
    for (Fold& fold : std::span(list).first(some.size())) {
      const auto offset = [&](Side side) {
        return first_[side] + plane[side] + row * rows_.strides[side];
      };
      fold = {offset(kTo), offset(kFrom), 0, static_cast<std::int32_t>(tap_count_)};
      if (++row == rows_.size) row = 0, plane.next();
    }
    reduction.fold_terms({data.result, data.operand, std::span(list).first(some.size()),
                          listed_taps_.data(), lanes_.size, nullptr, taps_ahead_, inits.data(),
                          true});
  });
}

void BoxFolder::fold_tile(const Reduction& reduction, const BoxData& data, const Tile& tile) const {
  const auto write = [&](const std::byte* from, std::int64_t pitch, std::int64_t step) {
    copy_results_(
        {tile.result, from, in_bytes(tile.rows, rows_.strides[kTo] * result_bytes_, pitch * step),
         in_bytes(tile.lanes,
                  lanes_.size == 1 ? result_bytes_ : lanes_.strides[kTo] * result_bytes_, step)});
  };
  if (way_ == Way::empty) return write(data.init, 0, 0);
  const bool rounds = reduction.kind.sum != reduction.result;
  alignas(kCacheLine) Stage sums;
  const auto fill_sums = [&](std::int64_t count) {
    repeat_rows({sums.data(), 0, data.init_sum, 0, sum_bytes_, 1}, count);
  };
  if (way_ == Way::in_place && !joins_rows_ && !rounds && lanes_.strides[kTo] == 1) {
    const bool shares_inits = tile.rows > 1 && !groups_ && reduction.fold_terms.uses_registers();
    shares_inits ? fill_sums(tile.lanes) : write(data.init, 0, 0);
    return fold_in_place(reduction, tile, tile.result, rows_.strides[kTo],
                         shares_inits ? sums.data() : nullptr);
  }
  const std::int64_t pitch = joins_rows_ ? rows_.strides[kFrom] : tile.lanes;
  const std::int64_t count = (tile.rows - 1) * pitch + tile.lanes;
  fill_sums(count);
  if (way_ == Way::in_place) {
    fold_in_place(reduction, joins_rows_ ? Tile{nullptr, tile.operand, 1, count} : tile,
                  sums.data(), pitch, nullptr);
  } else if (way_ == Way::line_by_lane) {
    fold_lines(reduction, tile, sums.data());
  } else {
    fold_staged(reduction, data, tile, sums.data());
  }
  if (!rounds) return write(sums.data(), pitch, result_bytes_);
  alignas(kCacheLine) Stage results;
  reduction.to_result(results.data(), sums.data(), count);
  write(results.data(), pitch, result_bytes_);
}

void BoxFolder::fold_in_place(const Reduction& reduction, const Tile& tile, std::byte* sums,
                              std::int64_t pitch, const std::byte* inits) const {
  if (groups_) {
    for (std::int64_t row = 0; row < tile.rows; ++row)
      groups_->fold(sums + row * pitch * sum_bytes_,
                    tile.operand + row * rows_.strides[kFrom] * term_bytes_);
    return;
  }
  std::array<Fold, kMostRows> list;
  const std::int64_t steps = listed_steps_;
  // A row with many terms is finished before the next, so that they are read in order.
  const std::int64_t together =
      steps == line_.size && taps_.empty() && tile.lanes * term_bytes_ <= kWidestPanel ? tile.rows
                                                                                       : 1;
  for_each_block({0, tile.rows}, together, [&](Range rows) {
    const std::byte* starts = inits;
    fast::Walk outer(taps_);
    do {
      for_each_block({0, line_.size}, steps, [&](Range block) {
        const std::int64_t base = outer[kFrom] + block.begin * line_.strides[kFrom];
        for (std::int64_t row = rows.begin; row < rows.end; ++row) {
          list[row - rows.begin] = {row * pitch, base + row * rows_.strides[kFrom], 0,
                                    static_cast<std::int32_t>(block.size() * taps_per_step_)};
        }
        Folds folds{sums,
                    tile.operand,
                    std::span(list).first(rows.size()),
                    listed_taps_.data(),
                    tile.lanes,
                    nullptr,
                    taps_ahead_,
                    starts,
                    starts != nullptr};
        // Narrow rows make one stream, which the hardware brings near.
        if (tile.lanes * term_bytes_ <= kWidestPanel && !keeps_rows_whole_)
          folds.level = Level::first;
        reduction.fold_terms(folds);
        starts = nullptr;
      });
    } while (outer.next());
  });
}

void BoxFolder::fold_lines(const Reduction& reduction, const Tile& tile, std::byte* sums) const {
  fast::Walk tap(taps_);
  for (bool more = true; more;) {
    const std::byte* const terms = tile.operand + tap[kFrom] * term_bytes_;
    more = tap.next();
    const std::byte* const next =
        more && tile.rows == 1 ? tile.operand + tap[kFrom] * term_bytes_ : nullptr;
    for (std::int64_t row = 0; row < tile.rows; ++row) {
      reduction.ordered_lines({sums + row * tile.lanes * sum_bytes_,
                               terms + row * rows_.strides[kFrom] * term_bytes_, tile.lanes,
                               lanes_.strides[kFrom], line_.size, next, may_be_far_});
    }
  }
}

// Empty for padding.
std::optional<std::int64_t> BoxFolder::offset_of_place(std::int64_t place) const {
  std::int64_t offset = 0;
  for (std::size_t axis = places_.size(); axis-- > 0; place /= places_[axis].size) {
    const auto [size, first, step, count] = places_[axis];
    const std::int64_t past_first = place % size - first;
    if (past_first < 0 || past_first % step != 0 || past_first / step >= count) return std::nullopt;
    offset += past_first / step * taps_[axis].strides[kFrom];
  }
  return offset;
}

// The stage has a row for each tap, with a term for each of the tile's results.
void BoxFolder::fold_staged(const Reduction& reduction, const BoxData& data, const Tile& tile,
                            std::byte* sums) const {
  alignas(kCacheLine) Stage stage;
  std::array<std::int64_t, kMostTaps> rows_of_stage;
  const std::int64_t bytes = way_ == Way::by_line ? sum_bytes_ : term_bytes_;
  const std::int64_t width = tile.rows * tile.lanes;
  const std::int64_t capacity = std::min(kMostTaps, kTileBytes / bytes / width);
  for (std::int64_t i = 0; i < std::min(capacity, tap_count_); ++i) rows_of_stage[i] = i * width;
  std::int32_t held = 0;
  const auto flush = [&] {
    const Fold fold{0, 0, 0, std::exchange(held, 0)};
    const Folder& folder = way_ == Way::by_line ? reduction.fold_totals : reduction.fold_terms;
    folder({sums, stage.data(), {&fold, 1}, rows_of_stage.data(), width});
  };
  const auto take = [&](std::int64_t taps) {
    if (held + taps > capacity) flush();
    return stage.data() + std::exchange(held, held + taps) * width * bytes;
  };
  const fast::Loop rows =
      in_bytes(tile.rows, tile.lanes * bytes, rows_.strides[kFrom] * term_bytes_);
  const fast::Loop lanes = in_bytes(tile.lanes, bytes, lanes_.strides[kFrom] * term_bytes_);
  const auto stage_line = [&](const std::byte* from, Range taps) {
    std::byte* to = take(way_ == Way::by_line ? 1 : taps.size());
    from += taps.begin * term_bytes_;
    for (std::int64_t row = 0; row < rows.size;
         ++row, to += rows.strides[kTo], from += rows.strides[kFrom]) {
      if (way_ == Way::by_line) {
        reduction.line_totals(
            {to, from, tile.lanes, lanes_.strides[kFrom], taps.size(), nullptr, is_far_});
      } else {
        copy_terms_({to, from, in_bytes(taps.size(), width * bytes, bytes), lanes});
      }
    }
  };

  if (!places_.empty()) {
    for (std::int64_t place = 0; place < tap_count_; ++place) {
      if (const std::optional<std::int64_t> offset = offset_of_place(place)) {
        copy_terms_({take(1), tile.operand + *offset * bytes, rows, lanes});
      } else {
        repeat_rows({take(1), 0, data.init, 0, bytes, 1}, width);
      }
    }
    return flush();
  }
  fast::Walk tap(taps_);
  do {
    const std::byte* const from = tile.operand + tap[kFrom] * term_bytes_;
    if (way_ == Way::by_tap) {
      copy_terms_({take(1), from, rows, lanes});
    } else {
      for_each_block({0, line_.size}, way_ == Way::by_line ? line_.size : capacity,
                     [&](Range taps) { stage_line(from, taps); });
    }
  } while (tap.next());
  flush();
}

}  // namespace optruth::cpu
