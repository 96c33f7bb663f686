// Windows are taken in canonical order, a row at a time: those along the last axis (the channels,
// or the width of an NCHW tensor) are scanned side by side in vector lanes, and their sources are
// then applied in order. A thread owns a range of the output. It fills that with `init` just ahead
// of its windows, while it is in the cache, and scans a window on its border as its neighbour does.
// Small windows over many channels apply their sources in vector lanes too.
#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "fastpath/common/loops.h"
#include "fastpath/common/pool_axes.h"
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/combine_scalars.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/interleaved_planes.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pick.h"
#include "fastpath/cpu/window_taps.h"

namespace optruth::cpu {
namespace {

using Axis = fast::PoolAxis;

struct Geometry {
  DType dtype;
  std::int64_t element_bytes;
  std::int64_t size;                 // Of the operand.
  std::int64_t elements_per_window;  // Of the operand, rounded up.
  std::vector<Axis> axes;
  // A last axis of a few channels is not among `axes`. All the places along the axis before it are
  // then scanned as one row, and those between its windows are dropped.
  std::int64_t channels;
  PickWindows scalar_pick;
  PickWindows vector_pick;
  CombineRuns combine;
  CombineScalars combine_scalars;  // Faster, where there is one.
  RouteSources route = nullptr;    // Faster still.
};

// One thread's work.
class Worker {
 public:
  Worker(const Geometry& geometry, const Buffers& buffers, Range owned)
      : geometry_(geometry),
        last_(geometry.axes.back()),
        buffers_(buffers),
        owned_(owned),
        filled_(owned.begin),
        taps_(geometry.axes) {}

  void run(bool has_windows) {
    const Axis& first = geometry_.axes.front();
    const Range rows{owned_.begin / first.step, (owned_.end - 1) / first.step + 1};
    if (has_windows) walk(0, first.starting_in({rows.begin - first.size + 1, rows.end}), {0, 0}, 0);
    fill_to(owned_.end);
  }

 private:
  // `corners` are the offsets of the first and last elements of a window, over the axes so far.
  void walk(std::size_t axis_number, Range windows, Range corners, std::int64_t source) {
    if (axis_number + 1 == geometry_.axes.size())
      return scatter_line(corners, source * last_.windows);
    const Axis& axis = geometry_.axes[axis_number];
    const Range inner{0, geometry_.axes[axis_number + 1].windows};
    for (std::int64_t window = windows.begin; window < windows.end; ++window) {
      const Range inside = axis.inside(window);
      if (inside.empty()) continue;
      taps_.resize(axis_number, inside.size());
      walk(axis_number + 1, inner,
           {corners.begin + inside.begin * axis.step, corners.end + (inside.end - 1) * axis.step},
           source * axis.windows + window);
    }
  }

  void scatter_line(Range corners, std::int64_t source) {
    for (std::int64_t window = 0; window < last_.windows;) {
      const bool unpadded = whole_.contains(window);
      const std::int64_t count = unpadded ? std::min(whole_.end - window, most_windows_) : 1;
      const Range inside = last_.inside(window);
      const Range reach{corners.begin + inside.begin * channels_,
                        corners.end + (inside.end + (count - 1) * last_.stride) * channels_};
      if (!inside.empty() && !reach.within(owned_).empty()) {
        using enum WindowTaps::Place;
        taps_.resize_last(inside.size(), unpadded                ? whole
                                         : window < whole_.begin ? at_start
                                                                 : at_end);
        scatter_block(reach, (source + window) * channels_, count * channels_);
      }
      window += count;
    }
  }

