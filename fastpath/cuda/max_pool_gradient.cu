// The two passes of ops/select_and_scatter.cu, with unrolled loops, 32-bit offsets, and a pick in
// one byte: its place in the window.
#include "fastpath/cuda/max_pool_gradient.h"

#include "fastpath/cuda/folds.h"
#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/loops32.h"
#include "fastpath/cuda/spread.h"

namespace optruth::cuda {
namespace {

struct Axis {
  explicit Axis(const fast::PoolAxis& axis)
      : extent(axis.extent),
        windows(axis.windows),
        stride(axis.stride),
        size(axis.size),
        low(axis.low) {}

  // The most windows that cover one element.
  std::int64_t overlap() const { return divide_up(size, stride.value()); }

  Divisor32 extent;
  Divisor32 windows;
  Divisor32 stride;
  std::uint32_t size;
  std::uint32_t low;
};

// Both tensors are [images, rows, columns, channels], counted in packs of channels. A coordinate
// before the start of its axis wraps around, so one comparison checks both ends.
struct Images {
  Axis rows;
  Axis columns;
  Divisor32 packs;
};

template <class Element, int kCount, int kSize>
struct PickMaxima {
  using Values = Pack<typename Element::Stored, kCount>;

  Images images;
  std::uint32_t count;
  const InWords<Values>* operand;
  Pack<std::uint8_t, kCount>* picks;

  __device__ void operator()() const {
    const auto& [rows, columns, packs] = images;
    const std::uint32_t own = blockIdx.x * kThreads + threadIdx.x;
    if (own >= count) return;
    std::uint32_t image = own;
    const std::uint32_t pack = packs.take(image);
    const std::uint32_t left = columns.windows.take(image) * columns.stride.value() - columns.low;
    const std::uint32_t top = rows.windows.take(image) * rows.stride.value() - rows.low;
    const std::uint32_t corner =
        (image * rows.extent.value() + top) * columns.extent.value() + left;
    const auto is_inside = [&](std::uint32_t place) {
      const std::uint32_t y = place / kSize;
      const std::uint32_t x = place % kSize;
      return y < rows.size && x < columns.size && top + y < rows.extent.value() &&
             left + x < columns.extent.value();
    };

    InWords<Values> window[kSize * kSize]{};
#pragma unroll
    for (int place = 0; place < kSize * kSize; ++place) {
      const std::uint32_t pixel = corner + place / kSize * columns.extent.value() + place % kSize;
      if (is_inside(place)) window[place] = operand[pixel * packs.value() + pack];
    }
    // No comparison with a NaN holds, so the first element always takes the lead.
    Pack<std::uint8_t, kCount> result{};
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      float best = std::numeric_limits<float>::quiet_NaN();
#pragma unroll
      for (int place = 0; place < kSize * kSize; ++place) {
        const float candidate = Element::load(std::bit_cast<Values>(window[place]).at[i]);
        if (!is_inside(place) || best >= candidate) continue;
        best = candidate;
        result.at[i] = place / kSize * kSmallWindow + place % kSize;
      }
    }
    picks[own] = result;
  }
};

template <class Element, int kCount, int kOverlap>
struct SumPicked {
  using Stored = typename Element::Stored;
  using Values = Pack<Stored, kCount>;
  using Picks = Pack<std::uint8_t, kCount>;

  Images images;
  std::uint32_t count;
  const InWords<Picks>* picks;
  const InWords<Values>* source;
  const Stored* init;
  Values* out;

  __device__ void operator()() const {
    const auto& [rows, columns, packs] = images;
    const std::uint32_t own = blockIdx.x * kThreads + threadIdx.x;
    if (own >= count) return;
    std::uint32_t image = own;
    const std::uint32_t pack = packs.take(image);
    std::uint32_t last_column = columns.extent.take(image) + columns.low;
    std::uint32_t last_row = rows.extent.take(image) + rows.low;
    const std::uint32_t last_x = columns.stride.take(last_column);
    const std::uint32_t last_y = rows.stride.take(last_row);

    constexpr int kWindows = kOverlap * kOverlap;
    constexpr std::uint32_t kNoPlace = 0xFF;
    std::uint32_t places[kWindows];  // Of this element in each window, in row-major order.
    InWords<Picks> picked[kWindows]{};
    InWords<Values> values[kWindows]{};
#pragma unroll
    for (int i = 0; i < kWindows; ++i) {
      const std::uint32_t up = kOverlap - 1 - i / kOverlap;
      const std::uint32_t back = kOverlap - 1 - i % kOverlap;
      const std::uint32_t y = last_y + up * rows.stride.value();
      const std::uint32_t x = last_x + back * columns.stride.value();
      const bool covers = y < rows.size && x < columns.size &&
                          last_row - up < rows.windows.value() &&
                          last_column - back < columns.windows.value();
      places[i] = covers ? y * kSmallWindow + x : kNoPlace;
      const std::uint32_t row = image * rows.windows.value() + last_row - up;
      const std::uint32_t at =
          (row * columns.windows.value() + last_column - back) * packs.value() + pack;
      if (covers) picked[i] = picks[at];
      if (covers) values[i] = source[at];
    }
    const Stored start = *init;
    Values result;
#pragma unroll
    for (int lane = 0; lane < kCount; ++lane) {
      Stored sum = start;
      bool has_stepped = false;
#pragma unroll
      for (int i = 0; i < kWindows; ++i) {
        if (std::bit_cast<Picks>(picked[i]).at[lane] != places[i]) continue;
        sum = Summing<Element>::step(sum, std::bit_cast<Values>(values[i]).at[lane]);
        has_stepped = true;
      }
      result.at[lane] = has_stepped ? Summing<Element>::finish(sum) : start;
    }
    out[own] = result;
  }
};

class MaxPoolGradientKernel final : public Kernel {
 public:
  MaxPoolGradientKernel(const Problem& problem, Axis rows, Axis columns, std::int64_t channels)
      : dtype_(problem.inputs[0].dtype()),
        rows_(rows),
        columns_(columns),
        channels_(channels),
        operand_size_(problem.inputs[0].elements()),
        source_size_(problem.inputs[1].elements()) {
    reserve(source_size_);
  }

