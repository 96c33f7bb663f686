#include "fastpath/cpu/pointwise/converter.h"

#include <algorithm>
#include <cstring>

#include "fastpath/common/elements.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

template <class Part>
void take_real_parts(DType /*dtype*/, const Chunk& chunk) {
  auto* const out = reinterpret_cast<Part*>(chunk.out);
  const auto* const in = reinterpret_cast<const Part*>(chunk.in[0]);
  for (std::int64_t i = 0; i < chunk.count; ++i) out[i] = in[2 * i];
}

template <class Part>
void add_zero_parts(DType /*dtype*/, const Chunk& chunk) {
  auto* const out = reinterpret_cast<fast::ComplexValue<Part>*>(chunk.out);
  const auto* const in = reinterpret_cast<const Part*>(chunk.in[0]);
  for (std::int64_t i = 0; i < chunk.count; ++i) out[i] = {in[i], 0};
}

// Each of the 256 bytes, converted once.
template <class Out, class Element>
std::function<void(const Chunk&)> table_step(const Element& element) {
  std::array<Out, 256> table;
  for (int bits = 0; bits < 256; ++bits)
    table[bits] = fast::Native<Out>::store(static_cast<Out>(element.load(bits)));
  return [table](const Chunk& chunk) {
    auto* const out = reinterpret_cast<Out*>(chunk.out);
    const auto* const in = reinterpret_cast<const std::uint8_t*>(chunk.in[0]);
#pragma GCC unroll 4
    for (std::int64_t i = 0, count = chunk.count; i < count; ++i) out[i] = table[in[i]];
  };
}

// From s8 to an integer type of fewer bits.
std::function<void(const Chunk&)> narrowing_step(const ElementType& to, bool saturates) {
  const int highest = saturates ? static_cast<int>(to.largest()) : INT8_MAX;
  const int lowest = !saturates || to.is(kSigned) ? -highest - 1 : 0;
  return [=, element = fast::SmallInteger(to.dtype)](const Chunk& chunk) {
    const auto* const in = reinterpret_cast<const std::int8_t*>(chunk.in[0]);
    std::transform(in, in + chunk.count, reinterpret_cast<std::uint8_t*>(chunk.out),
                   [&](int value) { return element.store(std::clamp(value, lowest, highest)); });
  };
}

}  // namespace

Converter::Converter(DType from, DType to)
    : from_width_(byte_width(from)), to_width_(byte_width(to)) {
  add_steps(from, to);
}

void Converter::add(ChunkLoop loop, DType dtype) {
  steps_.emplace_back([=](const Chunk& chunk) { loop(dtype, chunk); });
}

void Converter::add_steps(DType from, DType to) {
  using enum DType;
  if (from == to) return;
  const ElementType& source = info(from);
  const ElementType& target = info(to);
  if (source.is(kComplex) && target.is(kComplex)) {
    steps_.emplace_back([loop = cast_loop(part_type(from), part_type(to))](const Chunk& chunk) {
      loop(f32, {chunk.out, chunk.in, 2 * chunk.count});
    });
  } else if (source.is(kComplex)) {
    add(from == c64 ? take_real_parts<float> : take_real_parts<double>);
    add_steps(part_type(from), to);
  } else if (target.is(kComplex)) {
    add_steps(from, part_type(to));
    add(to == c64 ? add_zero_parts<float> : add_zero_parts<double>);
  } else if (to == pred) {
    add(nonzero_loop(from), from);
  } else if (from == pred) {
    add(nonzero_loop(pred), pred);
    add_steps(u8, to);
  } else if (source.is(kFloat) && source.bits < 32) {
    if (source.bits == 16) add(cast_loop(from, f32), from);
    if (source.bits < 16) steps_.push_back(table_step<float>(fast::SmallFloat(from)));
    add_steps(f32, to);
  } else if (source.bits < 8) {
    steps_.push_back(table_step<std::int8_t>(fast::SmallInteger(from)));
    add_steps(s8, to);
  } else if (target.is(kFloat) && target.bits < 32) {
    add_steps_to_narrow_float(from, to);
  } else if (target.bits < 8) {
    add_steps(from, s8);
    steps_.push_back(narrowing_step(target, source.is(kFloat)));
  } else if (source.bits != target.bits || source.is(kFloat) || target.is(kFloat)) {
    add(cast_loop(from, to));
  }
}

void Converter::add_steps_to_narrow_float(DType from, DType to) {
  const ElementType& source = info(from);
  if (from == DType::f32 || source.bits <= 16) {
    add_steps(from, DType::f32);
  } else {
    if (source.bits == 32) add_steps(from, DType::f64);
    if (source.bits == 64 && from != DType::f64) add(odd_cast_loop(from));
    add(odd_cast_loop(DType::f64));
  }
  add(cast_loop(DType::f32, to), to);
}

void Converter::operator()(std::byte* to, const std::byte* from, std::int64_t count) const {
  if (steps_.empty()) return static_cast<void>(std::memcpy(to, from, count * to_width_));
  if (steps_.size() == 1) return steps_[0]({to, {from}, count});
  alignas(kCacheLine) std::array<std::array<std::byte, kBlock * sizeof(double)>, 2> stages;
  for_each_block({0, count}, kBlock, [&](Range block) {
    const std::byte* in = from + block.begin * from_width_;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      std::byte* const out =
          i + 1 == steps_.size() ? to + block.begin * to_width_ : stages[i % 2].data();
      steps_[i]({out, {in}, block.size()});
      in = out;
    }
  });
}

}  // namespace optruth::cpu
