// The offsets of a pool window's elements. The windows of a row differ only in how much of their
// last axis is padding, so a list is kept for the whole ones, and one for either end.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "fastpath/common/loops.h"
#include "fastpath/common/pool_axes.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

class WindowTaps {
 public:
  enum class Place : std::uint8_t { whole, at_start, at_end };
  using List = std::span<const std::int64_t>;

  explicit WindowTaps(std::span<const fast::PoolAxis> axes) : box_(storage_.data(), axes.size()) {
    for (std::size_t i = 0; i < box_.size(); ++i) box_[i] = {0, {axes[i].step}};
  }
  WindowTaps(const WindowTaps&) = delete;
  WindowTaps& operator=(const WindowTaps&) = delete;

  // Sizes leave the padding out. This is for any axis but the last.
  void resize(std::size_t axis, std::int64_t size) {
    if (std::exchange(box_[axis].size, size) == size) return;
    for (Listed& listed : lists_) listed.last_size = 0;
  }

  void resize_last(std::int64_t size, Place place) {
    box_.back().size = size;
    current_ = &lists_[static_cast<std::size_t>(place)];
    if (std::exchange(current_->last_size, size) == size) return;
    fast::Walk tap(box_);
    current_->count = fast::count_steps(box_) > kTapBlock ? 0 : list_from(tap).first;
  }

  // Empty if they are too many for one list.
  List all() const { return {current_->offsets.data(), current_->count}; }

  // Calls visit(list) on all the taps in order, as few times as it can.
  template <class Visit>
  void for_each_list(const Visit& visit) {
    if (current_->count > 0) return visit(all());
    fast::Walk tap(box_);
    for (bool more = true; more;) {
      const auto [count, has_more] = list_from(tap);
      visit(List(current_->offsets.data(), count));
      more = has_more;
    }
  }

 private:
  struct Listed {
    std::int64_t last_size = 0;  // Of the box that it is for, or 0.
    std::size_t count = 0;
    std::array<std::int64_t, kTapBlock> offsets;
  };

  // Returns how many it listed, and whether there are more.
  std::pair<std::size_t, bool> list_from(fast::Walk& tap) {
    std::size_t count = 0;
    bool more = true;
    for (; more && count < current_->offsets.size(); more = tap.next())
      current_->offsets[count++] = tap[0];
    return {count, more};
  }

  std::array<fast::Loop, kMaxRank> storage_;
  std::span<fast::Loop> box_;
  std::array<Listed, 3> lists_;
  Listed* current_ = nullptr;
};

}  // namespace optruth::cpu
