#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "conformance/backends/backend.h"

namespace optruth {

// Threads that each have a back end of their own.
class Workers {
 public:
  // Starts the first back end, so that one that won't start is found at once.
  Workers(BackendOptions options, int jobs);

  const Declarations& declarations() const { return declared_; }

  // For work before run().
  Backend& first() { return *first_; }

  // Each thread calls `work` until that returns false, a signal comes, or another thread throws.
  // It can be called once. Returns why a back end would not start again, or nothing.
  std::string run(const std::function<bool(Backend&)>& work);

 private:
  BackendOptions options_;
  int jobs_;
  std::unique_ptr<Backend> first_;
  Declarations declared_;
};

}  // namespace optruth
