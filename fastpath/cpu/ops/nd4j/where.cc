// Each thread counts the nonzero elements in its part of the mask, which tells the next where to
// write. Then each lists the positions in its part, without a branch on the data.
#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "fastpath/common/strides.h"
#include "fastpath/common/views.h"
#include "fastpath/cpu/chunk_loops.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/prefetch.h"
#include "fastpath/cpu/strided_copy.h"
#include "fastpath/cpu/tuning.h"
#include "optruth/cpu.h"
#include "spec/types/errors.h"
#include "spec/types/limits.h"

namespace optruth::cpu {
namespace {

using Flags = std::array<std::uint8_t, kChunk>;

// The places of the set flags among the first `count`, eight flags at a time. It writes up to eight
// more than it returns.
std::size_t list_places(const Flags& flags, std::int64_t count, std::uint16_t* places) {
  using Eight [[gnu::vector_size(16)]] = std::uint16_t;
  static constexpr auto kPlacesOfBits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (unsigned bit = 0, found = 0; bit < 8; ++bit) {
        if ((bits >> bit & 1) != 0) table[bits][found++] = bit;
      }
    }
    return table;
  }();
  std::size_t found = 0;
  Eight first{};
  for (std::int64_t i = 0; i < count; i += 8, first += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &flags[i], sizeof(bytes));
    // The top byte of one product gathers the flags as bits, and that of the other is their sum.
    const auto eight =
        std::bit_cast<Eight>(kPlacesOfBits[bytes * 0x0102040810204080 >> 56]) + first;
    std::memcpy(places + found, &eight, sizeof(eight));
    found += bytes * 0x0101010101010101 >> 56;
  }
  return found;
}

// The elements that differ on the last axis alone, as one chunk sees them.
struct Line {
  std::span<const std::int64_t> coordinates;
  std::int64_t chunk_start;  // On the last axis.
  std::int64_t end;          // As a place in the chunk.
};

// Writes the coordinates of those places that lie in the line, and returns how many they are.
template <std::size_t kOtherAxes>
std::size_t write_line(const Line line, std::span<const std::uint16_t> places,
                       std::int64_t* __restrict out) {
  const std::span<const std::int64_t, kOtherAxes> others(line.coordinates.data(),
                                                         line.coordinates.size());
  const std::size_t count = places.back() < line.end
                                ? places.size()
                                : std::ranges::lower_bound(places, line.end) - places.begin();
  const auto write = [&](std::size_t i) {
    for (const std::int64_t coordinate : others) *out++ = coordinate;
    *out++ = line.chunk_start + places[i];
  };
  constexpr std::size_t kBatch = 4;
  std::size_t i = 0;
  for (; i + kBatch <= count; i += kBatch) {
    prefetch(reinterpret_cast<const std::byte*>(out) + 4 * kPrefetchBytes,
             static_cast<std::int64_t>(kBatch * (others.size() + 1) * sizeof(*out)));
#pragma GCC unroll 4
    for (std::size_t j = 0; j < kBatch; ++j) write(i + j);
  }
  for (; i < count; ++i) write(i);
  return count;
}

class Mask {
 public:
  Mask(const Shape& shape, const void* data, int threads)
      : shape_(shape),
        data_(static_cast<const std::byte*>(data)),
        parts_(count_parts(std::max(shape.bytes(), 4 * shape.elements()), threads)) {
    parallel_parts(parts_, [&](int part) {
      std::int64_t count = 0;
      for_each_chunk(part, [&](Range /*range*/, const Flags& flags) {
        count += std::accumulate(
            flags.begin(), flags.end(), std::uint16_t{0},
            [](std::uint16_t sum, std::uint8_t flag) -> std::uint16_t { return sum + flag; });
      });
      ends_[part] = count;
    });
    std::partial_sum(ends_.begin(), ends_.begin() + parts_, ends_.begin());
  }

  std::int64_t count() const { return ends_[parts_ - 1]; }

  void write_coordinates(std::int64_t* out) const {
    parallel_parts(parts_, [&](int part) {
      write_part(part, out + (part == 0 ? 0 : ends_[part - 1]) * shape_.rank());
    });
  }

