// Each warp votes on 32 elements of the mask. A scan of the votes' counts tells every nonzero
// element its place in the result.
#include "fastpath/common/views.h"
#include "fastpath/cuda/cub_calls.h"
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/readers.h"
#include "fastpath/cuda/spread.h"

namespace optruth::cuda {
namespace {

constexpr int kWarp = 32;

struct Votes {
  std::uint32_t* bits;
  std::int64_t* counts;  // After the scan, of all votes up to each.
};

// Whole blocks run it, past the end of the mask too.
struct Vote {
  MaskReader mask;
  std::int64_t elements;
  Votes votes;

  __device__ void operator()(std::int64_t i) const {
    const std::uint32_t bits = __ballot_sync(~0U, i < elements && mask(i));
    if (i % kWarp != 0 || i >= elements) return;
    votes.bits[i / kWarp] = bits;
    votes.counts[i / kWarp] = __popc(bits);
  }
};

struct WriteCoordinates {
  Votes votes;
  std::int64_t* out;
  int rank;
  std::array<Divisor, kMaxRank> extents;

  __device__ void operator()(std::int64_t i) const {
    const std::uint32_t from_here = votes.bits[i / kWarp] >> i % kWarp;
    if ((from_here & 1) == 0) return;
    std::int64_t* const row = out + (votes.counts[i / kWarp] - __popc(from_here)) * rank;
    for (int axis = rank; axis-- > 0;) row[axis] = extents[axis].take(i);
  }
};

struct CountNonzero {
  MaskReader mask;
  std::int64_t elements;
  unsigned long long* total;

  __device__ void operator()() const {
    unsigned long long count = 0;
    for_own(elements, [&](std::int64_t i) { count += mask(i) ? 1 : 0; });
    if (count > 0) atomicAdd(total, count);
  }
};

class WhereKernel final : public Kernel {
 public:
  WhereKernel(Shape mask, std::int64_t count)
      : mask_(std::move(mask)), count_(count), warps_(divide_up(mask_.elements(), kWarp)) {
    if (warps_ > 0) scan_bytes_ = scan_space_bytes(warps_);
    bits_ = reserve(warps_ * sizeof(std::uint32_t));
    counts_ = reserve(warps_ * sizeof(std::int64_t));
    scan_space_ = reserve(scan_bytes_);
  }

  std::string_view name() const override { return "where"; }
  bool synchronizes() const override { return true; }

  void run(const Buffers& buffers) const override {
    if (warps_ == 0) return fast::require_where_count(0, count_);
    const Votes votes{buffers.scratch<std::uint32_t>(bits_),
                      buffers.scratch<std::int64_t>(counts_)};
    launch_each(buffers.queue, divide_up(mask_.elements(), kThreads) * kThreads,
                Vote{{mask_.dtype(), buffers.input(0)}, mask_.elements(), votes});
    scan_in_place(votes.counts, warps_, {buffers.scratch<std::byte>(scan_space_), scan_bytes_},
                  buffers.queue.stream);
    std::int64_t found = 0;
    buffers.queue.read_back(&found, votes.counts + warps_ - 1, sizeof(found));
    fast::require_where_count(found, count_);

    WriteCoordinates write{votes,
                           reinterpret_cast<std::int64_t*>(buffers.output(0)),
                           static_cast<int>(mask_.rank()),
                           {}};
    for (int axis = 0; axis < write.rank; ++axis) write.extents[axis] = Divisor(mask_.dim(axis));
    launch_each(buffers.queue, mask_.elements(), write);
  }

 private:
  Shape mask_;
  std::int64_t count_;
  std::int64_t warps_;
  std::size_t scan_bytes_ = 0;
  std::size_t bits_;
  std::size_t counts_;
  std::size_t scan_space_;
};

}  // namespace

KernelPointer make_kernel(const nd4j::Where& op, const Problem& problem) {
  if (problem.inputs.size() > 1) return make_lowered_kernel(op, problem);
  return std::make_unique<WhereKernel>(problem.inputs[0], op.count);
}

std::int64_t count_nonzero(const InputView& mask, Stream stream) {
  const std::int64_t elements = checked_shape(mask).elements();
  const Queue queue(stream);
  std::int64_t count = 0;
  PoolMemory memory(sizeof(count), stream);
  auto* const total = reinterpret_cast<unsigned long long*>(memory.bytes().data());
  queue.fill(total, 0, sizeof(count));
  launch(queue, least(divide_up(elements, kThreads), 2 * kResidentBlocks * queue.multiprocessors),
         CountNonzero{{mask.dtype, mask.data}, elements, total});
  queue.read_back(&count, total, sizeof(count));
  memory.release();
  return count;
}

}  // namespace optruth::cuda
