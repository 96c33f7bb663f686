// On each axis the windows fall into segments, in each of which they meet padding and holes in the
// same way. A segment from every axis makes a box, which has no edges left to check. Pools
// over the last axes of planes are staged in bands, or have their planes interleaved.
#include <numeric>

#include "fastpath/cpu/fold/banded_pool.h"
#include "fastpath/cpu/fold/box_kernel.h"
#include "fastpath/cpu/interleaved_planes.h"

namespace optruth::cpu {
namespace {

// Windows at equal steps, whose first elements are at equal steps too.
struct WindowSegment {
  std::int64_t first_window;
  std::int64_t first_element;
  Places places;
  std::int64_t windows = 1;
  std::int64_t element_step = 0;
};

class WindowAxis {
 public:
  WindowAxis(const ReduceWindow& op, const Problem& problem, std::int64_t axis)
      : size_(op.window_dimensions[axis]),
        stride_(op.window_strides[axis]),
        base_(op.base_dilations[axis]),
        dilation_(op.window_dilations[axis]),
        low_(std::get<PaddingPairs>(op.padding)[axis][0]),
        last_((problem.inputs[0].dim(axis) - 1) * base_),
        windows_(problem.outputs[0].dim(axis)),
        folds_padding_(problem.options.semantics == Semantics::stablehlo) {
    for (std::int64_t first = 0; first < std::min(period(), windows_); ++first) add_segments(first);
  }

  // Windows so far apart meet the holes alike.
  std::int64_t period() const { return base_ / std::gcd(stride_, base_); }
  // Between the elements of a window.
  std::int64_t tap_step() const { return dilation_ / std::gcd(dilation_, base_); }
  const std::vector<WindowSegment>& segments() const { return segments_; }

 private:
  void add_segments(std::int64_t first_window) {
    const std::int64_t step = base_ / std::gcd(dilation_, base_);
    std::int64_t phase = 0;
    while (phase < std::min(step, size_) &&
           (first_window * stride_ - low_ + phase * dilation_) % base_ != 0)
      ++phase;
    const std::size_t earlier = segments_.size();
    for (std::int64_t window = first_window; window < windows_; window += period()) {
      const WindowSegment next = alone(window, phase == step ? size_ : phase, step);
      if (segments_.size() == earlier || !extend(segments_.back(), next)) {
        segments_.push_back(next);
        continue;
      }
      // The windows up to the far edge are alike.
      const std::int64_t room = last_ - (window * stride_ - low_ + (size_ - 1) * dilation_);
      if (window * stride_ < low_ || room < 0) continue;
      const std::int64_t more = std::min(room / stride_, windows_ - 1 - window) / period();
      segments_.back().windows += more;
      window += more * period();
    }
  }

  // Its places that are no holes are `phase`, and each `step` after that.
  WindowSegment alone(std::int64_t window, std::int64_t phase, std::int64_t step) const {
    const std::int64_t start = window * stride_ - low_;
    const std::int64_t lowest = std::max(start >= 0 ? 0 : (-start - 1) / dilation_ + 1, phase);
    const std::int64_t first = lowest + (step - (lowest - phase) % step) % step;
    const std::int64_t last = last_ < start ? -1 : std::min((last_ - start) / dilation_, size_ - 1);
    if (first > last) return {window, 0, {size_, 0, step, 0}};
    return {window,
            (start + first * dilation_) / base_,
            {size_, first, step, (last - first) / step + 1}};
  }

  bool extend(WindowSegment& segment, const WindowSegment& next) const {
    const std::int64_t distance = next.first_element - segment.first_element;
    if (next.places.count != segment.places.count ||
        (folds_padding_ && next.places.first != segment.places.first) ||
        (segment.windows > 1 && distance != segment.windows * segment.element_step))
      return false;
    // The windows before one that is wholly inside must step as the later ones do.
    const bool is_inside = next.first_window * stride_ >= low_ && next.places.count > 0;
    if (is_inside && distance / segment.windows != stride_ / std::gcd(stride_, base_)) return false;
    segment.element_step = distance / segment.windows++;
    return true;
  }