 private:
  // Flags past the end of a chunk are 0.
  template <class Visit>
  void for_each_chunk(int part, const Visit& visit) const {
    const Range own = piece(shape_.elements(), part, parts_);
    const ChunkLoop nonzero = nonzero_loop(shape_.dtype());
    const std::int64_t bytes = byte_width(shape_.dtype());
    const bool is_far = shape_.bytes() > kFarBytes;
    Flags flags;
    for (std::int64_t first = own.begin; first < own.end; first += kChunk) {
      const Range range{first, std::min(first + kChunk, own.end)};
      if (is_far) prefetch(data_ + (first + 2 * kChunk) * bytes, kChunk * bytes);
      nonzero(shape_.dtype(),
              {reinterpret_cast<std::byte*>(flags.data()), {data_ + first * bytes}, range.size()});
      std::fill(flags.begin() + range.size(), flags.end(), 0);
      visit(range, flags);
    }
  }

  void write_part(int part, std::int64_t* out) const {
    const std::int64_t last_axis = shape_.rank() - 1;
    std::array<std::int64_t, kMaxRank> line{};
    Range line_range;
    for_each_chunk(part, [&](Range range, const Flags& flags) {
      std::array<std::uint16_t, kChunk + 8> places;
      std::span<const std::uint16_t> left(places.data(),
                                          list_places(flags, range.size(), places.data()));
      while (!left.empty()) {
        if (range.begin + left[0] >= line_range.end)
          line_range = find_line(range.begin + left[0], line);
        const Line rest{std::span(line).first(last_axis), range.begin - line_range.begin,
                        line_range.end - range.begin};
        const std::size_t taken = last_axis == 0 ? write_line<0>(rest, left, out)
                                  : last_axis == 1
                                      ? write_line<1>(rest, left, out)
                                      : write_line<std::dynamic_extent>(rest, left, out);
        out += taken * shape_.rank();
        left = left.subspan(taken);
      }
    });
  }

  // The positions that differ from this one on the last axis alone, and their other coordinates.
  Range find_line(std::int64_t position, std::span<std::int64_t> coordinates) const {
    const std::int64_t length = shape_.dims().back();
    const std::int64_t number = position / length;
    std::int64_t rest = number;
    for (std::int64_t axis = shape_.rank() - 1; axis-- > 0; rest /= shape_.dim(axis))
      coordinates[axis] = rest % shape_.dim(axis);
    return {number * length, (number + 1) * length};
  }

  const Shape& shape_;
  const std::byte* data_;
  int parts_;
  std::array<std::int64_t, kMostParts> ends_;  // How many lie in the parts up to each.
};

class WhereKernel final : public Kernel {
 public:
  WhereKernel(Shape mask, std::int64_t count) : mask_(std::move(mask)), count_(count) {}

  std::string_view name() const override { return "where"; }

  void run(const Buffers& buffers) const override {
    const Mask mask(mask_, buffers.input(0), buffers.threads);
    fast::require_where_count(mask.count(), count_);
    if (mask_.rank() > 0)
      mask.write_coordinates(reinterpret_cast<std::int64_t*>(buffers.output(0)));
  }

 private:
  Shape mask_;
  std::int64_t count_;
};

std::int64_t count_on_threads(const InputView& mask, int threads) {
  const Shape shape = checked_shape(mask);
  if (fast::same_layout(shape, mask.strides, {})) return Mask(shape, mask.data, threads).count();
  const auto dense = std::make_unique_for_overwrite<std::byte[]>(shape.bytes());
  const fast::Placement strided{Dims(mask.strides.begin(), mask.strides.end())};
  plan_copy({shape.dims(), fast::Placement::dense(shape), strided}, shape.dtype())
      .run(dense.get(), static_cast<const std::byte*>(mask.data), threads);
  return Mask(shape, dense.get(), threads).count();
}

}  // namespace

KernelPointer make_kernel(const nd4j::Where& op, const Problem& problem) {
  if (problem.inputs.size() > 1) return make_lowered_kernel(op, problem);
  return std::make_unique<WhereKernel>(problem.inputs[0], op.count);
}

std::int64_t count_nonzero(const InputView& mask, int threads) {
  require(threads >= 0, {}, "threads is {}, but must be 0 or more", threads);
  const UsingExecutor none(nullptr);
  return count_on_threads(mask, threads);
}

std::int64_t count_nonzero(const InputView& mask, Executor& executor) {
  const UsingExecutor own(&executor);
  return count_on_threads(mask, checked_threads(executor));
}

}  // namespace optruth::cpu
