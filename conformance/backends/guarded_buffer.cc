#include "conformance/backends/guarded_buffer.h"

#include <algorithm>

namespace optruth {
namespace {

constexpr std::size_t kGuardBytes = 256;
// As an integer or a float of any width it is far from tame, and it sets spare bits.
constexpr auto kJunk = std::byte{0xE5};

}  // namespace

GuardedBuffer::GuardedBuffer(std::size_t bytes, std::size_t offset)
    : start_(kGuardBytes + offset), size_(bytes), storage_(start_ + bytes + kGuardBytes, kJunk) {}

void GuardedBuffer::check(std::string_view what) const {
  const auto intact = [](std::span<const std::byte> guard) {
    return std::ranges::count(guard, kJunk) == std::ssize(guard);
  };
  if (!intact(std::span(storage_).first(start_))) {
    throw StrayWrite(fmt::format("the kernel wrote before {}", what));
  }
  if (!intact(std::span(storage_).last(kGuardBytes))) {
    throw StrayWrite(fmt::format("the kernel wrote past the end of {}", what));
  }
}

Tensors guarded_results(std::span<const Shape> shapes, std::span<GuardedBuffer> buffers) {
  Tensors outputs;
  for (GuardedBuffer& buffer : buffers.first(shapes.size())) {
    const std::string what = fmt::format("result {}", outputs.size());
    buffer.check(what);
    const Tensor& output = outputs.emplace_back(shapes[outputs.size()], buffer.bytes());
    if (info(output.dtype()).bits < 8 && !std::ranges::equal(output.bytes(), buffer.bytes())) {
      throw StrayWrite(fmt::format("the kernel left spare bits set in {}", what));
    }
  }
  return outputs;
}

}  // namespace optruth
