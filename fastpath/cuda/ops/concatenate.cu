// The output is rows, each made of one piece from every operand. Threads follow the output, and
// find their piece from a table in the launch's parameters.
#include "fastpath/common/range.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/write_dense.h"

namespace optruth::cuda {
namespace {

// With so few pieces a thread compares its column with the start of each, and takes no branch.
template <int kPieces>
struct ComparedPieces {
  struct Piece {
    std::uint32_t start = UINT32_MAX;  // In elements, as is its length.
    std::uint32_t length = 0;
    const std::byte* input = nullptr;
  };

  Divisor32 row_length;
  std::uint32_t width;
  std::array<Piece, kPieces> pieces;

  template <class Unit>
  __device__ auto reader() const {
    return [this](std::uint32_t row) {
      const std::uint32_t column = row_length.take(row);
      Piece own = pieces[0];
#pragma unroll
      for (int i = 1; i < kPieces; ++i) {
        if (column >= pieces[i].start) own = pieces[i];
      }
      return as<Unit>(own.input + std::uint64_t{row * own.length + column - own.start} * width);
    };
  }
};

// The pieces of one launch.
struct Pieces {
  std::byte* out;
  std::int64_t row_bytes;
  int count;
  bool is_even;  // All pieces are as wide as the first, so a division finds them.
  Divisor first_width;
};

struct PieceRoute : Pieces {
  const std::int64_t* starts;  // Within a row, in bytes. After the last comes its end.
  const std::byte* const* inputs;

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
    MoveUnits<Unit, PieceRoute>{units, {pieces, near_starts, near_inputs}}();
  }
};

class ConcatenateKernel final : public Kernel {
 public:
  ConcatenateKernel(const Concatenate& op, const Problem& problem)
      : elements_(problem.outputs[0].elements()), width_(byte_width(problem.outputs[0].dtype())) {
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
    if (std::ssize(inputs_) <= kComparedPieces && fits_32_bits(elements_)) {
      const DenseUnits units{buffers.output(0), elements_, width_,
                             grain_of(buffers, {0, std::ssize(inputs_)}).bytes()};
      if (units.are_usable()) {
        if (inputs_.size() <= 2) return copy_few<2>(buffers, units);
        if (inputs_.size() <= 4) return copy_few<4>(buffers, units);
        return copy_few<kComparedPieces>(buffers, units);
      }
    }
    for (fast::Range some{0, 0}; some.end < std::ssize(inputs_);) {
      some = pieces_from(some.end);
      copy_many(buffers, some);
    }
  }

 private:
  Grain grain_of(const Buffers& buffers, fast::Range some) const {
    Grain grain = Grain() | (buffers.output(0) + starts_[some.begin]) | starts_.back();
    for (std::int64_t i = some.begin; i < some.end; ++i)
      grain = grain | buffers.input(inputs_[i]) | (starts_[i + 1] - starts_[some.begin]);
    return grain;
  }

  // As many as one launch takes. Their starts fit 32 bits.
  fast::Range pieces_from(std::int64_t first) const {
    const std::int64_t last = least(std::ssize(inputs_), first + kManyEntries);
    std::int64_t end = first + 1;
    while (end < last && starts_[end] - starts_[first] <= UINT32_MAX) ++end;
    return {first, end};
  }

  template <int kPieces>
  void copy_few(const Buffers& buffers, const DenseUnits& units) const {
    const auto start_of = [&](std::size_t i) {
      return static_cast<std::uint32_t>(starts_[i] / width_);
    };
    ComparedPieces<kPieces> source{
        Divisor32(start_of(inputs_.size())), static_cast<std::uint32_t>(width_), {}};
    for (std::size_t i = 0; i < inputs_.size(); ++i)
      source.pieces[i] = {start_of(i), start_of(i + 1) - start_of(i), buffers.input(inputs_[i])};
    write_dense(buffers.queue, units, source);
  }

  void copy_many(const Buffers& buffers, fast::Range some) const {
    const Pieces pieces{buffers.output(0) + starts_[some.begin], starts_.back(),
                        static_cast<int>(some.size()), is_even_, Divisor(starts_[1])};
    const Units units(rows_, starts_[some.end] - starts_[some.begin],
                      grain_of(buffers, some).bytes());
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

  std::int64_t elements_;
  std::int64_t width_;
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
