// Threads, and the floating-point mode that each must run in.
#pragma once

#include <algorithm>
#include <cfenv>
#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "fastpath/common/range.h"
#include "optruth/cpu.h"

namespace optruth::cpu {

// Rounds to nearest, keeps subnormals and traps on nothing, whatever the caller has set.
class IeeeMode {
 public:
  IeeeMode(const IeeeMode&) = delete;
  IeeeMode& operator=(const IeeeMode&) = delete;
#ifdef __x86_64__
  // <cfenv> would also save the x87 state, which takes longer than a small op.
  // Even setting this register takes a while, so it is left alone where it is right already.
  IeeeMode() {
    if ((saved_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
  }
  ~IeeeMode() {
    if (_mm_getcsr() != saved_) _mm_setcsr(saved_);
  }

 private:
  unsigned saved_ = _mm_getcsr();
#else
  IeeeMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~IeeeMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#endif
};

using fast::Range;

inline constexpr int kMostParts = 256;
inline constexpr int kMostSteps = 32;

// How many of `threads` (0 for all) are worth using on that much memory traffic.
int count_parts(std::int64_t bytes, int threads);
// The part-th of `parts` nearly equal pieces of [0, total).
Range piece(std::int64_t total, int part, int parts);

// The items of some groups of `size`, among `total` items. Threads that share out groups never cut
// one.
inline Range items_of(Range groups, std::int64_t size, std::int64_t total) {
  return {groups.begin * size, std::min(groups.end * size, total)};
}

// Calls visit(block) on `whole` in pieces of `size`.
template <class Visit>
void for_each_block(Range whole, std::int64_t size, const Visit& visit) {
  for (std::int64_t first = whole.begin; first < whole.end; first += size) {
    visit(Range{first, std::min(first + size, whole.end)});
  }
}

// While it lasts, the parts that this thread starts go to the executor, or to oneTBB if that is
// null. Each run sets its own, since a thread that waits in a pool may take up another caller's
// run.
class UsingExecutor {
 public:
  explicit UsingExecutor(Executor* executor);
  UsingExecutor(const UsingExecutor&) = delete;
  UsingExecutor& operator=(const UsingExecutor&) = delete;
  ~UsingExecutor();

 private:
  Executor* outer_;
};

// Throws `invalid` unless it is 1 or more.
int checked_threads(const Executor& executor);

using PartWork = void (*)(const void* context, int part);
void run_parts(int parts, PartWork work, const void* context);
void run_on_tbb(int parts, PartWork work, const void* context);

// Calls work(part) for each part below `parts`, on as many threads.
template <class Work>
void parallel_parts(int parts, const Work& work) {
  if (parts == 1) return work(0);
  run_parts(
      parts, [](const void* context, int part) { (*static_cast<const Work*>(context))(part); },
      &work);
}

// How many steps each of `parts` should take over that much memory traffic. `most` is the steps
// that all of the work can be cut into.
int count_steps_of_part(std::int64_t bytes, int parts, std::int64_t most);

using StepWork = void (*)(const void* context, int step, int part);
void run_steps(int parts, int steps, StepWork work, const void* context);

// Calls work(step, part) for each step below `parts` times `steps`. A part takes its own steps in
// order, so that their data stays in its core's cache from run to run. It then takes the last steps
// of any part that is behind, since cores seldom run at one speed.
template <class Work>
void parallel_steps(int parts, int steps, const Work& work) {
  if (parts == 1 && steps == 1) return work(0, 0);
  run_steps(
      parts, steps,
      [](const void* context, int step, int part) {
        (*static_cast<const Work*>(context))(step, part);
      },
      &work);
}

// Calls work(range) on pieces of [0, total), which takes `bytes` of memory traffic in all.
template <class Work>
void parallel_ranges(std::int64_t total, std::int64_t bytes, int threads, const Work& work) {
  if (total == 0) return;
  const auto parts = static_cast<int>(std::min<std::int64_t>(count_parts(bytes, threads), total));
  const int steps = count_steps_of_part(bytes, parts, total);
  parallel_steps(parts, steps,
                 [&](int step, int /*part*/) { work(piece(total, step, parts * steps)); });
}

}  // namespace optruth::cpu
