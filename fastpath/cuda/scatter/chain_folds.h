// Folding chains: runs of slices with one target, in canonical order. Each element of a target
// belongs to one thread, which makes all of its steps. Only the loads are shared and run ahead.
#pragma once

#include <bit>
#include <cstring>

#include "fastpath/cuda/cub_calls.h"
#include "fastpath/cuda/scatter/strategy.h"

namespace optruth::cuda {

// The position of a slice that is out of range, where those have no key of their own.
inline constexpr std::uint32_t kSkippedSlice = ~std::uint32_t{0};

struct LongChain {
  int begin;
  int end;
};

// One batch of one operand.
struct Chains {
  Keyed list;
  int count;
  std::int64_t first;    // The slice at position 0.
  std::int64_t skipped;  // The key of the slices that are out of range.
  LongChain* long_chains;
  unsigned* long_count;
  unsigned long_capacity;  // Only a broken promise can pass it. With 0, no chain counts as long.
  Spread target_of_key;
  Operand operand;

  __device__ const std::byte* source(std::uint32_t position) const {
    return operand.updates + operand.bytes.start(first + position);
  }

  __device__ void note_long_chain(int begin, std::int64_t key) const {
    int inside = begin + kLongChain;
    int outside = count;
    while (outside - inside > 1) {
      const int middle = (inside + outside) / 2;
      (list.key(middle) == key ? inside : outside) = middle;
    }
    const unsigned slot = atomicAdd(long_count, 1U);
    if (slot < long_capacity) long_chains[slot] = {begin, outside};
  }
};

// The threads at the head of a chain fold it, a pack each, or note it if it is long.
template <class Fold, int kCount>
struct FoldShortChains {
  using Values = Pack<typename Fold::Stored, kCount>;
  static constexpr int kAhead = 4;

  Fold fold;
  Units units;
  Chains chains;

  __device__ void operator()(std::int64_t number) const {
    const auto [head, byte] = units[number];
    const std::int64_t key = chains.list.key(head);
    const auto belongs = [&](std::int64_t i) {
      return i < chains.count && chains.list.key(i) == key;
    };
    if (key == chains.skipped || (head > 0 && belongs(head - 1))) return;
    if (chains.long_capacity > 0 && belongs(head + kLongChain)) {
      if (byte == 0) chains.note_long_chain(static_cast<int>(head), key);
      return;
    }
    auto& target = as<Values>(chains.operand.target(chains.target_of_key(key), byte));
    const std::int64_t within = chains.operand.bytes.in_windows(byte);
    Values result = target;
    bool has_stepped = false;
    for (std::int64_t next = head, taken = kAhead; taken == kAhead; next += kAhead) {
      // Whatever these find, they are asked for together, so that they cost one latency.
      std::uint32_t positions[kAhead];
      taken = 0;
#pragma unroll
      for (int i = 0; i < kAhead; ++i) {
        const std::int64_t at = least(next + i, chains.count - 1);
        positions[i] = chains.list.positions[at];
        taken += (chains.list.key(at) == key && at == next + i) ? 1 : 0;
      }
      const auto counts = [&](int i) { return i < taken && positions[i] != kSkippedSlice; };
      InWords<Values> updates[kAhead]{};
#pragma unroll
      for (int i = 0; i < kAhead; ++i) {
        if (counts(i)) updates[i] = as<InWords<Values>>(chains.source(positions[i]) + within);
      }
#pragma unroll
      for (int i = 0; i < kAhead; ++i) {
        if (counts(i)) step(result, std::bit_cast<Values>(updates[i]));
        has_stepped |= counts(i);
      }
    }
    if (!has_stepped) return;
#pragma unroll
    for (int i = 0; i < kCount; ++i) result.at[i] = fold.finish(result.at[i]);
    target = result;
  }

  __device__ void step(Values& result, const Values& update) const {
#pragma unroll
    for (int i = 0; i < kCount; ++i) result.at[i] = fold.step(result.at[i], update.at[i]);
  }
};

// A block takes a long chain's strip: one cache line or less of each slice. All its threads load a
// tile of the strip, while those that own its elements fold the tile before from shared memory.
template <class Fold, int kCount>
struct FoldLongChains {
  using Stored = typename Fold::Stored;
  using Values = Pack<Stored, kCount>;
  static constexpr int kLoads = 8;
  static constexpr int kWidestStrip = 128 / sizeof(Values);

