#include "conformance/runner/workers.h"

#include <atomic>
#include <exception>
#include <thread>

#include "conformance/backends/interruption.h"

namespace optruth {

Workers::Workers(BackendOptions options, int jobs)
    : options_(std::move(options)),
      jobs_(jobs),
      first_(make_backend(options_)),
      declared_(first_->declarations()) {}

std::string Workers::run(const std::function<bool(Backend&)>& work) {
  std::atomic<bool> stopped = false;
  std::exception_ptr failure;
  // A child ends with the thread that started it, so each thread sees its own back end out.
  const auto serve = [&](std::unique_ptr<Backend> backend) {
    try {
      if (!backend) backend = make_backend(options_);
      while (!stopped && interruption() == 0 && work(*backend)) {
      }
    } catch (...) {
      if (!stopped.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int job = 1; job < jobs_; ++job) threads.emplace_back(serve, nullptr);
    serve(std::move(first_));
  }
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const StartFailure& error) {
    return error.what();
  } catch (const Interrupted&) {
    return {};
  }
  return {};
}

}  // namespace optruth
