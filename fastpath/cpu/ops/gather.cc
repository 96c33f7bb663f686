// A slice is a few contiguous runs. The starts of a block of slices are worked out once, and then
// each run is copied for all of the block, which serves rows and columns alike. Slices never
// collide, so threads share out the pairs of a block and a run.
#include <algorithm>
#include <array>

#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/slots.h"

namespace optruth::cpu {
namespace {

class GatherKernel final : public Kernel {
 public:
  GatherKernel(const Gather& op, const Problem& problem)
      : geometry_(op, problem),
        slots_(Slots::of(geometry_, Slots::Outside::clamped)),
        result_(problem.outputs[0]),
        gathers_zeros_(contains(op.slice_sizes, 0)),
        run_loops_(fast::coalesced(geometry_.window)) {
    if (!run_loops_.empty() && is_contiguous(run_loops_.back()))
      width_ = fast::pop_innermost(run_loops_).size;
    block_ = std::clamp<std::int64_t>(kCachedBytes / 2 / (width_ * byte_width(result_.dtype())), 1,
                                      kBlock);
    prefetch_ = problem.inputs[0].bytes() / fast::count_steps(run_loops_) > kCachedBytes;
    if (slots_ && run_loops_.empty() && Bins::suit(*slots_, width_ * byte_width(result_.dtype())))
      bins_.emplace(*slots_, 0);
  }

  std::string_view name() const override {
    return gathers_zeros_ ? "gather/zeros" : bins_ ? "gather/binned" : "gather";
  }
  std::size_t workspace_bytes() const override { return bins_ ? bins_->workspace_bytes() : 0; }

  void run(const Buffers& buffers) const override {
    if (gathers_zeros_) {
      std::memset(buffers.output(0), 0, result_.bytes());
      return;
    }
    if (bins_) return copy_by_bins(buffers);
    const std::int64_t steps = fast::count_steps(run_loops_);
    const std::int64_t blocks = (geometry_.count + block_ - 1) / block_;
    const std::int64_t traffic = std::max(2 * result_.bytes(), geometry_.count * 16);
    parallel_ranges(blocks * steps, traffic, buffers.threads, [&](Range own) {
      for (std::int64_t block = own.begin / steps; block * steps < own.end; ++block) {
        copy_block(buffers, block,
                   Range{own.begin - block * steps, own.end - block * steps}.within({0, steps}));
      }
    });
  }

 private:
  // A row that is wanted several times is then read from memory once.
  void copy_by_bins(const Buffers& buffers) const {
    bins_->visit_in_bins(buffers, 2 * result_.bytes(), [&](Starts starts, std::int64_t count) {
      move_({result_.dtype(), buffers.output(0), buffers.input(0), starts.windows, starts.operand,
             count, width_, true});
    });
  }

  void copy_block(const Buffers& buffers, std::int64_t block, Range steps) const {
    std::array<std::int64_t, kBlock> sources;
    std::array<std::int64_t, kBlock> targets;
    const Range slices = Range{block * block_, (block + 1) * block_}.within({0, geometry_.count});
    const Starts starts{sources.data(), targets.data()};
    if (slots_) {
      slots_->locate_all(buffers.input(1), slices, starts);
    } else {
      locate_clamped(geometry_, buffers.input(1), slices, starts);
    }
    const std::int64_t element_bytes = byte_width(result_.dtype());
    fast::Walk run(run_loops_, steps.begin);
    for (std::int64_t i = 0; i < steps.size(); ++i, run.next()) {
      move_({.dtype = result_.dtype(),
             .out = buffers.output(0) + run[kWindows] * element_bytes,
             .updates = buffers.input(0) + run[kOperand] * element_bytes,
             .targets = targets.data(),
             .sources = sources.data(),
             .count = slices.size(),
             .width = width_,
             .prefetch = prefetch_});
    }
  }

  IndexedWindows geometry_;
  std::optional<Slots> slots_;
  std::optional<Bins> bins_;
  Shape result_;
  bool gathers_zeros_;
  fast::Loops run_loops_;  // A slice is a run of width_ elements at each step of these.
  std::int64_t width_ = 1;
  std::int64_t block_;
  bool prefetch_;
  CombineRuns move_ = combine_kernel(DType::u8, Combiner::replace, 1);
};

// Single elements, into a dense list. The slots of the next block are read first, so that the
// prefetching never pauses.
template <class Word>
class ScalarGatherKernel final : public Kernel {
 public:
  explicit ScalarGatherKernel(const Slots& slots) : slots_(slots) {}

  std::string_view name() const override { return "gather/scalars"; }

  void run(const Buffers& buffers) const override {
    parallel_ranges(slots_.windows, 16 * slots_.windows, buffers.threads, [&](Range own) {
      const auto* const table = reinterpret_cast<const Word*>(buffers.input(0));
      const bool is_cached = slots_.count * std::int64_t{sizeof(Word)} <= kCachedBytes;
      std::array<Slot, kBlock + kAhead> slots;
      for_each_block(own, kBlock, [&](Range block) {
        const Range read = Range{block.begin, block.end + kAhead}.within(own);
        slots_.read(buffers.input(1), read, slots.data());
        Word* const out = reinterpret_cast<Word*>(buffers.output(0)) + block.begin;
        std::int64_t i = 0;
        for (const std::int64_t end = is_cached ? 0 : read.size() - kAhead; i < end; ++i) {
          __builtin_prefetch(table + slots[i + kAhead]);
          out[i] = table[slots[i]];
        }
#pragma GCC unroll 4
        for (const std::int64_t end = block.size(); i < end; ++i) out[i] = table[slots[i]];
      });
    });
  }

 private:
  static constexpr std::int64_t kAhead = 64;

  Slots slots_;
};

KernelPointer make_scalar_gather(const Gather& op, const Problem& problem) {
  const DType dtype = problem.outputs[0].dtype();
  if (std::ranges::count(op.slice_sizes, 1) < std::ssize(op.slice_sizes) || dtype == DType::c64)
    return nullptr;
  const std::optional<Slots> slots = Slots::of({op, problem}, Slots::Outside::clamped);
  if (!slots || slots->pitch != 1) return nullptr;
  if (byte_width(dtype) == 2) return std::make_unique<ScalarGatherKernel<std::uint16_t>>(*slots);
  if (byte_width(dtype) == 4) return std::make_unique<ScalarGatherKernel<std::uint32_t>>(*slots);
  if (byte_width(dtype) == 8) return std::make_unique<ScalarGatherKernel<std::uint64_t>>(*slots);
  return nullptr;
}

}  // namespace

KernelPointer make_kernel(const Gather& op, const Problem& problem) {
  if (KernelPointer kernel = make_scalar_gather(op, problem)) return kernel;
  return std::make_unique<GatherKernel>(op, problem);
}

}  // namespace optruth::cpu