  std::string_view name() const override { return "select_and_scatter/max_pool"; }

  void run(const Buffers& buffers) const override {
    const Grain grain = Grain() | channels_ * byte_width(dtype_) | buffers.input(0) |
                        buffers.input(1) | buffers.output(0);
    fast::with_element(dtype_, [&]<class Element>(std::type_identity<Element>) {
      if constexpr (kIsHot<Element>) {
        with_pack<Element>(grain.bytes() == kPackBytes,
                           [&](auto count) { run_passes<Element, count()>(buffers); });
      }
    });
  }

 private:
  template <class Element, int kCount>
  void run_passes(const Buffers& buffers) const {
    using Stored = typename Element::Stored;
    using Values = Pack<Stored, kCount>;
    using Picks = Pack<std::uint8_t, kCount>;
    const auto input = [&](int i) {
      return reinterpret_cast<const InWords<Values>*>(buffers.input(i));
    };
    const Images images{rows_, columns_, Divisor32(channels_ / kCount)};
    const auto windows = static_cast<std::uint32_t>(source_size_ / kCount);
    const auto elements = static_cast<std::uint32_t>(operand_size_ / kCount);
    const int size = most(most(rows_.size, columns_.size), 2);
    fast::with_constant<2, kSmallWindow>(size, [&](auto side) {
      launch_all(buffers.queue, divide_up(windows, kThreads),
                 PickMaxima<Element, kCount, side()>{images, windows, input(0),
                                                     buffers.scratch<Picks>(0)});
    });
    fast::with_constant<1, 2, kSmallWindow>(
        most(rows_.overlap(), columns_.overlap()), [&](auto side) {
          launch_all(buffers.queue, divide_up(elements, kThreads),
                     SumPicked<Element, kCount, side()>{
                         images, elements, buffers.scratch<InWords<Picks>>(0), input(1),
                         reinterpret_cast<const Stored*>(buffers.input(2)),
                         reinterpret_cast<Values*>(buffers.output(0))});
        });
  }

  DType dtype_;
  Axis rows_;
  Axis columns_;
  std::int64_t channels_;
  std::int64_t operand_size_;
  std::int64_t source_size_;
};

bool is_small(const fast::PoolAxis& axis) {
  return axis.size <= kSmallWindow && axis.low >= 0 && fits_32_bits(axis.low) &&
         fits_32_bits(axis.stride) &&
         fits_32_bits(axis.low + axis.extent + (axis.windows + kSmallWindow) * axis.stride);
}

}  // namespace

KernelPointer make_max_pool_gradient_kernel(const SelectAndScatter& op, const Problem& problem,
                                            std::vector<fast::PoolAxis> axes) {
  const DType dtype = problem.inputs[0].dtype();
  const bool is_hot = fast::with_element(
      dtype, []<class Element>(std::type_identity<Element>) { return kIsHot<Element>; });
  if (!is_hot || op.select != Direction::ge || op.combiner != Combiner::add ||
      !fits_32_bits(problem.inputs[0].elements()) || !fits_32_bits(problem.inputs[1].elements())) {
    return nullptr;
  }
  const auto take_last = [&] {
    if (axes.empty()) return fast::PoolAxis{};
    const fast::PoolAxis axis = axes.back();
    axes.pop_back();
    return axis;
  };
  const std::int64_t channels = axes.back().is_plain() ? take_last().extent : 1;
  const fast::PoolAxis columns = take_last();
  const fast::PoolAxis rows = take_last();
  if (!is_small(rows) || !is_small(columns) ||
      !std::ranges::all_of(axes, &fast::PoolAxis::is_plain))
    return nullptr;
  return std::make_unique<MaxPoolGradientKernel>(problem, Axis(rows), Axis(columns), channels);
}

}  // namespace optruth::cuda
