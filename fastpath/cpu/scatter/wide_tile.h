#pragma once

#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

// How a scatter with `accumulate_in` converts and combines.
struct WideArithmetic {
  WideArithmetic(DType dtype, DType accumulator, Combiner combiner)
      : bytes(byte_width(dtype)),
        sum_bytes(byte_width(accumulator)),
        fold({dtype, accumulator, combiner}),
        widen(dtype, accumulator),
        round(accumulator, dtype) {}

  std::int64_t bytes;
  std::int64_t sum_bytes;
  Folder fold;
  Converter widen;
  Converter round;
};

// A range of the output in the accumulator's type, for windows that may overlap in any way.
class WideTile {
 public:
  static std::int64_t bytes_for(const WideArithmetic& arithmetic, std::int64_t elements) {
    return static_cast<std::int64_t>(
        WorkspaceLayout::whole_lines(elements * (arithmetic.sum_bytes + 1)));
  }

  WideTile(const WideArithmetic& arithmetic, std::byte* out, Range range, std::byte* room)
      : arithmetic_(arithmetic),
        out_(out + range.begin * arithmetic.bytes),
        range_(range),
        sums_(room),
        touched_(reinterpret_cast<bool*>(room + range.size() * arithmetic.sum_bytes)) {}

  // The runs lie within the range.
  void combine(const Runs& runs) {
    if (!std::exchange(is_open_, true)) {
      arithmetic_.widen(sums_, out_, range_.size());
      std::fill_n(touched_, range_.size(), false);
    }
    constexpr std::int64_t kTap = 0;
    for (std::int64_t i = 0; i < runs.count; ++i) {
      const Fold fold{runs.targets[i] - range_.begin, runs.sources[i], 0, 1};
      arithmetic_.fold({sums_, runs.updates, {&fold, 1}, &kTap, runs.width});
      std::fill_n(touched_ + fold.target, runs.width, true);
    }
  }

  // Rounds the elements that an update reached back into the output.
  void close() const {
    if (!is_open_) return;
    const bool* const all = touched_;
    for (const bool *end = all, *const last = all + range_.size(); end != last;) {
      const bool* const first = std::find(end, last, true);
      end = std::find(first, last, false);
      arithmetic_.round(out_ + (first - all) * arithmetic_.bytes,
                        sums_ + (first - all) * arithmetic_.sum_bytes, end - first);
    }
  }

 private:
  const WideArithmetic& arithmetic_;
  std::byte* out_;
  Range range_;
  bool is_open_ = false;
  std::byte* sums_;
  bool* touched_;
};

}  // namespace optruth::cpu