  std::int64_t size_;
  std::int64_t stride_;
  std::int64_t base_;
  std::int64_t dilation_;
  std::int64_t low_;
  std::int64_t last_;  // Where the last element lies in the dilated operand.
  std::int64_t windows_;
  bool folds_padding_;
  std::vector<WindowSegment> segments_;
};

std::vector<Box> window_boxes(const ReduceWindow& op, const Problem& problem, const Dims& strides) {
  const Dims result_strides = fast::row_major_strides(problem.outputs[0].dims());
  std::vector<Box> boxes(1);
  for (std::int64_t axis = 0; axis < std::ssize(strides); ++axis) {
    const WindowAxis windows(op, problem, axis);
    for (const Box& outer : std::exchange(boxes, {})) {
      for (const WindowSegment& segment : windows.segments()) {
        Box& box = boxes.emplace_back(outer);
        box.first[kTo] += segment.first_window * result_strides[axis];
        box.first[kFrom] += segment.first_element * strides[axis];
        // A step that is never taken may be too large to multiply.
        const std::int64_t period = segment.windows > 1 ? windows.period() : 0;
        const std::int64_t tap_step = segment.places.count > 1 ? windows.tap_step() : 0;
        box.results.push_back(
            {segment.windows,
             {period * result_strides[axis], segment.element_step * strides[axis]}});
        box.taps.push_back({segment.places.count, {0, tap_step * strides[axis]}});
        box.places.push_back(segment.places);
      }
    }
  }
  for (Box& box : boxes) {
    const auto is_full = [](const Places& places) { return places.count == places.size; };
    if (problem.options.semantics == Semantics::xla || std::ranges::all_of(box.places, is_full))
      box.places.clear();
  }
  return boxes;
}

KernelPointer fold_boxes(const ReduceWindow& op, const Problem& problem) {
  return make_box_kernel("reduce_window", {op.combiner}, problem,
                         [&](const Dims& strides) { return window_boxes(op, problem, strides); });
}

// Null where that does not pay.
KernelPointer with_planes_last(ReduceWindow op, const Problem& problem) {
  const Dims& extents = problem.inputs[0].dims();
  const Dims& windows = problem.outputs[0].dims();
  auto& padding = std::get<PaddingPairs>(op.padding);
  const auto is_plain = [&](std::size_t axis) {
    return op.window_dimensions[axis] == 1 && op.window_strides[axis] == 1 &&
           op.base_dilations[axis] == 1 && padding[axis][0] == 0 && padding[axis][1] == 0;
  };
  if (problem.outputs.size() > 1 || !problem.is_dense(0) || problem.inputs[0].elements() == 0 ||
      extents.empty())
    return nullptr;
  constexpr std::int64_t kLongLine = 48;
  constexpr std::int64_t kFewChannels = 7;
  const std::size_t last = extents.size() - 1;
  if (is_plain(last)) {
    // Channels fill the lanes by themselves, unless they and the rows are both short.
    if (last == 0 || is_plain(last - 1) || extents[last] > kFewChannels ||
        windows[last - 1] * windows[last] >=
            kLongLine * std::min<std::int64_t>(op.window_strides[last - 1], 2))
      return nullptr;
  } else if (windows[last] >= kLongLine && op.window_strides[last] <= 2) {
    return nullptr;
  }
  std::int64_t leading = 0;
  std::int64_t planes = 1;
  while (is_plain(leading)) planes *= extents[leading++];
  // A window that is a whole plane is one dense line.
  if (problem.outputs[0].elements() == planes) return nullptr;
  for (Dims* const list :
       {&op.window_dimensions, &op.window_strides, &op.base_dilations, &op.window_dilations})
    list->erase(list->begin(), list->begin() + leading), list->push_back(1);
  padding.erase(padding.begin(), padding.begin() + leading);
  padding.push_back({0, 0});
  const auto make = [&](const Problem& inner) { return fold_boxes(op, inner); };
  return make_interleaved_planes({"reduce_window/planes",
                                  planes,
                                  {{extents.begin() + leading, extents.end()}},
                                  {windows.begin() + leading, windows.end()},
                                  make},
                                 problem);
}

}  // namespace

KernelPointer make_kernel(const ReduceWindow& op, const Problem& problem) {
  // Short rows fill the lanes better if there are planes enough to interleave.
  constexpr std::int64_t kShortestBandedRow = 32;
  KernelPointer banded = make_banded_pool(op, problem);
  if (banded && problem.outputs[0].dims().back() >= kShortestBandedRow) return banded;
  if (KernelPointer kernel = with_planes_last(op, problem)) return kernel;
  return banded ? std::move(banded) : fold_boxes(op, problem);
}

}  // namespace optruth::cpu
