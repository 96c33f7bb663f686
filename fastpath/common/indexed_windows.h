#pragma once

#include <vector>

#include "fastpath/common/loops.h"
#include "fastpath/common/problem.h"

namespace optruth::fast {

// Which stride of a loop is whose. The "windows" are a scatter's updates, or a gather's result.
enum Stream : std::uint8_t { kOperand, kWindows, kIndices };

inline bool is_contiguous(const Loop& loop) {
  return loop.strides[kOperand] == 1 && loop.strides[kWindows] == 1;
}

// The geometry of a scatter or a gather.
struct IndexedWindows {
  struct Component {
    std::int64_t axis;        // Of the operand.
    std::int64_t stride;      // Of that axis.
    std::int64_t last_start;  // Where the window just fits.
    std::int64_t offset;      // In the indices, from the index's first component.
  };

  IndexedWindows(const Scatter& op, const Problem& problem);
  IndexedWindows(const Gather& op, const Problem& problem);

  DType index_type;
  std::vector<Component> components;
  Loops window;  // One loop for each axis of the operand.
  // The windows in canonical order: `line` within `lines`.
  Loops lines;
  Loop line;
  std::int64_t count;

 private:
  struct Description;
  explicit IndexedWindows(const Description& description);
};

}  // namespace optruth::fast
