#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "fastpath/cuda/runtime.h"

namespace optruth::cuda {

// A stream, and the device memory that its work uses.
class Session {
 public:
  Session();
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  Stream stream() const { return stream_; }

  std::byte* allocate(std::size_t bytes);
  // The host's bytes must last until wait().
  void upload(std::byte* to, std::span<const std::byte> from) const;
  void download(std::span<std::byte> to, const std::byte* from) const;
  void wait() const;

  // Captures what `queue` puts on the stream in a graph, and then launches that so many times.
  void replay(const std::function<void()>& queue, int times = 1) const;

 private:
  Stream stream_ = nullptr;
  std::vector<void*> memory_;
};

}  // namespace optruth::cuda
