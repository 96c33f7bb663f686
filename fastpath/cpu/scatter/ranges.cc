// A thread owns a range of the output. It reads all the indices, in blocks, and applies the windows
// that are its own: rows whole, and any other window as runs that are cropped to the range.
// With `accumulate_in` it does that for one widened tile of its range after another. The
// tiles hold as many elements as the updates do, so that reading those for each takes linear time.
#include <algorithm>
#include <array>

#include "fastpath/cpu/scatter/layout.h"
#include "fastpath/cpu/scatter/rows.h"
#include "fastpath/cpu/scatter/run_queue.h"
#include "fastpath/cpu/scatter/wide_tile.h"

namespace optruth::cpu {
namespace {

class RangeKernel final : public Kernel {
 public:
  RangeKernel(const Scatter& op, const Problem& problem, ScatterLayout layout)
      : layout_(std::move(layout)),
        operand_size_(problem.outputs[0].elements()),
        update_size_(problem.inputs.back().elements()) {
    for (const Shape& output : problem.outputs) {
      kernels_.push_back(combine_kernel(output.dtype(), op.combiner));
      auto& wide = wide_.emplace_back();
      if (const std::optional<DType> accumulator =
              wider_accumulator(op.accumulate_in, output.dtype()))
        wide.emplace(output.dtype(), *accumulator, op.combiner);
    }
  }

  std::string_view name() const override {
    constexpr std::array<std::string_view, 3> kKinds = {"scatter/rows", "scatter/windows",
                                                        "scatter/partial"};
    return kKinds[static_cast<std::size_t>(layout_.kind)];
  }

  std::size_t workspace_bytes() const override {
    std::int64_t most = 0;
    for (const std::optional<WideArithmetic>& wide : wide_) {
      if (wide)
        most = std::max(most,
                        WideTile::bytes_for(*wide, wide_elements_) + 2 * kCacheLine * kMostParts);
    }
    return most;
  }

  void run(const Buffers& buffers) const override {
    const std::size_t count = kernels_.size();
    for (std::size_t i = 0; i < count; ++i) {
      const DType dtype = buffers.outputs[i].dtype;
      const std::int64_t bytes = operand_size_ * byte_width(dtype);
      run_owned_ranges({kernels_[i], wide_[i], buffers.input(count), buffers.workspace,
                        Runs{.dtype = dtype,
                             .out = buffers.output(i),
                             .updates = buffers.input(count + 1 + i),
                             .width = layout_.width,
                             .prefetch = prefetch_for(bytes)}},
                       buffers.threads);
    }
  }

 private:
  using Kind = ScatterLayout::Kind;

  // The work on one operand.
  struct Job {
    CombineRuns kernel;
    const std::optional<WideArithmetic>& wide;
    const std::byte* indices;
    std::byte* workspace;
    Runs runs;
  };

  // Every thread reads all the indices, so the less work a window is, the fewer threads pay.
  int count_threads(const Job& job, int threads) const {
    const std::int64_t window_bytes = update_size_ / geometry_.count * byte_width(job.runs.dtype);
    if (operand_size_ * byte_width(job.runs.dtype) <= kCachedBytes && window_bytes < kCacheLine)
      return 1;
    const int parts =
        count_parts(2 * geometry_.count * std::max(window_bytes, kCacheLine), threads);
    return static_cast<int>(std::min<std::int64_t>(parts, kMostNarrowOwners + window_bytes / 16));
  }

  using Bounds = std::array<std::int64_t, kMostParts + 1>;

  // Ranges that a sample of the windows falls into evenly, so that skewed indices are shared too.
  void balance(const Job& job, int parts, Bounds& bounds) const {
    std::array<std::int64_t, 2 * kMostParts> sample;
    const int wanted = std::min(128 * parts, static_cast<int>(sample.size()));
    std::int64_t taken = 0;
    for (int i = 0; i < wanted; ++i) {
      const std::int64_t position = piece(geometry_.count, i, wanted).begin % geometry_.count;
      std::int64_t unused = 0;
      if (locate_inside(geometry_, job.indices, {position, position + 1}, {0, operand_size_},
                        {&sample[taken], &unused}) == 0) {
        continue;
      }
      // 37 is coprime to `wanted`'s factor of 128, so the samples spread over a window too.
      if (layout_.kind != Kind::rows)
        sample[taken] += piece(layout_.span, i * 37 % wanted, wanted).begin;
      ++taken;
    }
    std::sort(sample.begin(), sample.begin() + taken);
    for (int part = 1; part < parts; ++part) {
      bounds[part] =
          taken > 0 ? sample[taken * part / parts] : piece(operand_size_, part, parts).begin;
    }
  }