  // `count` windows of one shape, which lie within `reach`.
  void scatter_block(Range reach, std::int64_t source, std::int64_t count) {
    static const auto kInOrder = [] {
      std::array<std::int64_t, kBlock> offsets{};
      std::iota(offsets.begin(), offsets.end(), 0);
      return offsets;
    }();
    const std::int64_t share = count * geometry_.elements_per_window;
    prefetch_ahead(reach, share / 2);
    const bool is_owned = reach.begin >= owned_.begin && reach.end <= owned_.end;
    const bool routes = geometry_.route != nullptr && is_owned && count >= Routing::kFewestWindows;
    if (!routes) channels_ == 1 ? pick(reach, count, last_.stride) : pick_in_channels(reach, count);
    fill_to(reach.end);
    prefetch_ahead(reach, share - share / 2);
    Runs runs{.dtype = geometry_.dtype,
              .out = buffers_.output(0) + reach.begin * geometry_.element_bytes,
              .updates = buffers_.input(1) + source * geometry_.element_bytes,
              .targets = picks_.data(),
              .sources = kInOrder.data(),
              .count = count};
    if (routes) {
      return geometry_.route({buffers_.input(0) + reach.begin * geometry_.element_bytes,
                              runs.updates, runs.out, count, taps_.all()});
    }
    if (!is_owned) {
      runs.sources = sources_.data();
      runs.count = 0;
      for (std::int64_t i = 0; i < count; ++i) {
        picks_[runs.count] = picks_[i];
        sources_[runs.count] = i;
        runs.count += owned_.contains(reach.begin + picks_[i]) ? 1 : 0;
      }
    } else if (geometry_.combine_scalars != nullptr && reach.size() < kNoSlot) {
      std::array<Slot, kBlock> slots;
      // In whole eights, which the compiler vectorizes.
      std::fill_n(picks_.begin() + count, 8, 0);
      for (std::int64_t i = 0; i < count; i += 8) {
        for (std::int64_t j = 0; j < 8; ++j) slots[i + j] = picks_[i + j];
      }
      return geometry_.combine_scalars(
          {runs.out, slots.data(), runs.updates, count, false, runs.updates + kPrefetchBytes});
    }
    geometry_.combine(runs);
  }

  void pick_in_channels(Range reach, std::int64_t count) {
    const std::int64_t channels = channels_;
    const std::int64_t skipped = (last_.stride - 1) * channels;
    pick(reach, count + (count / channels - 1) * skipped, 1);
    for (std::int64_t to = channels, from = to + skipped; skipped > 0 && to < count;
         from += skipped) {
      for (const std::int64_t end = to + channels; to < end;) picks_[to++] = picks_[from++];
    }
  }

  void pick(Range reach, std::int64_t count, std::int64_t stride) {
    Scan scan{.dtype = geometry_.dtype,
              .operand = buffers_.input(0) + reach.begin * geometry_.element_bytes,
              .stride = stride,
              .windows = count,
              .taps = {},
              .picks = picks_.data(),
              .resumes = false};
    // A vector's spare lanes scan the windows that would follow, if the operand has those.
    const std::int64_t spare = std::max<std::int64_t>(kFewestVectorWindows - count, 0);
    const bool has_room =
        spare == 0 || (stride <= 2 && reach.end + spare * stride <= geometry_.size);
    const bool vectors = geometry_.vector_pick != nullptr && has_room &&
                         reach.size() < std::numeric_limits<std::int32_t>::max() - kBlock;
    if (vectors) scan.windows += spare;
    const PickWindows kernel = vectors ? geometry_.vector_pick : geometry_.scalar_pick;
    taps_.for_each_list([&](WindowTaps::List list) {
      scan.taps = list;
      kernel(scan);
      scan.resumes = true;
    });
  }

  // Windows reach new memory in bursts. Asking for a steady share of it lets the loads overlap the
  // arithmetic.
  void prefetch_ahead(Range reach, std::int64_t count) {
    const std::int64_t bytes = geometry_.element_bytes;
    const std::int64_t start = std::max(prefetched_, reach.end);
    const std::int64_t horizon = std::min(reach.end + kCachedBytes / 4 / bytes, owned_.end);
    prefetched_ = std::min(start + count, horizon);
    prefetch(buffers_.input(0) + start * bytes, (prefetched_ - start) * bytes);
    prefetch(buffers_.output(0) + start * bytes, (prefetched_ - start) * bytes);
  }

  void fill_to(std::int64_t end) {
    if (std::min(end, owned_.end) <= filled_) return;
    const std::int64_t bytes = geometry_.element_bytes;
    end = std::min(std::max(end, filled_ + kTileBytes / bytes), owned_.end);
    fill(buffers_.output(0) + filled_ * bytes, buffers_.input(2), bytes, end - filled_);
    filled_ = end;
  }

