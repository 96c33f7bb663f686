#pragma once

#include <string>

#include "fastpath/cpu/streamer.h"
#include "tests/fastpath/lowered.h"
#include "tests/support/samples.h"

namespace optruth {

// While it lives, plans stream results of any size, on any processor.
struct AlwaysStream : Lowered<std::int64_t> {
  AlwaysStream() : Lowered(cpu::smallest_streamed_traffic(), 0) {}
};

// How the fast path differs from the interpreter on 1, 2 or 7 threads, on any vector target of this
// processor, in place, on strided inputs, on an executor, with streamed stores at two alignments,
// or prefetching as on another maker's processor. Empty if it does not.
std::string disagreement_with_interpreter(const fuzz::Sample& sample);

}  // namespace optruth
