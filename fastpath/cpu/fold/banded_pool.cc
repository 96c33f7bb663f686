// A band of a plane's rows is copied to the stack with its padding, and with its columns sorted by
// their remainder over the stride. Each tap of a row of windows is then one dense run, so the row
// is folded in vector lanes, edges and all.
#include "fastpath/cpu/fold/banded_pool.h"

#include "fastpath/common/combiners.h"
#include "fastpath/common/pool_axes.h"
#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

using fast::PoolAxis;

constexpr std::int64_t kBandBytes = kTileBytes;
constexpr std::int64_t kMostBandWindows = 64;

// The padded rows that so many rows of windows cover.
std::int64_t covered(const PoolAxis& axis, std::int64_t windows) {
  return (windows - 1) * axis.stride + axis.size;
}

// The length of a staged row, for one remainder.
std::int64_t staged_pitch(const PoolAxis& columns) {
  return columns.windows + (columns.size - 1) / columns.stride;
}

std::int64_t most_staged_rows(const PoolAxis& columns, DType dtype) {
  return kBandBytes / byte_width(dtype) / columns.stride / staged_pitch(columns);
}

class BandedPool final : public Kernel {
 public:
  BandedPool(Folder fold, const PoolAxis& rows, const PoolAxis& columns, bool pads_with_init,
             const Shape& result)
      : fold_(std::move(fold)),
        rows_(rows),
        columns_(columns),
        bytes_(byte_width(result.dtype())),
        planes_(result.elements() / rows.windows / columns.windows),
        band_(std::min({(most_staged_rows(columns, result.dtype()) - rows.size) / rows.stride + 1,
                        rows.windows, kMostBandWindows})) {
    for (std::int64_t row = 0; row < rows.size; ++row) {
      for (std::int64_t column = 0; column < columns.size; ++column)
        taps_.push_back(column % columns.stride * part_ + row * pitch_ + column / columns.stride);
    }
    if (!pads_with_init) write_neutral_of_sum(neutral_.emplace().data(), result.dtype());
  }

  std::string_view name() const override { return "reduce_window/bands"; }

  void run(const Buffers& buffers) const override {
    const std::int64_t bands = (rows_.windows + band_ - 1) / band_;
    const std::int64_t work =
        planes_ * rows_.windows * columns_.windows * (std::ssize(taps_) + 4) * bytes_;
    const std::byte* const padding = neutral_ ? neutral_->data() : buffers.input(1);
    parallel_ranges(planes_ * bands, work, buffers.threads, [&](Range own) {
      alignas(kCacheLine) std::array<std::byte, kBandBytes> stage;
      alignas(kCacheLine) std::array<std::byte, kBandBytes> inits;
      repeat_rows({stage.data(), 0, padding, 0, bytes_, 1}, columns_.stride * part_);
      repeat_rows({inits.data(), 0, buffers.input(1), 0, bytes_, 1}, columns_.windows);
      for (std::int64_t i = own.begin; i < own.end; ++i) {
        const Range windows = items_of({i % bands, i % bands + 1}, band_, rows_.windows);
        const std::int64_t plane = i / bands;
        // With one band a plane, the rows of padding stay as they are.
        if (bands > 1) pad_rows(stage.data(), windows, padding);
        copy_band(stage.data(), buffers.input(0) + plane * rows_.extent * columns_.extent * bytes_,
                  windows);
        fold_band(
            buffers.output(0) + (plane * rows_.windows + windows.begin) * columns_.windows * bytes_,
            stage.data(), windows.size(), inits.data());
      }
    });
  }

 private:
  // They may start before the plane, and end after it.
  Range rows_under(Range windows) const {
    const std::int64_t first = windows.begin * rows_.stride - rows_.low;
    return {first, first + covered(rows_, windows.size())};
  }

  void pad_rows(std::byte* stage, Range windows, const std::byte* padding) const {
    const Range all = rows_under(windows);
    for (const Range rows : {Range{all.begin, 0}, Range{rows_.extent, all.end}}) {
      if (rows.empty()) continue;
      repeat_rows({stage + (rows.begin - all.begin) * pitch_ * bytes_, part_ * bytes_, padding, 0,
                   bytes_, columns_.stride},
                  rows.size() * pitch_);
    }
  }

