#pragma once

#include <algorithm>
#include <cstdint>

namespace optruth::fast {

struct Range {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  std::int64_t size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool contains(std::int64_t value) const { return begin <= value && value < end; }
  Range within(const Range& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

}  // namespace optruth::fast
