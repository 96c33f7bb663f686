#include "fastpath/cuda/cub_calls.h"

// CUB takes the thread's last error for its own, and clears it, though it may be one that the
// caller has yet to look at. So this copy of CUB only ever peeks, and is not told of an older
// error. A namespace of its own keeps it apart from any copy that the caller links.
namespace {

thread_local cudaError_t callers_error = cudaSuccess;

void note_callers_error() { callers_error = cudaPeekAtLastError(); }

__host__ __device__ cudaError_t error_of_cub() {
#ifdef __CUDA_ARCH__
  return cudaSuccess;
#else
  const cudaError_t error = cudaPeekAtLastError();
  return error == callers_error ? cudaSuccess : error;
#endif
}

}  // namespace

#define THRUST_CUB_WRAPPED_NAMESPACE optruth_cccl
#define cudaGetLastError error_of_cub
#define cudaPeekAtLastError error_of_cub
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#undef cudaGetLastError
#undef cudaPeekAtLastError

namespace optruth::cuda {
namespace {

namespace cub = CUB_NS_QUALIFIER;

struct Sorting {
  Keyed list;
  Keyed spare;
  int count;
  void* space = nullptr;  // Without it, run() only sets `bytes` to what it needs.
  std::size_t bytes = 0;
  Stream stream = nullptr;

  Keyed run() { return list.key_bits > 32 ? run_on<std::uint64_t>() : run_on<std::uint32_t>(); }

  template <class Key>
  Keyed run_on() {
    cub::DoubleBuffer<Key> keys(static_cast<Key*>(list.keys), static_cast<Key*>(spare.keys));
    cub::DoubleBuffer<std::uint32_t> positions(list.positions, spare.positions);
    note_callers_error();
    check(cub::DeviceRadixSort::SortPairs(space, bytes, keys, positions, count, 0, list.key_bits,
                                          stream),
          "sort");
    return {keys.Current(), positions.Current(), list.key_bits};
  }
};

std::size_t scan(void* space, std::size_t bytes, std::int64_t* values, std::int64_t count,
                 Stream stream) {
  note_callers_error();
  check(cub::DeviceScan::InclusiveSum(space, bytes, values, values, count, stream), "scan");
  return bytes;
}

}  // namespace

std::size_t sort_space_bytes(int count, int key_bits) {
  Sorting query{{nullptr, nullptr, key_bits}, {}, count};
  query.run();
  return query.bytes;
}

Keyed sort_by_key(Keyed list, Keyed spare, int count, std::span<std::byte> space, Stream stream) {
  return Sorting{list, spare, count, space.data(), space.size(), stream}.run();
}

std::size_t scan_space_bytes(std::int64_t count) {
  return scan(nullptr, 0, nullptr, count, nullptr);
}

void scan_in_place(std::int64_t* values, std::int64_t count, std::span<std::byte> space,
                   Stream stream) {
  scan(space.data(), space.size(), values, count, stream);
}

}  // namespace optruth::cuda
