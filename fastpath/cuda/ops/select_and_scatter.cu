// Two passes and no atomics. First each window notes its pick. Then each element of the output
// visits the windows that cover it, in row-major order, and folds in the sources of those that
// picked it. That is the canonical order. Threads take packs along a last axis of channels.
#include "fastpath/common/pool_axes.h"
#include "fastpath/cuda/folds.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/max_pool_gradient.h"
#include "fastpath/cuda/spread.h"

namespace optruth::cuda {
namespace {

// From a place in one tensor to a box of places in another: from a window to its elements, or from
// an element to its windows.
class Reach {
 public:
  enum class From : std::uint8_t { window, element };

  Reach(std::vector<fast::PoolAxis> axes, From from) {
    if (axes.back().is_plain()) {
      channels_ = Divisor(axes.back().extent);
      axes.pop_back();
    }
    if (axes.size() < 2) axes.insert(axes.begin(), fast::PoolAxis{});
    for (std::int64_t step = channels_.value(); !axes.empty(); axes.pop_back()) {
      const auto& [extent, windows, size, stride, low, unused] = axes.back();
      Axis& axis = axes_[count_++];
      axis =
          from == From::window
              ? Axis{Divisor(windows), stride, -low, size, Divisor(1), extent, step}
              : Axis{Divisor(extent), 1, low + stride - size, size, Divisor(stride), windows, step};
      step *= axis.limit;
    }
  }

  std::int64_t channels() const { return channels_.value(); }

  // Calls visit(offset) on the box in row-major order.
  template <class Visit>
  __device__ void for_each(std::int64_t place, const Visit& visit) const {
    const std::int64_t channel = channels_.take(place);
    const fast::Range columns = axes_[0].take(place);
    const fast::Range rows = axes_[1].take(place);
    // The other axes are worked out again for each plane, so that no array is indexed at run time.
    for (std::int64_t plane = 0, planes = 1; plane < planes; ++plane) {
      std::int64_t corner = channel;
      std::int64_t outer = place;
      std::int64_t digits = plane;
      planes = 1;
#pragma unroll 1
      for (int i = 2; i < count_; ++i) {
        const fast::Range range = axes_[i].take(outer);
        const std::int64_t size = range.end - range.begin;
        if (size <= 0) return;
        corner += range.begin * axes_[i].step;
        planes *= size;
        if (digits == 0) continue;
        corner += digits % size * axes_[i].step;
        digits /= size;
      }
      for (std::int64_t row = rows.begin; row < rows.end; ++row) {
#pragma unroll 1
        for (std::int64_t column = columns.begin; column < columns.end; ++column)
          visit(corner + row * axes_[1].step + column * axes_[0].step);
      }
    }
  }

 private:
  // Coordinate c reaches from (c * scale + shift) / spacing to before that with `size` added.
  struct Axis {
    Divisor extent;
    std::int64_t scale;
    std::int64_t shift;
    std::int64_t size;
    Divisor spacing;
    std::int64_t limit;
    std::int64_t step;

    __device__ fast::Range take(std::int64_t& place) const {
      const std::int64_t start = extent.take(place) * scale + shift;
      return {spacing.quotient(most(start, 0)),
              least(spacing.quotient(most(start + size, 0)), limit)};
    }
  };

  Divisor channels_;
  int count_ = 0;
  std::array<Axis, kMaxRank> axes_{};  // Innermost first.
};

// A pick is the offset of the pack that holds the picked element.
template <class Element, int kCount>
struct PickWindows {
  using Values = Pack<typename Element::Stored, kCount>;
  using Picks = Pack<std::int64_t, kCount>;

  Element element;
  Comparison keeps;
  const typename Element::Stored* operand;
  std::int64_t* picks;
  Reach elements;

