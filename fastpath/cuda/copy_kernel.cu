// The kernel of every op that only moves elements along strides. Threads follow the output, so
// stores are dense. A transposition goes through tiles, so its loads are too.
#include <optional>

#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/readers.h"
#include "fastpath/cuda/transposition.h"
#include "fastpath/cuda/write_dense.h"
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

struct StridedSource {
  const std::byte* origin;
  std::int32_t width;
  Loops32<1> loops;
  Starts starts;

  template <class Unit>
  __device__ auto reader() const {
    return [this, start = origin + starts.offset()](std::uint32_t element) {
      return as<Unit>(start + std::int64_t{loops(element)[0]} * width);
    };
  }
};

bool fills_a_dense_block(const fast::Loops& loops) {
  std::int64_t stride = 1;
  return std::all_of(loops.rbegin(), loops.rend(), [&](const fast::Loop& loop) {
    return loop.strides[kTo] == std::exchange(stride, stride * loop.size);
  });
}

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
    if (route_.dynamic_side == kFrom && fills_a_dense_block(loops))
      dense_source_ = Loops32<1>::of(loops, {kFrom});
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
    if (tiling_ && grain.bytes() == width_) return transpose(buffers.queue, *tiling_, origin);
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
    const DenseUnits units{origin.to, bytes_ / width_, width_, grain.bytes()};
    if (dense_source_ && units.are_usable()) {
      return write_dense(buffers.queue, units,
                         StridedSource{origin.from, static_cast<std::int32_t>(width_),
                                       *dense_source_, route.starts});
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
  std::optional<Loops32<1>> dense_source_;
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
