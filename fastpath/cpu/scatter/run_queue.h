#pragma once

#include <array>
#include <functional>
#include <span>

#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/index_reader.h"

namespace optruth::cpu {

// Cuts windows into contiguous runs, crops those to the part of the output that a thread owns, and
// hands them to a kernel in blocks, in the order in which they came.
class RunQueue {
 public:
  // `runs` gives the type, the tensors and whether to prefetch.
  RunQueue(std::function<void(const Runs&)> kernel, const Runs& runs, Range owned)
      : kernel_(std::move(kernel)), runs_(runs), owned_(owned) {
    runs_.targets = targets_.data();
    runs_.sources = sources_.data();
    runs_.count = 0;
  }
  RunQueue(const RunQueue&) = delete;
  RunQueue& operator=(const RunQueue&) = delete;
  ~RunQueue() { flush(); }

  // A run of `width` elements at each step of `loops`.
  void push(std::int64_t target, std::int64_t source, std::span<const fast::Loop> loops,
            std::int64_t width) {
    fast::Walk walk(loops);
    do {
      const std::int64_t start = target + walk[kOperand];
      const Range run = Range{start, start + width}.within(owned_);
      if (run.empty()) continue;
      if (runs_.count == kBlock || runs_.width != run.size()) flush();
      runs_.width = run.size();
      targets_[runs_.count] = run.begin;
      sources_[runs_.count++] = source + walk[kWindows] + (run.begin - start);
    } while (walk.next());
  }

 private:
  void flush() {
    if (runs_.count > 0) kernel_(runs_);
    runs_.count = 0;
  }

  std::function<void(const Runs&)> kernel_;
  Runs runs_;
  Range owned_;
  std::array<std::int64_t, kBlock> targets_;
  std::array<std::int64_t, kBlock> sources_;
};

}  // namespace optruth::cpu
