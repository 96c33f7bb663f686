#include "fastpath/cpu/parallel.h"

#include <atomic>
#include <thread>

#include "tests/support/support.h"

namespace optruth {
namespace {

// Starts each task on a thread of its own, after the one before it has ended if `is_late`.
class ThreadForEach final : public cpu::Executor {
 public:
  explicit ThreadForEach(bool is_late) : is_late_(is_late) {}
  int threads() const override { return cpu::kMostParts; }
  void run(int count, Task task, void* context) override {
    std::vector<std::jthread> started;
    for (int i = 0; i < count; ++i) {
      started.emplace_back(task, context, i);
      if (is_late_) started.back().join();
    }
  }

 private:
  bool is_late_;
};

TEST(Parallel, APartTakesOverTheLastStepsOfOneThatIsBehind) {
  ThreadForEach executor(true);
  const cpu::UsingExecutor used(&executor);
  std::vector<int> order;
  cpu::parallel_steps(2, 3, [&](int step, int part) { order.push_back(10 * part + step); });
  EXPECT_THAT(order, testing::ElementsAre(0, 1, 2, 5, 4, 3));
}

TEST(Parallel, EachStepIsTakenOnce) {
  ThreadForEach executor(false);
  const cpu::UsingExecutor used(&executor);
  for (int round = 0; round < 200; ++round) {
    const int parts = 2 + round % 6;
    std::vector<std::atomic<int>> taken(static_cast<std::size_t>(parts) * cpu::kMostSteps);
    cpu::parallel_steps(parts, cpu::kMostSteps, [&](int step, int /*part*/) {
      ++taken[step];
      std::this_thread::yield();
    });
    for (const std::atomic<int>& count : taken) ASSERT_EQ(count, 1);
  }
}

}  // namespace
}  // namespace optruth
