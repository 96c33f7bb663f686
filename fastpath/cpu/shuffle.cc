#include "fastpath/cpu/shuffle.h"

#include <algorithm>
#include <bit>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

using fast::kFrom;
using fast::kTo;

// For each element of some records, where it lies in the source in bytes, or else kPadded.
using Origins = std::vector<std::int64_t>;
constexpr std::int64_t kPadded = INT64_MIN;

Origins origins_of(const Records& records, std::int64_t count, std::int64_t width) {
  fast::Loops loops = records.kept;
  loops.insert(loops.begin(), {count, records.list.strides});
  Origins origins(count * records.list.strides[kTo], kPadded);
  fast::Walk walk(loops);
  do origins[records.first[kTo] + walk[kTo]] = (records.first[kFrom] + walk[kFrom]) * width;
  while (walk.next());
  return origins;
}

// Each takes as many elements as one load reaches.
std::vector<Shuffle> shuffles_of(const Origins& origins, std::int64_t width) {
  const std::int64_t any_origin =
      *std::ranges::find_if(origins, [](auto at) { return at != kPadded; });
  std::vector<Shuffle> shuffles;
  for (std::int64_t first = 0, end = 0; first < std::ssize(origins); first = end) {
    std::optional<Range> read;
    for (; end < std::min(std::ssize(origins), first + Shuffle::kBytes / width); ++end) {
      if (origins[end] == kPadded) continue;
      Range wider{origins[end], origins[end] + width};
      if (read) wider = {std::min(read->begin, wider.begin), std::max(read->end, wider.end)};
      if (wider.size() > Shuffle::kBytes) break;
      read = wider;
    }
    Shuffle shuffle{{}, first * width, read ? read->begin : any_origin};
    for (std::int64_t i = 0; i < (end - first) * width; ++i) {
      const std::int64_t origin = origins[first + i / width];
      shuffle.picks[i] = origin == kPadded
                             ? Shuffle::kPadding
                             : static_cast<std::int8_t>(origin - shuffle.from + i % width);
    }
    shuffles.push_back(shuffle);
  }
  return shuffles;
}

// So many records, and the shuffles that make them.
struct Pattern {
  std::int64_t records;
  std::vector<Shuffle> shuffles;

  // In moves a record.
  double cost() const {
    const double each = shuffles.size() <= Shuffling::kMostInRegisters ? 1 : 1.5;
    return each * static_cast<double>(shuffles.size()) / static_cast<double>(records);
  }
};

Pattern best_pattern(const Records& records, std::int64_t width) {
  const auto of = [&](std::int64_t count) {
    return Pattern{count, shuffles_of(origins_of(records, count, width), width)};
  };
  Pattern best = of(1);
  for (std::int64_t count = 2; count * records.list.strides[kTo] * width <= Shuffle::kBytes;
       ++count) {
    if (Pattern other = of(count); other.cost() < best.cost()) best = std::move(other);
  }
  return best;
}

// The cost of a record without shuffles.
double count_moves(const Records& records, std::int64_t width) {
  fast::Loops runs = fast::coalesced(records.kept);
  const bool is_dense =
      !runs.empty() && runs.back().strides[kTo] == 1 && runs.back().strides[kFrom] == 1;
  const std::int64_t run = width * (is_dense ? fast::pop_innermost(runs).size : 1);
  const std::int64_t bytes = records.list.strides[kTo] * width;
  // Each edge of a small plane takes a pass of its own, and a larger plane is filled whole.
  const std::int64_t padded = (bytes - fast::count_steps(runs) * run) / width;
  const std::int64_t fills = padded == 0 ? 0 : bytes < kLongRun ? 4 * padded : 1 + bytes / 32;
  const std::int64_t each = std::has_single_bit<std::uint64_t>(run) && run <= 32 ? 1 : 2 + run / 64;
  return static_cast<double>(fast::count_steps(runs) * each + fills);
}

class ShuffleKernel final : public Kernel {
 public:
  ShuffleKernel(const Records& records, std::int64_t width, Pattern pattern, ShuffleLoop loop)
      : width_(width),
        count_(records.list.size),
        bytes_(records.list.strides[kTo] * width),
        pitch_(records.list.strides[kFrom] * width),
        origins_(origins_of(records, 1, width)),
        pattern_(std::move(pattern)),
        loop_(loop) {
    const std::int64_t source_end = std::ranges::max(origins_) + width + (count_ - 1) * pitch_;
    const std::int64_t reach =
        std::ranges::max(pattern_.shuffles, {}, &Shuffle::from).from + Shuffle::kBytes;
    readable_ = source_end < reach ? 0 : (source_end - reach) / pitch_ + 1;
  }

  std::string_view name() const override { return "shuffle"; }

  void run(const Buffers& buffers) const override {
    alignas(Shuffle::kBytes) std::array<std::byte, Shuffle::kBytes> padding{};
    if (pads_) fill(padding.data(), buffers.input(1), width_, Shuffle::kBytes / width_);
    const std::int64_t traffic = count_ * (bytes_ + std::min(pitch_, bytes_ + kCacheLine));
    parallel_ranges(count_, traffic, buffers.threads, [&](Range own) {
      write(buffers.output(0) + own.begin * bytes_, buffers.input(0), own, padding.data());
    });
  }

 private:
  // The last records go by element, since their shuffles would pass the end of the source, or write
  // what is another thread's.
  void write(std::byte* to, const std::byte* source, Range records,
             const std::byte* padding) const {
    const std::int64_t together = pattern_.records;
    const std::int64_t writable = records.size() - (Shuffle::kBytes + bytes_ - 1) / bytes_;
    const std::int64_t count =
        std::max<std::int64_t>(std::min(writable, readable_ - records.begin) / together, 0);
    loop_({to, together * bytes_, source + records.begin * pitch_, together * pitch_, count,
           pattern_.shuffles, padding});
    to += count * together * bytes_;
    with_mover(width_, [&](const auto move) {
      for (std::int64_t i = records.begin + count * together; i < records.end; ++i) {
        for (const std::int64_t origin : origins_)
          move(std::exchange(to, to + width_),
               origin == kPadded ? padding : source + i * pitch_ + origin);
      }
    });
  }

  // Sizes are in bytes.
  std::int64_t width_;
  std::int64_t count_;
  std::int64_t bytes_;
  std::int64_t pitch_;
  Origins origins_;  // Of the first record.
  Pattern pattern_;
  ShuffleLoop loop_;
  bool pads_ = std::ranges::count(origins_, kPadded) > 0;
  std::int64_t readable_ = 0;  // A pattern may start at any record before this one.
};

}  // namespace

KernelPointer make_shuffle_kernel(DType dtype, const Records& records) {
  constexpr std::int64_t kFewestRecords = 64;
  const std::int64_t width = byte_width(dtype);
  if (records.list.size < kFewestRecords || records.list.strides[kFrom] <= 0 ||
      records.list.strides[kTo] > Records::kMostBytes / width)
    return nullptr;
  Pattern pattern = best_pattern(records, width);
  const ShuffleLoop loop = shuffle_loop(pattern.shuffles.size());
  if (loop == nullptr || pattern.cost() >= count_moves(records, width)) return nullptr;
  return std::make_unique<ShuffleKernel>(records, width, std::move(pattern), loop);
}

}  // namespace optruth::cpu