  void copy_band(std::byte* stage, const std::byte* plane, Range windows) const {
    const Range all = rows_under(windows);
    const Range rows = all.within({0, rows_.extent});
    const std::int64_t stride = columns_.stride;
    for (std::int64_t first = 0; first < std::min(stride, columns_.extent); ++first) {
      const std::int64_t place = (first + columns_.low) / stride;
      const std::int64_t count =
          std::min((columns_.extent - first + stride - 1) / stride, pitch_ - place);
      if (count <= 0) continue;
      copy_({stage + ((first + columns_.low) % stride * part_ + (rows.begin - all.begin) * pitch_ +
                      place) *
                         bytes_,
             plane + (rows.begin * columns_.extent + first) * bytes_,
             {rows.size(), {pitch_ * bytes_, columns_.extent * bytes_}},
             {count, {bytes_, stride * bytes_}}});
    }
  }

  void fold_band(std::byte* result, const std::byte* stage, std::int64_t count,
                 const std::byte* inits) const {
    std::array<Fold, kMostBandWindows> list;
    for (std::int64_t i = 0; i < count; ++i) {
      list[i] = {i * columns_.windows, i * rows_.stride * pitch_, 0,
                 static_cast<std::int32_t>(taps_.size())};
    }
    fold_({.sums = result,
           .terms = stage,
           .list = std::span(list).first(count),
           .taps = taps_.data(),
           .width = columns_.windows,
           .starts = inits,
           .shares_start = true});
  }

  Folder fold_;
  PoolAxis rows_;
  PoolAxis columns_;
  std::int64_t bytes_;
  std::int64_t planes_;
  std::int64_t band_;  // In rows of windows.
  // In elements. The stage has a part for each remainder.
  std::int64_t pitch_ = staged_pitch(columns_);
  std::int64_t part_ = pitch_ * covered(rows_, band_);
  std::vector<std::int64_t> taps_;
  BlockCopier copy_{bytes_};
  alignas(sizeof(double)) std::optional<std::array<std::byte, sizeof(double)>> neutral_;
};

// Each window holds an element, and no element lies between two windows.
bool is_compact(const PoolAxis& axis) {
  return axis.size <= kBandBytes && axis.stride <= std::min(axis.size, BlockLoops::kMostWays) &&
         axis.low >= 0 && axis.low < axis.size && !axis.inside(axis.windows - 1).empty();
}

// The taps of a row of windows are dense runs already.
bool reads_in_place(const PoolAxis& columns) {
  return columns.stride == 1 && columns.low == 0 &&
         covered(columns, columns.windows) <= columns.extent;
}

}  // namespace

KernelPointer make_banded_pool(const ReduceWindow& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  const std::int64_t rank = operand.rank();
  const auto is_one = [](std::int64_t dilation) { return dilation == 1; };
  if (problem.outputs.size() > 1 || rank < 2 || !problem.is_dense(0) || operand.elements() == 0 ||
      !std::ranges::all_of(op.base_dilations, is_one) ||
      !std::ranges::all_of(op.window_dilations, is_one))
    return nullptr;
  const auto axis = [&](std::int64_t i) {
    return PoolAxis{operand.dim(i), problem.outputs[0].dim(i), op.window_dimensions[i],
                    op.window_strides[i], std::get<PaddingPairs>(op.padding)[i][0]};
  };
  for (std::int64_t i = 0; i < rank - 2; ++i) {
    if (!axis(i).is_plain()) return nullptr;
  }
  const PoolAxis rows = axis(rank - 2);
  const PoolAxis columns = axis(rank - 1);
  Folder fold({operand.dtype(), operand.dtype(), op.combiner});
  if (!fold.uses_registers() || !is_compact(rows) || !is_compact(columns) || rows.windows < 2 ||
      columns.windows < 2 || reads_in_place(columns) ||
      most_staged_rows(columns, operand.dtype()) < covered(rows, 2))
    return nullptr;
  // An extremum may meet its init any number of times, and -0 changes no sum.
  const bool pads_with_init =
      fast::is_extremum(op.combiner) || problem.options.semantics == Semantics::stablehlo;
  return std::make_unique<BandedPool>(std::move(fold), rows, columns, pads_with_init,
                                      problem.outputs[0]);
}

}  // namespace optruth::cpu
