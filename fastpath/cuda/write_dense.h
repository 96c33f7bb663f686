// The kernel that writes a dense output of under 2^31 elements, each from wherever its source says.
// Narrow units are joined into words, and a thread starts all its loads before its first store.
#pragma once

#include "fastpath/cuda/launch.h"
#include "fastpath/cuda/loops32.h"
#include "fastpath/cuda/pack.h"
#include "fastpath/cuda/spread.h"

namespace optruth::cuda {

// How an output is cut into units, each of which is one load.
struct DenseUnits {
  std::byte* out;
  std::int64_t elements;
  std::int64_t width;  // Of an element.
  std::int64_t unit;

  // A complex number may be aligned only to its parts, and a unit must hold whole elements.
  bool are_usable() const { return unit >= width && (Grain() | out).bytes() >= 4; }
};

// source.reader<Unit>() is a function from the number of an element to the unit that starts there.
template <class Unit, class Source>
struct WriteDense {
  static constexpr int kPerWord = most(4 / sizeof(Unit), 1);
  // 32 bytes are enough to cover the memory's latency, and more than 8 loads cost too many
  // registers.
  static constexpr int kWords = least(32 / sizeof(Unit), 8) / kPerWord;
  using Word = Pack<Unit, kPerWord>;
  static constexpr int kShare = kThreads * kWords * kPerWord;

  Unit* out;
  std::uint32_t units;
  std::uint32_t unit_elements;
  Source source;

  __device__ void operator()() const {
    const auto read = source.template reader<Unit>();
    const std::uint32_t first = blockIdx.x * kShare;
    if (units - first < kShare) {
#pragma unroll 1
      for (std::uint32_t i = first + threadIdx.x; i < units; i += kThreads)
        out[i] = read(i * unit_elements);
      return;
    }
    const std::uint32_t own = first + threadIdx.x * kPerWord;
    Word words[kWords];
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
#pragma unroll
      for (int part = 0; part < kPerWord; ++part)
        words[i].at[part] = read((own + i * kThreads * kPerWord + part) * unit_elements);
    }
#pragma unroll
    for (int i = 0; i < kWords; ++i) reinterpret_cast<Word*>(out + own)[i * kThreads] = words[i];
  }
};

template <class Source>
void write_dense(const Queue& queue, const DenseUnits& cut, const Source& source) {
  with_unit(cut.unit, [&]<class Unit>(std::type_identity<Unit>) {
    const auto unit_elements = static_cast<std::uint32_t>(cut.unit / cut.width);
    const auto units = static_cast<std::uint32_t>(cut.elements / unit_elements);
    using Body = WriteDense<Unit, Source>;
    launch_all(queue, divide_up(units, Body::kShare),
               Body{reinterpret_cast<Unit*>(cut.out), units, unit_elements, source});
  });
}

}  // namespace optruth::cuda