  __device__ void operator()(std::int64_t pack) const {
    fast::ValueOf<Element> best[kCount]{};
    Picks own{};
    bool is_first = true;
    elements.for_each(pack * kCount, [&](std::int64_t offset) {
      const Values values = *reinterpret_cast<const Values*>(operand + offset);
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const auto candidate = element.load(values.at[i]);
        if (!is_first && keeps(best[i], candidate)) continue;
        best[i] = candidate;
        own.at[i] = offset;
      }
      is_first = false;
    });
    reinterpret_cast<Picks*>(picks)[pack] = own;
  }
};

template <class Element, int kCount>
struct CollectSources {
  using Stored = typename Element::Stored;
  using Values = Pack<Stored, kCount>;

  Combining<Element> fold;
  const Stored* source;
  const Stored* init;
  const std::int64_t* picks;
  Values* out;
  Reach windows;

  __device__ void operator()(std::int64_t pack) const {
    Values result;
#pragma unroll
    for (int i = 0; i < kCount; ++i) result.at[i] = *init;
    windows.for_each(pack * kCount, [&](std::int64_t window) {
      const auto picked = *reinterpret_cast<const Pack<std::int64_t, kCount>*>(picks + window);
      const Values values = *reinterpret_cast<const Values*>(source + window);
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        if (picked.at[i] == pack * kCount) result.at[i] = fold.step(result.at[i], values.at[i]);
      }
    });
    out[pack] = result;
  }
};

class SelectAndScatterKernel final : public Kernel {
 public:
  SelectAndScatterKernel(const SelectAndScatter& op, const Shape& operand, const Shape& source,
                         const std::vector<fast::PoolAxis>& axes)
      : dtype_(operand.dtype()),
        select_(op.select),
        combiner_(op.combiner),
        operand_size_(operand.elements()),
        source_size_(source.elements()),
        elements_(axes, Reach::From::window),
        windows_(axes, Reach::From::element) {
    reserve(source_size_ * sizeof(std::int64_t));
  }

  std::string_view name() const override { return "select_and_scatter"; }

  void run(const Buffers& buffers) const override {
    const Grain grain = Grain() | elements_.channels() * byte_width(dtype_) | buffers.input(0) |
                        buffers.input(1) | buffers.output(0);
    fast::with_element(dtype_, [&]<class Element>(std::type_identity<Element>) {
      with_pack<Element>(grain.bytes() == kPackBytes,
                         [&](auto count) { run_passes<Element, count()>(buffers); });
    });
  }

 private:
  template <class Element, int kCount>
  void run_passes(const Buffers& buffers) const {
    using Stored = typename Element::Stored;
    const auto input = [&](int i) { return reinterpret_cast<const Stored*>(buffers.input(i)); };
    auto* const picks = buffers.scratch<std::int64_t>(0);
    auto* const out = reinterpret_cast<Pack<Stored, kCount>*>(buffers.output(0));
    launch_each(buffers.queue, source_size_ / kCount,
                PickWindows<Element, kCount>{Element(dtype_), Comparison(select_), input(0), picks,
                                             elements_});
    launch_each(buffers.queue, operand_size_ / kCount,
                CollectSources<Element, kCount>{
                    {dtype_, combiner_}, input(1), input(2), picks, out, windows_});
  }

  DType dtype_;
  Direction select_;
  Combiner combiner_;
  std::int64_t operand_size_;
  std::int64_t source_size_;
  Reach elements_;
  Reach windows_;
};

}  // namespace

KernelPointer make_kernel(const SelectAndScatter& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  const Shape& source = problem.inputs[1];
  if (source.elements() == 0)
    return make_copy_kernel({"select_and_scatter/fill", {{{operand.elements()}, {{1}}, {{0}}, 2}}},
                            problem);
  const std::vector<fast::PoolAxis> axes = fast::pool_axes(op, operand, source);
  if (KernelPointer usual = make_max_pool_gradient_kernel(op, problem, axes)) return usual;
  return std::make_unique<SelectAndScatterKernel>(op, operand, source, axes);
}

}  // namespace optruth::cuda
