#pragma once

#include <string>
#include <utility>

#include "fastpath/cpu/streamer.h"
#include "tests/support/samples.h"

namespace optruth {

// While it lives, plans stream results of any size, on any processor.
class AlwaysStream {
 public:
  AlwaysStream() = default;
  AlwaysStream(const AlwaysStream&) = delete;
  AlwaysStream& operator=(const AlwaysStream&) = delete;
  ~AlwaysStream() { cpu::smallest_streamed_result() = saved_; }

 private:
  std::int64_t saved_ = std::exchange(cpu::smallest_streamed_result(), 0);
};

// How the fast path differs from the interpreter on 1, 2 or 7 threads, on any vector target of this
// processor, in place, on strided inputs, or with streamed stores. Empty if it does not.
std::string disagreement_with_interpreter(const fuzz::Sample& sample);

}  // namespace optruth
