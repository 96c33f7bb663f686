// The threads that a call from Python runs on. set_threads() caps them all.
#pragma once

#include "optruth/cpu.h"

namespace optruth::python {

class Threads {
 public:
  // oneTBB's.
  Threads() = default;
  // PyTorch's, which spin after each of its ops, and so would keep any others off the cores.
  // It must be loaded. Before its release 2.10 it does not lend them, and these are oneTBB's.
  static Threads of_torch();

  void run(const cpu::Plan& plan, std::span<const InputView> inputs,
           std::span<const OutputView> outputs, std::span<std::byte> workspace) const;
  std::int64_t count_nonzero(const InputView& mask) const;

 private:
  cpu::Executor* executor_ = nullptr;
};

void set_threads(int threads);

}  // namespace optruth::python
