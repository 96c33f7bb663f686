#pragma once

#include <functional>
#include <vector>

#include "fastpath/cpu/chunk_loops.h"

namespace optruth::cpu {

// Converts dense elements as the op `convert` does. Between two of C++'s own types that is one
// loop. Any other goes by way of those, in steps of which only the last can lose what the result
// needs: a value on its way to a narrow float is rounded to odd, which keeps a later rounding
// right.
class Converter {
 public:
  Converter(DType from, DType to);

  void operator()(std::byte* to, const std::byte* from, std::int64_t count) const;

 private:
  void add_steps(DType from, DType to);
  void add_steps_to_narrow_float(DType from, DType to);
  void add(ChunkLoop loop, DType dtype = {});

  std::int64_t from_width_;
  std::int64_t to_width_;
  std::vector<std::function<void(const Chunk&)>> steps_;
};

// From an integer type of 8 bits or more, f32 or f64 to another, or between f32 and a narrower
// float. The loop is given the narrower type.
ChunkLoop cast_loop(DType from, DType to);
// Rounds to odd: from s64 or u64 to f64, or from f64 to f32.
ChunkLoop odd_cast_loop(DType from);

}  // namespace optruth::cpu