  Fold fold;
  int strip_packs;  // A power of two.
  Divisor strips;
  Chains chains;

  __device__ void operator()() const {
    const std::int64_t jobs = least(*chains.long_count, chains.long_capacity) * strips.value();
    for (std::int64_t job = blockIdx.x; job < jobs; job += gridDim.x) {
      std::int64_t chain = job;
      const std::int64_t strip = strips.take(chain);
      fold_strip(chains.long_chains[chain], strip * strip_packs * sizeof(Values));
    }
  }

  __device__ void fold_strip(LongChain chain, std::int64_t first_byte) const {
    __shared__ InWords<Values> tile[kThreads * kLoads];
    __shared__ bool is_skipped[kThreads * kLoads];
    const int thread = threadIdx.x;
    const int rows_per_load = kThreads / strip_packs;
    const int tile_rows = rows_per_load * kLoads;
    const SliceBytes& bytes = chains.operand.bytes;

    const std::int64_t loaded_byte = first_byte + thread % strip_packs * sizeof(Values);
    // A thread past the end of the slice or of the chain loads the last pack again. Without
    // branches, all of its loads are under way together.
    const std::int64_t within = bytes.in_windows(least(loaded_byte, bytes.size - sizeof(Values)));
    InWords<Values> loaded[kLoads];
    unsigned skips = 0;  // A bit for each load.
    const auto load = [&](int first_row) {
      const int row = first_row + thread / strip_packs;
      std::uint32_t positions[kLoads];
#pragma unroll
      for (int i = 0; i < kLoads; ++i)
        positions[i] = chains.list.positions[least(row + i * rows_per_load, chain.end - 1)];
      const std::byte* sources[kLoads];
      skips = 0;
#pragma unroll
      for (int i = 0; i < kLoads; ++i) {
        const bool is_left_out = positions[i] == kSkippedSlice;
        skips |= static_cast<unsigned>(is_left_out) << i;
        sources[i] = chains.source(positions[i] * static_cast<int>(!is_left_out)) + within;
      }
#pragma unroll
      for (int i = 0; i < kLoads; ++i) loaded[i] = as<InWords<Values>>(sources[i]);
    };

    const std::int64_t own_byte = first_byte + thread * sizeof(Stored);
    const bool owns = thread < strip_packs * kCount && own_byte < bytes.size;
    const std::int64_t offset = chains.target_of_key(chains.list.key(chain.begin));
    Stored* const target = owns ? &as<Stored>(chains.operand.target(offset, own_byte)) : nullptr;
    Stored result = owns ? *target : Stored{};
    bool has_stepped = false;
    const auto step = [&](int row) {
      const auto* const pack = reinterpret_cast<const std::byte*>(tile + row * strip_packs);
      Stored update;
      std::memcpy(&update,
                  __builtin_assume_aligned(pack + thread * sizeof(Stored), alignof(Stored)),
                  sizeof(Stored));
      result = fold.step(result, update);
      has_stepped = true;
    };

    load(chain.begin);
    for (int first_row = chain.begin; first_row < chain.end; first_row += tile_rows) {
#pragma unroll
      for (int i = 0; i < kLoads; ++i) {
        tile[i * kThreads + thread] = loaded[i];
        is_skipped[i * kThreads + thread] = (skips >> i & 1) != 0;
      }
      const bool has_skips = __syncthreads_or(static_cast<int>(skips)) != 0;
      load(first_row + tile_rows);
      const int rows = owns ? least(tile_rows, chain.end - first_row) : 0;
      if (has_skips) {
#pragma unroll 1
        for (int row = 0; row < rows; ++row) {
          if (!is_skipped[row * strip_packs]) step(row);
        }
      } else {
#pragma unroll 8
        for (int row = 0; row < rows; ++row) step(row);
      }
      __syncthreads();
    }
    if (has_stepped) *target = fold.finish(result);
  }
};

}  // namespace optruth::cuda
