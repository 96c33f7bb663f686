// The output is rows, each made of one piece from every operand. Threads follow the output, and
// find their piece from a table in the launch's parameters.
#include "fastpath/common/range.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"

namespace optruth::cuda {
namespace {

// The pieces of one launch.
struct Pieces {
  std::byte* out;
  std::int64_t row_bytes;
  int count;
  bool is_even;  // All pieces are as wide as the first, so a division finds them.
  Divisor first_width;
};

template <class Starts, class Inputs>
struct PieceRoute : Pieces {
  Starts starts;  // Within a row, in bytes. After the last comes its end.
  Inputs inputs;

  __device__ int piece_at(std::int64_t byte) const {
    if (is_even) return static_cast<int>(first_width.quotient(byte));
    int piece = 0;
    for (int left = count; left > 1; left -= left / 2) {
      if (starts[piece + left / 2] <= byte) piece += left / 2;
    }
    return piece;
  }

  __device__ const std::byte* source(int piece, Units::Place place) const {
    const std::int64_t start = is_even ? piece * first_width.value() : starts[piece];
    const std::int64_t width = is_even ? first_width.value() : starts[piece + 1] - start;
    return inputs[piece] + place.item * width + (place.byte - start);
  }

  __device__ Transfer operator()(Units::Place place) const {
    return {out + place.item * row_bytes + place.byte, source(piece_at(place.byte), place)};
  }
};

using FewPieces = PieceRoute<std::array<std::int64_t, kFewEntries + 1>,
                             std::array<const std::byte*, kFewEntries>>;

// The hardware reads parameters one address at a time, and a warp may span many pieces. So each
// block first copies the table to shared memory, and then takes many turns.
template <class Unit>
struct MoveManyPieces {
  Units units;
  Pieces pieces;
  std::int64_t end;
  std::array<std::uint32_t, kManyEntries> starts;
  std::array<const std::byte*, kManyEntries> inputs;

  __device__ void operator()() const {
    static_assert(kManyEntries <= kThreads);
    __shared__ std::int64_t near_starts[kManyEntries + 1];
    __shared__ const std::byte* near_inputs[kManyEntries];
    if (const int i = threadIdx.x; i < pieces.count) {
      near_starts[i] = starts[i];
      near_inputs[i] = inputs[i];
      if (i == 0) near_starts[pieces.count] = end;
    }
    __syncthreads();
    using Route = PieceRoute<const std::int64_t*, const std::byte* const*>;
    MoveUnits<Unit, Route>{units, {pieces, near_starts, near_inputs}}();
  }
};

// Where the pieces allow only narrow units, a thread walks along them to fill a pack of the output.
template <class Unit>
struct AssemblePacks {
  static constexpr int kCount = kFullPack<Unit>;

  Units units;
  FewPieces route;

  __device__ void operator()(std::int64_t pack) const {
    const std::int64_t first = pack * kCount;
    const int count = least(units.count() - first, kCount);
    Units::Place place = units[first];
    int piece = route.piece_at(place.byte);
    const std::byte* from = route.source(piece, place);
    Pack<Unit, kCount> values{};
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      if (i == count) break;
      if (place.byte == route.starts[piece + 1]) {
        if (++piece == route.count) {
          piece = 0;
          place = {place.item + 1, 0};
        }
        from = route.source(piece, place);
      }
      values.at[i] = as<Unit>(from);
      from += sizeof(Unit);
      place.byte += sizeof(Unit);
    }
    store_pack(&as<Unit>(route.out) + first, values, count, true);
  }
};

class ConcatenateKernel final : public Kernel {
 public:
  ConcatenateKernel(const Concatenate& op, const Problem& problem) {
    for (std::int64_t axis = 0; axis < op.dimension; ++axis) rows_ *= problem.outputs[0].dim(axis);
    for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
      if (problem.inputs[i].elements() == 0) continue;
      inputs_.push_back(i);
      starts_.push_back(starts_.back() + problem.inputs[i].bytes() / rows_);
      is_even_ &= starts_.back() == starts_[1] * std::ssize(inputs_);
    }
  }

  std::string_view name() const override { return "concatenate"; }

  void run(const Buffers& buffers) const override {
    for (fast::Range some{0, 0}; some.end < std::ssize(inputs_);) {
      some = pieces_from(some.end);
      const Pieces pieces{buffers.output(0) + starts_[some.begin], starts_.back(),
                          static_cast<int>(some.size()), is_even_, Divisor(starts_[1])};
      Grain grain = Grain() | pieces.out | pieces.row_bytes;
      for (std::int64_t i = some.begin; i < some.end; ++i)
        grain = grain | buffers.input(inputs_[i]) | (starts_[i + 1] - starts_[some.begin]);
      const std::int64_t width = starts_[some.end] - starts_[some.begin];
      const Units units(rows_, width, grain.bytes());
      const bool are_few = std::ssize(inputs_) <= kFewEntries;
      if (are_few && (units.unit() < kPackBytes || width >= some.size() * kWarpBytes)) {
        copy_few(buffers, units, pieces);
      } else {
        copy_many(buffers, units, pieces, some);
      }
    }
  }

 private:
  // As many as one launch takes, whose starts fit 32 bits if they are many.
  fast::Range pieces_from(std::int64_t first) const {
    const std::int64_t all = std::ssize(inputs_);
    if (all <= kFewEntries) return {0, all};
    std::int64_t end = first + 1;
    while (end < least(all, first + kManyEntries) && starts_[end] - starts_[first] <= UINT32_MAX)
      ++end;
    return {first, end};
  }

  // These are all the pieces, so their rows follow one another in the output.
  void copy_few(const Buffers& buffers, const Units& units, const Pieces& pieces) const {
    FewPieces route{pieces, {}, {}};
    std::ranges::copy(starts_, route.starts.begin());
    for (int i = 0; i < pieces.count; ++i) route.inputs[i] = buffers.input(inputs_[i]);
    if (units.unit() == kPackBytes || (Grain() | route.out).bytes() < kPackBytes)
      return move_units(buffers.queue, units, route);
    with_word(units.unit(), [&]<class Unit>(std::type_identity<Unit>) {
      launch_each(buffers.queue, divide_up(units.count(), kFullPack<Unit>),
                  AssemblePacks<Unit>{units, route});
    });
  }

  void copy_many(const Buffers& buffers, const Units& units, const Pieces& pieces,
                 fast::Range some) const {
    with_unit(units.unit(), [&]<class Unit>(std::type_identity<Unit>) {
      MoveManyPieces<Unit> body{units, pieces, starts_[some.end] - starts_[some.begin], {}, {}};
      for (int i = 0; i < pieces.count; ++i) {
        body.starts[i] = starts_[some.begin + i] - starts_[some.begin];
        body.inputs[i] = buffers.input(inputs_[some.begin + i]);
      }
      const std::int64_t blocks = divide_up(units.count(), kThreads * kUnitsPerThread);
      launch(buffers.queue, least(blocks, 2 * kResidentBlocks * buffers.queue.multiprocessors),
             body);
    });
  }

  bool is_even_ = true;
  std::int64_t rows_ = 1;
  std::vector<std::size_t> inputs_;  // Those that are not empty.
  Dims starts_ = {0};
};

}  // namespace

KernelPointer make_kernel(const Concatenate& op, const Problem& problem) {
  return std::make_unique<ConcatenateKernel>(op, problem);
}

}  // namespace optruth::cuda
