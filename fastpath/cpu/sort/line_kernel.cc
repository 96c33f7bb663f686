#include "fastpath/cpu/sort/line_kernel.h"

#include "fastpath/cpu/copy.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kStackScratch = 64 << 10;
constexpr std::int64_t kMostSlices = 16;

}  // namespace

Lines::Lines(const Shape& shape, const Dims& strides, std::int64_t axis)
    : width(byte_width(shape.dtype())), step(shape.dim(axis) == 1 ? width : strides[axis] * width) {
  for (std::int64_t other = 0; other < shape.rank(); ++other) {
    if (other != axis) outer.push_back({shape.dim(other), {strides[other] * width}});
  }
  outer = fast::coalesced(outer);
  inner = fast::pop_innermost(outer);
}

LineKernel::LineKernel(std::int64_t lines, std::int64_t scratch, std::int64_t cost)
    : lines_(lines),
      scratch_(static_cast<std::int64_t>(WorkspaceLayout::whole_lines(scratch))),
      cost_(cost) {}

std::size_t LineKernel::workspace_bytes() const {
  return scratch_ <= kStackScratch ? 0 : scratch_ * std::min(lines_, kMostSlices);
}

void LineKernel::run(const Buffers& buffers) const {
  const int threads = count_parts(lines_ * cost_, buffers.threads);
  const bool is_short = scratch_ <= kStackScratch;
  const auto parts = static_cast<int>(
      std::min<std::int64_t>({threads, lines_, is_short ? kMostParts : kMostSlices}));
  // Lines that do not go round evenly are each shared by all the threads, if they are long.
  const std::int64_t whole = is_short ? lines_ : lines_ / parts * parts;
  const int steps = count_steps_of_part(lines_ * cost_, parts, whole);
  parallel_steps(parts, steps, [&](int step, int part) {
    alignas(kCacheLine) std::array<std::byte, kStackScratch> stack;
    std::byte* const scratch = is_short ? stack.data() : buffers.workspace + part * scratch_;
    const Range own = piece(whole, step, parts * steps);
    for (std::int64_t line = own.begin; line < own.end; ++line)
      run_line(buffers, line, scratch, threads / parts);
  });
  for (std::int64_t line = whole; line < lines_; ++line)
    run_line(buffers, line, buffers.workspace, threads);
}

void permute(std::byte* to, const Lines& to_lines, const std::byte* from, const Lines& from_lines,
             std::span<const std::int64_t> order) {
  with_mover(to_lines.width,
             [&, to_step = to_lines.step, from_step = from_lines.step](const auto move) {
               std::byte* next = to;
               for (const std::int64_t position : order)
                 move(std::exchange(next, next + to_step), from + position * from_step);
             });
}

}  // namespace optruth::cpu
