// A reduction over strided loops. Neighbouring results are folded side by side in vector lanes, so
// each keeps the canonical order. Terms that do not lie side by side are first copied so that they
// do, a tile at a time. Where the order does not matter, a dense line is folded by itself instead.
#pragma once

#include <vector>

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/fold/row_groups.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

// One axis of a window whose padding holds the init. `count` of its places hold elements.
struct Places {
  std::int64_t size;
  std::int64_t first;
  std::int64_t step;
  std::int64_t count;
};

// Results that fold the same pattern of terms. Strides and offsets are in elements: kTo's in the
// result, and kFrom's in the operand.
struct Box {
  fast::Offsets first{};
  fast::Loops results;
  fast::Loops taps;
  std::vector<Places> places{};  // Empty, or one for each loop of the taps.
};

// The arithmetic of a reduction, which its boxes share.
struct Reduction {
  // Results are rounded to `result_type`. `any_order` allows a float sum to be regrouped.
  Reduction(DType term, DType sum, DType result_type, Combiner combiner, bool any_order);

  FoldKind kind;
  DType result;
  Folder fold_terms;
  Folder fold_totals;
  LineLoop line_totals;  // Null if the order matters.
  LineLoop ordered_lines;
  Converter to_sum;
  Converter to_result;
};

struct BoxData {
  std::byte* result;
  const std::byte* operand;
  const std::byte* init;      // Of the result's type.
  const std::byte* init_sum;  // The same, in the type of the sums.
};

class BoxFolder {
 public:
  BoxFolder(const Reduction& reduction, Box box);

  // The memory traffic, or what would take as long.
  std::int64_t cost() const;
  // The work can be cut into so many pieces at no loss.
  std::int64_t most_steps() const;
  void run(const Reduction& reduction, const BoxData& data, int part, int parts) const;

 private:
  enum class Way : std::uint8_t {
    empty,         // There are no terms.
    in_place,      // The lanes' terms are dense.
    transposed,    // A result's terms are, so blocks of them are transposed.
    line_by_lane,  // The same, in registers, for long lines of a sum.
    by_tap,        // Neither are, so a tile of results is copied for each tap.
    by_line,       // A result's terms are dense, and their order does not matter.
  };

  struct Tile {
    std::byte* result;
    const std::byte* operand;
    std::int64_t rows;
    std::int64_t lanes;
  };

  Way pick_way(const Reduction& reduction);
  void size_tiles();
  void list_taps();
  void list_later_window();
  void fold_windows(const Reduction& reduction, const BoxData& data, Range rows) const;
  void fold_tile(const Reduction& reduction, const BoxData& data, const Tile& tile) const;
  // The sums hold their inits, unless each row is to start from `inits`.
  void fold_in_place(const Reduction& reduction, const Tile& tile, std::byte* sums,
                     std::int64_t pitch, const std::byte* inits) const;
  void fold_lines(const Reduction& reduction, const Tile& tile, std::byte* sums) const;
  void fold_staged(const Reduction& reduction, const BoxData& data, const Tile& tile,
                   std::byte* sums) const;
  std::optional<std::int64_t> offset_of_place(std::int64_t place) const;

  std::int64_t term_bytes_;
  std::int64_t sum_bytes_;
  std::int64_t result_bytes_;
  fast::Offsets first_;
  fast::Loops planes_;
  fast::Loop rows_;
  fast::Loop lanes_;
  fast::Loops taps_;
  std::vector<Places> places_;
  std::int64_t tap_count_;
  Way way_;
  // Narrow rows that lie close together are folded as one, with the places between them.
  bool joins_rows_ = false;
  std::optional<RowGroups> groups_;
  // A whole row of results takes one fold, straight into the result.
  bool lists_windows_ = false;
  bool is_far_ = false;      // The terms come from memory.
  bool may_be_far_ = false;  // They do if others fill the last-level cache.
  // The hardware fetches what lies near whatever is read. So threads that each read a piece of
  // every narrow row from memory would all wait for the whole of it.
  bool keeps_rows_whole_ = false;
  std::int64_t tile_rows_ = 1;
  std::int64_t tile_lanes_ = 1;
  // The innermost taps, which are handled at once: `line_` of them, for each step of taps_. In
  // place, each of those stands for `taps_per_step_`, which are listed.
  fast::Loop line_;
  std::int64_t taps_per_step_ = 1;
  std::int64_t listed_steps_ = 1;
  std::int64_t taps_ahead_ = 0;  // So many more are listed, to prefetch.
  std::vector<std::int64_t> listed_taps_;
  BlockCopier copy_terms_;
  BlockCopier copy_results_;
};

}  // namespace optruth::cpu
