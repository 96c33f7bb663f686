#include "fastpath/cpu/parallel.h"

#include <tbb/task_arena.h>

#include <array>
#include <atomic>
#include <utility>

#include "fastpath/cpu/tuning.h"
#include "spec/types/errors.h"

namespace optruth::cpu {
namespace {

thread_local constinit Executor* current_executor = nullptr;

// For the parts that a task starts, since many pools would deadlock if their own threads waited.
class InTurn final : public Executor {
 public:
  int threads() const override { return 1; }
  void run(int count, Task task, void* context) override {
    for (int index = 0; index < count; ++index) task(context, index);
  }
};

}  // namespace

UsingExecutor::UsingExecutor(Executor* executor)
    : outer_(std::exchange(current_executor, executor)) {}

UsingExecutor::~UsingExecutor() { current_executor = outer_; }

int checked_threads(const Executor& executor) {
  const int threads = executor.threads();
  require(threads >= 1, {}, "the executor has {} threads, but must have 1 or more", threads);
  return threads;
}

void run_parts(int parts, PartWork work, const void* context) {
  if (current_executor == nullptr) return run_on_tbb(parts, work, context);
  std::pair job(work, context);
  const auto task = [](void* shared, int part) {
    const auto& [its_work, its_context] = *static_cast<decltype(job)*>(shared);
    InTurn in_turn;
    const UsingExecutor nested(&in_turn);
    const IeeeMode mode;
    its_work(its_context, part);
  };
  current_executor->run(parts, task, &job);
}

void run_steps(int parts, int steps, StepWork work, const void* context) {
  // Plain numbers, since an array of atomics would be cleared whole.
  struct alignas(kCacheLine) Claims {
    int left;
    int taken_from_end;
  };
  std::array<Claims, kMostParts> claims;
  std::fill_n(claims.begin(), parts, Claims{steps, 0});
  const auto add = [](int& count, int amount) {
    return std::atomic_ref(count).fetch_add(amount, std::memory_order_relaxed);
  };
  parallel_parts(parts, [&](int part) {
    if (steps == 1) return work(context, part, part);
    for (int step = part * steps; add(claims[part].left, -1) > 0; ++step) work(context, step, part);
    for (int i = 1; i < parts; ++i) {
      const int other = (part + i) % parts;
      while (add(claims[other].left, -1) > 0)
        work(context, (other + 1) * steps - 1 - add(claims[other].taken_from_end, 1), part);
    }
  });
}

int count_steps_of_part(std::int64_t bytes, int parts, std::int64_t most) {
  if (parts == 1) return 1;
  return static_cast<int>(
      std::clamp<std::int64_t>(std::min(bytes / kBytesPerStep, most) / parts, 1, kMostSteps));
}

int count_parts(std::int64_t bytes, int threads) {
  const std::int64_t worthwhile = std::min<std::int64_t>(bytes / kBytesPerThread, kMostParts);
  if (worthwhile < 2) return 1;
  return std::min(static_cast<int>(worthwhile),
                  threads == 0 ? tbb::this_task_arena::max_concurrency() : threads);
}

Range piece(std::int64_t total, int part, int parts) {
  if (parts == 1) return {0, total};
  const auto start = [&](std::int64_t i) { return total / parts * i + std::min(i, total % parts); };
  return {start(part), start(part + 1)};
}

}  // namespace optruth::cpu
