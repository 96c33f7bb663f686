#include "tools/python/threads.h"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>

#include "spec/types/errors.h"

namespace optruth::python {
namespace {

std::atomic<int> most_threads = 0;

// Two functions of PyTorch's stable C interface, found at run time so that building needs no
// PyTorch.
class TorchPool final : public cpu::Executor {
 public:
  bool is_found() const { return count_threads_ != nullptr && parallel_for_ != nullptr; }

  int threads() const override {
    std::uint32_t count = 1;
    count_threads_(&count);
    const int cap = most_threads;
    return cap == 0 ? static_cast<int>(count) : std::min(static_cast<int>(count), cap);
  }

  void run(int count, Task task, void* context) override {
    std::pair job(task, context);
    const auto run_range = [](std::int64_t begin, std::int64_t end, void* shared) {
      const auto& [its_task, its_context] = *static_cast<decltype(job)*>(shared);
      for (std::int64_t i = begin; i < end; ++i) its_task(its_context, static_cast<int>(i));
    };
    if (parallel_for_(0, count, 1, run_range, &job) != 0)
      throw std::runtime_error("PyTorch's thread pool failed");
  }

 private:
  using RangeTask = void(std::int64_t begin, std::int64_t end, void* context);
  using CountThreads = std::int32_t(std::uint32_t* count);
  using ParallelFor = std::int32_t(std::int64_t begin, std::int64_t end, std::int64_t grain,
                                   RangeTask* task, void* context);

  template <class Function>
  static Function* find(const char* name) {
    void* const library = dlopen("libtorch_cpu.so", RTLD_LAZY | RTLD_NOLOAD);
    return library == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library, name));
  }

  CountThreads* count_threads_ = find<CountThreads>("torch_get_num_threads");
  ParallelFor* parallel_for_ = find<ParallelFor>("torch_parallel_for");
};

}  // namespace

Threads Threads::of_torch() {
  // Never destroyed, since a daemon thread may be in a call at exit.
  static auto* const pool = new TorchPool();
  Threads threads;
  if (pool->is_found()) threads.executor_ = pool;
  return threads;
}

void Threads::run(const cpu::Plan& plan, std::span<const InputView> inputs,
                  std::span<const OutputView> outputs, std::span<std::byte> workspace) const {
  if (executor_ != nullptr) return plan.run(inputs, outputs, workspace, *executor_);
  plan.run(inputs, outputs, workspace, most_threads);
}

std::int64_t Threads::count_nonzero(const InputView& mask) const {
  return executor_ != nullptr ? cpu::count_nonzero(mask, *executor_)
                              : cpu::count_nonzero(mask, most_threads);
}

void set_threads(int threads) {
  require(threads >= 0, {}, "threads is {}, but must be 0 or more", threads);
  most_threads = threads;
}

}  // namespace optruth::python
