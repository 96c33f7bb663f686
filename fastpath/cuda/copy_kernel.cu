// The kernel of every op that only moves elements along strides. Threads follow the output, so
// stores are dense. A transposition goes through tiles in shared memory, so its loads are too.
#include <optional>

#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/readers.h"
#include "spec/ops/constraints.h"

namespace optruth::cuda {
namespace {

using enum fast::Side;

// The offset that dynamic starts add, in bytes. They stay on the device.
struct Starts {
  struct Start {
    const std::byte* index;
    std::int64_t last;
    std::int64_t stride;
  };

  IndexReader reader;
  int count = 0;
  std::array<Start, kMaxRank> starts{};

  __device__ std::int64_t offset() const {
    std::int64_t sum = 0;
#pragma unroll 1
    for (int i = 0; i < count; ++i)
      sum += reader.clamped(starts[i].index, 0, starts[i].last) * starts[i].stride;
    return sum;
  }
};

struct StridedRoute {
  Transfer origin;
  fast::Side dynamic_side;
  Spread to;
  Spread from;
  Starts starts;

  __device__ Transfer operator()(Units::Place place) const {
    const std::int64_t moved = starts.offset();
    return {origin.to + to(place.byte) + (dynamic_side == kTo ? moved : 0),
            origin.from + from(place.byte) + (dynamic_side == kFrom ? moved : 0)};
  }
};

// Planes whose rows are dense in the output, and whose columns are dense in the input.
struct Tiling {
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t to_row;  // Strides, in bytes.
  std::int64_t from_column;
  std::int64_t tiles;
  Divisor tiles_across;
  Divisor tiles_down;
  Spread to_plane;
  Spread from_plane;
};

std::optional<Tiling> tiling_of(fast::Loops loops, std::int64_t width) {
  const fast::Loop columns = fast::pop_innermost(loops);
  const auto dense = std::ranges::find_if(loops, [](const fast::Loop& loop) {
    return loop.strides[kFrom] == 1 && loop.size >= kTile / 2;
  });
  if (dense == loops.end() || columns.size < kTile / 2 || columns.strides[kTo] != 1 ||
      columns.strides[kFrom] <= 1) {
    return std::nullopt;
  }
  const fast::Loop rows = *dense;
  loops.erase(dense);
  const std::int64_t across = divide_up(columns.size, kTile);
  const std::int64_t down = divide_up(rows.size, kTile);
  return Tiling{rows.size,
                columns.size,
                rows.strides[kTo] * width,
                columns.strides[kFrom] * width,
                fast::count_steps(loops) * across * down,
                Divisor(across),
                Divisor(down),
                Spread::of_steps(loops, kTo, width),
                Spread::of_steps(loops, kFrom, width)};
}

template <class Unit>
struct Transposition {
  Transfer origin;
  Tiling tiling;

  __device__ void operator()() const {
    // The spare column spreads a column of the tile over the banks.
    __shared__ Unit tile[kTile][kTile + 1];
    constexpr std::int64_t kWidth = sizeof(Unit);
    const int lane = threadIdx.x % kTile;
    for (std::int64_t number = blockIdx.x; number < tiling.tiles; number += gridDim.x) {
      std::int64_t plane = number;
      const std::int64_t column = tiling.tiles_across.take(plane) * kTile;
      const std::int64_t row = tiling.tiles_down.take(plane) * kTile;
      const std::byte* const from = origin.from + tiling.from_plane(plane);
      std::byte* const to = origin.to + tiling.to_plane(plane);
      for (int i = threadIdx.x / kTile; i < kTile; i += kThreads / kTile) {
        if (column + i < tiling.columns && row + lane < tiling.rows)
          tile[i][lane] =
              as<Unit>(from + (column + i) * tiling.from_column + (row + lane) * kWidth);
      }
      __syncthreads();
      for (int i = threadIdx.x / kTile; i < kTile; i += kThreads / kTile) {
        if (row + i < tiling.rows && column + lane < tiling.columns)
          as<Unit>(to + (row + i) * tiling.to_row + (column + lane) * kWidth) = tile[lane][i];
      }
      __syncthreads();
    }
  }
};

class Copy {
 public:
  Copy(fast::Move move, const Problem& problem)
      : move_(std::move(move)),
        width_(byte_width(problem.outputs[0].dtype())),
        bytes_(count_elements(move_.extents) * width_) {
    const fast::Loops loops = fast::coalesced(fast::loops_of(move_));
    route_.dynamic_side = move_.to.last_starts.empty() ? kFrom : kTo;
    route_.to = Spread::of_bytes(loops, kTo, width_);
    route_.from = Spread::of_bytes(loops, kFrom, width_);
    if (!dynamic().last_starts.empty()) {
      route_.starts.reader = IndexReader(problem.inputs[dynamic().first_start].dtype());
      return;
    }
    is_dense_ = loops.size() == 1 && loops[0].strides == fast::Offsets{1, 1};
    tiling_ = tiling_of(loops, width_);
  }

  void run(const Buffers& buffers) const {
    if (buffers.input(move_.input) == buffers.output(0)) return;
    const Transfer origin{buffers.output(0) + move_.to.offset * width_,
                          buffers.input(move_.input) + move_.from.offset * width_};
    if (is_dense_) return buffers.queue.copy(origin.to, origin.from, bytes_);
    Grain grain = route_.to.grain() | route_.from.grain() | origin.to | origin.from;
    if (tiling_ && grain.bytes() == width_) {
      return with_unit(width_, [&]<class Unit>(std::type_identity<Unit>) {
        launch(buffers.queue, tiling_->tiles, Transposition<Unit>{origin, *tiling_});
      });
    }
    StridedRoute route = route_;
    route.origin = origin;
    const fast::Placement& placed = dynamic();
    for (std::size_t axis = 0; axis < placed.last_starts.size(); ++axis) {
      if (placed.last_starts[axis] == 0) continue;
      const std::int64_t stride = placed.strides[axis] * width_;
      route.starts.starts[route.starts.count++] = {buffers.input(placed.first_start + axis),
                                                   placed.last_starts[axis], stride};
      grain |= stride;
    }
    move_units(buffers.queue, Units(1, bytes_, grain.bytes()), route);
  }

 private:
  const fast::Placement& dynamic() const {
    return route_.dynamic_side == kTo ? move_.to : move_.from;
  }

  fast::Move move_;
  std::int64_t width_;
  std::int64_t bytes_;
  StridedRoute route_{};
  bool is_dense_ = false;
  std::optional<Tiling> tiling_;
};

class CopyKernel final : public Kernel {
 public:
  CopyKernel(fast::Moves moves, const Problem& problem) : name_(moves.name) {
    copies_.reserve(moves.list.size());
    for (fast::Move& move : moves.list) {
      if (!contains(move.extents, 0)) copies_.emplace_back(std::move(move), problem);
    }
  }

  std::string_view name() const override { return name_; }

  void run(const Buffers& buffers) const override {
    for (const Copy& copy : copies_) copy.run(buffers);
  }

 private:
  std::string_view name_;
  std::vector<Copy> copies_;
};

}  // namespace

KernelPointer make_copy_kernel(fast::Moves moves, const Problem& problem) {
  return std::make_unique<CopyKernel>(std::move(moves), problem);
}

}  // namespace optruth::cuda
