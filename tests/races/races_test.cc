// ThreadSanitizer cannot see how oneTBB orders its tasks, so plain threads take its place. They
// promise the same: every part starts after the call does, and ends before it returns.
#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>
#include <vector>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

void run_parts(int parts, void (*work)(const void* context, int part), const void* context) {
  std::vector<std::jthread> threads;
  for (int part = 0; part < parts; ++part) {
    threads.emplace_back([=] {
      const IeeeMode mode;
      work(context, part);
    });
  }
}

namespace {

TEST(SanitizerDeathTest, SeesARaceInTheKernelsCode) {
  const auto race = [] {
    std::uint64_t shared = 0;
    const std::uint64_t source = 1;
    parallel_parts(2, [&](int /*part*/) {
      copy_rows({reinterpret_cast<std::byte*>(&shared), 0,
                 reinterpret_cast<const std::byte*>(&source), 0, sizeof(shared), 1});
    });
    std::abort();
  };
  EXPECT_DEATH(race(), "ThreadSanitizer: data race");
}

}  // namespace
}  // namespace optruth::cpu