  const Geometry& geometry_;
  const Axis& last_;
  const Range whole_ = last_.starting_in({0, last_.extent - last_.size + 1});
  const std::int64_t channels_ = geometry_.channels;
  const std::int64_t most_windows_ = channels_ == 1 ? kBlock : kBlock / channels_ / last_.stride;
  const Buffers& buffers_;
  Range owned_;
  std::int64_t filled_;
  std::int64_t prefetched_ = 0;
  WindowTaps taps_;
  std::array<std::int64_t, kBlock + 8> picks_;
  std::array<std::int64_t, kBlock> sources_;
};

// Returns 1 if the axes are left as they are.
std::int64_t pop_few_channels(std::vector<Axis>& axes) {
  constexpr std::int64_t kMostPlacesAWindow = 48;
  const Axis last = axes.back();
  if (!last.is_plain() || last.extent == 1 ||
      axes.rbegin()[1].stride > kMostPlacesAWindow / last.extent)
    return 1;
  axes.pop_back();
  return last.extent;
}

class SelectAndScatterKernel final : public Kernel {
 public:
  SelectAndScatterKernel(const SelectAndScatter& op, const Shape& operand, const Shape& source)
      : size_(operand.elements()), has_windows_(source.elements() > 0) {
    const DType dtype = operand.dtype();
    std::vector<Axis> axes = fast::pool_axes(op, operand, source);
    const std::int64_t channels = pop_few_channels(axes);
    const std::int64_t stride = channels == 1 ? axes.back().stride : 1;
    geometry_ = {.dtype = dtype,
                 .element_bytes = byte_width(dtype),
                 .size = size_,
                 .elements_per_window = size_ / (source.elements() + 1) + 1,
                 .axes = std::move(axes),
                 .channels = channels,
                 .scalar_pick = scalar_pick_kernel(dtype, op.select),
                 .vector_pick = vector_pick_kernel(dtype, op.select, stride),
                 .combine = combine_kernel(dtype, op.combiner),
                 .combine_scalars = scalar_loops(dtype, op.combiner).combine};
    std::int64_t taps = 1;
    for (const Axis& axis : geometry_.axes) taps *= std::min(axis.size, axis.extent);
    // Taps that lie a multiple of 4 KiB apart share a cache set, which has room for eight lines.
    const Axis& last = geometry_.axes.back();
    const bool share_a_set = last.extent * geometry_.element_bytes % 4096 == 0;
    if (last.is_plain() && channels == 1 && taps <= (share_a_set ? 4 : Routing::kMostTaps))
      geometry_.route = route_kernel(dtype, op.select, op.combiner);
  }

  std::string_view name() const override {
    return geometry_.vector_pick != nullptr ? "select_and_scatter/vector"
                                            : "select_and_scatter/scalar";
  }

  void run(const Buffers& buffers) const override {
    const std::int64_t traffic = 4 * size_ * geometry_.element_bytes;
    const auto parts =
        static_cast<int>(std::min<std::int64_t>(count_parts(traffic, buffers.threads), size_));
    const auto scatter = [&](Range owned) { Worker(geometry_, buffers, owned).run(has_windows_); };
    // A window that reaches two steps is scanned by both, so steps are cut between images.
    const Axis& first = geometry_.axes.front();
    if (first.is_plain() && first.extent >= 4L * parts) {
      return parallel_ranges(first.extent, traffic, parts, [&](Range images) {
        scatter({images.begin * first.step, images.end * first.step});
      });
    }
    parallel_parts(parts, [&](int part) { scatter(piece(size_, part, parts)); });
  }

 private:
  Geometry geometry_;
  std::int64_t size_;
  bool has_windows_;
};

// Null where that does not pay.
KernelPointer with_planes_last(SelectAndScatter op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  if (problem.inputs[1].elements() == 0 ||
      vector_pick_kernel(operand.dtype(), op.select, 1) == nullptr)
    return nullptr;
  const std::vector<Axis> axes = fast::pool_axes(op, operand, problem.inputs[1]);
  const Axis& last = axes.back();
  if (!axes[0].is_plain() || last.is_plain()) return nullptr;
  // Windows that meet the padding are scanned one by one.
  const std::int64_t whole = last.starting_in({0, last.extent - last.size + 1}).size();
  if (last.stride <= 2 && whole >= 24 && whole >= 24 * (last.windows - whole)) return nullptr;

  Dims extents;
  Dims windows;
  PaddingPairs padding;
  op.window_dimensions = op.window_strides = {};
  for (const Axis& axis : std::span(axes).subspan(1)) {
    extents.push_back(axis.extent);
    windows.push_back(axis.windows);
    op.window_dimensions.push_back(axis.size);
    op.window_strides.push_back(axis.stride);
    // The source's extents say where the windows end.
    padding.push_back({axis.low, 0});
  }
  op.window_dimensions.push_back(1);
  op.window_strides.push_back(1);
  padding.push_back({0, 0});
  op.padding = padding;
  const auto make = [&](const Problem& inner) { return make_kernel(op, inner); };
  return make_interleaved_planes(
      {"select_and_scatter/planes", axes[0].extent, {extents, windows}, extents, make}, problem);
}

}  // namespace

KernelPointer make_kernel(const SelectAndScatter& op, const Problem& problem) {
  if (KernelPointer kernel = with_planes_last(op, problem)) return kernel;
  return std::make_unique<SelectAndScatterKernel>(op, problem.inputs[0], problem.inputs[1]);
}

}  // namespace optruth::cpu
