// A compiler takes longer to start on a program than to compile one more small op. So cases are
// sent side by side as one program. Each is judged on its own results, and one that fails is run
// alone.
// A program that has been compiled is run again on the inputs of its cases' siblings.
#pragma once

#include <atomic>

#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

class Batches {
 public:
  // Once `is_over`, no more siblings are run.
  Batches(std::size_t most, const Judging& judging, std::function<bool()> is_over)
      : most_(most), size_(most), judging_(judging), is_over_(std::move(is_over)) {}

  struct Result {
    // For each case, its outcome and then those of as many of its siblings as were run.
    std::vector<std::vector<Outcome>> outcomes{};
    // Cases that fail side by side, and none of them alone.
    std::vector<Failure> joint_failures{};
  };

  // Threads may call it at once, each with a back end of its own.
  Result run(std::span<const Planned> cases, Backend& backend);

 private:
  class Run;

  std::size_t most_;
  std::atomic<std::size_t> size_;  // It falls while batches get no results.
  const Judging& judging_;
  std::function<bool()> is_over_;
};

}  // namespace optruth::fuzz