  void run_owned_ranges(const Job& job, int threads) const {
    const int parts = count_threads(job, threads);
    Bounds bounds;
    bounds[0] = 0;
    bounds[parts] = operand_size_;
    if (parts > 1) balance(job, parts, bounds);
    parallel_parts(parts, [&](int part) {
      const Range owned{bounds[part], bounds[part + 1]};
      if (owned.empty()) return;
      if (job.wide) return apply_in_tiles(job, *job.wide, owned, part, parts);
      if (layout_.kind == Kind::rows) return apply_rows(job, owned);
      queue(job, owned, RunQueue(job.kernel, job.runs, owned));
    });
  }

  void apply_in_tiles(const Job& job, const WideArithmetic& arithmetic, Range owned, int part,
                      int parts) const {
    const std::int64_t elements = wide_elements_ / parts + 1;
    std::byte* const room = job.workspace + part * WideTile::bytes_for(arithmetic, elements);
    for_each_block(owned, elements, [&](Range range) {
      WideTile tile(arithmetic, job.runs.out, range, room);
      queue(job, range,
            RunQueue([&tile](const Runs& runs) { tile.combine(runs); }, job.runs, range));
      tile.close();
    });
  }

  void queue(const Job& job, Range owned, RunQueue&& runs) const {
    if (layout_.kind == Kind::partial) return queue_partial_windows(job, runs);
    queue_windows(job, owned, runs);
  }

  template <class Visit>
  void for_each_located(const Job& job, Range wanted, const Visit& visit) const {
    std::array<std::int64_t, kBlock> targets;
    std::array<std::int64_t, kBlock> sources;
    const Starts starts{targets.data(), sources.data()};
    for_each_block({0, geometry_.count}, kBlock, [&](Range block) {
      visit(starts, layout_.slots ? layout_.slots->locate_inside(job.indices, block, wanted, starts)
                                  : locate_inside(geometry_, job.indices, block, wanted, starts));
    });
  }

  void apply_rows(const Job& job, Range owned) const {
    Runs runs = job.runs;
    for_each_located(job, owned, [&](Starts starts, std::int64_t kept) {
      runs.targets = starts.operand;
      runs.sources = starts.windows;
      runs.count = kept;
      job.kernel(runs);
    });
  }

  void queue_windows(const Job& job, Range owned, RunQueue& queue) const {
    const Range touching{std::max<std::int64_t>(owned.begin - layout_.span + 1, 0), owned.end};
    for_each_located(job, touching, [&](Starts starts, std::int64_t kept) {
      for (std::int64_t i = 0; i < kept; ++i) {
        queue.push(starts.operand[i], starts.windows[i], layout_.run_loops, layout_.width);
      }
    });
  }

  void queue_partial_windows(const Job& job, RunQueue& queue) const {
    std::array<fast::Loop, kMaxRank> storage;
    const std::span window(storage.data(), geometry_.window.size());
    std::ranges::copy(geometry_.window, window.begin());
    const bool has_runs = is_contiguous(window.back());
    fast::Walk lines(geometry_.lines);
    do {
      fast::Walk line({&geometry_.line, 1});
      do {
        fast::Offsets start{};
        for (const Stream s : {kOperand, kWindows, kIndices}) start[s] = lines[s] + line[s];
        if (!crop(job.indices, start, window)) continue;
        queue.push(start[kOperand], start[kWindows],
                   window.first(window.size() - (has_runs ? 1 : 0)),
                   has_runs ? window.back().size : 1);
      } while (line.next());
    } while (lines.next());
  }

  // Narrows `window` and moves `start` to the part inside the operand; false if there is none.
  bool crop(const std::byte* indices, fast::Offsets& start, std::span<fast::Loop> window) const {
    for (const IndexedWindows::Component& component : geometry_.components) {
      const std::int64_t size = geometry_.window[component.axis].size;
      const std::int64_t index =
          read_index(geometry_.index_type, indices, start[kIndices] + component.offset);
      const Range inside = Range{index, index + size}.within({0, component.last_start + size});
      if (inside.empty()) return false;
      window[component.axis].size = inside.size();
      start[kOperand] += inside.begin * component.stride;
      start[kWindows] += (inside.begin - index) * window[component.axis].strides[kWindows];
    }
    return true;
  }

  ScatterLayout layout_;
  const IndexedWindows& geometry_ = layout_.geometry;
  std::int64_t operand_size_;
  std::int64_t update_size_;
  std::int64_t wide_elements_ = std::min(operand_size_, std::max(update_size_, kTileBytes));
  // One of each for each operand.
  std::vector<CombineRuns> kernels_;
  std::vector<std::optional<WideArithmetic>> wide_;
};

}  // namespace

KernelPointer make_range_scatter(const Scatter& op, const Problem& problem, ScatterLayout layout) {
  return std::make_unique<RangeKernel>(op, problem, std::move(layout));
}

}  // namespace optruth::cpu
