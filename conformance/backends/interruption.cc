#include "conformance/backends/interruption.h"

#include <atomic>
#include <csignal>
#include <ctime>

namespace optruth {
namespace {

std::atomic<int> noted_signal = 0;
std::atomic<std::time_t> noted_at = 0;

void note(int signal) {
  // Tools such as timeout(1) send one signal twice, to the process and to its group.
  constexpr std::time_t kEchoSeconds = 2;
  if (noted_signal.exchange(signal) == 0) {
    noted_at = std::time(nullptr);
  } else if (noted_at != 0 && std::time(nullptr) - noted_at >= kEchoSeconds) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

void catch_interruptions() {
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

int interruption() { return noted_signal; }

}  // namespace optruth
