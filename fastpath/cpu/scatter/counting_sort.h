#pragma once

#include <atomic>

#include "fastpath/cpu/scatter/row_updater.h"
#include "fastpath/cpu/scatter/target_sample.h"

namespace optruth::cpu {

// Sorts updates by their target, in the workspace. It is stable, so each row meets its updates in
// canonical order.
class CountingSort {
 public:
  explicit CountingSort(const RowPlan& plan);

  static bool suits(const RowPlan& plan);
  bool pays_on(const TargetSample& sample) const;
  std::size_t workspace_bytes() const { return layout_.bytes(); }

  // A thread sorts its own updates, and applies them. It takes room for them after `taken`, which
  // the threads share, and which starts at 0.
  void apply(const Buffers& buffers, Range owned, std::atomic<Slot>& taken) const;

 private:
  Slot count_updates(const Buffers& buffers, Range owned, Slot* counts) const;

  const RowPlan& plan_;
  std::int64_t weight_bytes_;
  WorkspaceLayout layout_;
  std::size_t sources_start_;
  std::size_t weights_start_;
};

}  // namespace optruth::cpu
