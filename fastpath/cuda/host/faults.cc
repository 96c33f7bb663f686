#include "fastpath/cuda/host/faults.h"

#include <atomic>
#include <csetjmp>
#include <csignal>

namespace optruth::emulated {
namespace {

std::atomic<bool> is_faulted = false;
thread_local sigjmp_buf* way_out = nullptr;
struct sigaction earlier_handler;

void on_fault(int /*signal*/) {
  // NOLINTNEXTLINE(bugprone-signal-handler): the work's state is never used again.
  if (way_out != nullptr) siglongjmp(*way_out, 1);
  // It is the host's own, and comes again when this returns.
  sigaction(SIGSEGV, &earlier_handler, nullptr);
}

int catch_faults() {
  struct sigaction action{};
  action.sa_handler = on_fault;
  action.sa_flags = SA_NODEFER | SA_ONSTACK;
  return sigaction(SIGSEGV, &action, &earlier_handler);
}

}  // namespace

void run_until_fault(const std::function<void()>& work) {
  [[maybe_unused]] static const int caught = catch_faults();
  if (is_faulted) return;
  sigjmp_buf here;
  if (sigsetjmp(here, 0) == 0) {
    way_out = &here;
    work();
  } else {
    is_faulted = true;
  }
  way_out = nullptr;
}

bool has_faulted() { return is_faulted; }

}  // namespace optruth::emulated
