#include "fastpath/cpu/index_reader.h"

#include <algorithm>
#include <utility>

#include "fastpath/common/elements.h"

namespace optruth::cpu {
namespace {

// Some consecutive windows of one line.
struct Segment {
  const IndexedWindows& geometry;
  const std::byte* indices;
  fast::Offsets first;
  std::int64_t count;
};

template <class Visit>
auto with_index_element(DType dtype, const Visit& visit) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    if constexpr (std::is_integral_v<fast::ValueOf<Element>>) {
      return visit(Element(dtype));
    } else {
      return decltype(visit(fast::Native<int>())){};
    }
  });
}

// As unsigned 64-bit numbers, negative indices are too large, so one comparison checks both ends.
// The offset of a window that is out of range may wrap; it is written, but not kept.
template <std::size_t kComponents, class Element>
std::int64_t locate_segment(const Element& element, const Segment& segment, Range wanted,
                            Starts starts) {
  using Unsigned = std::uint64_t;
  const auto* index =
      reinterpret_cast<const typename Element::Stored*>(segment.indices) + segment.first[kIndices];
  const fast::Offsets strides = segment.geometry.line.strides;
  // A copy of known length lives in registers.
  std::array<IndexedWindows::Component, kComponents> known{};
  std::copy_n(segment.geometry.components.begin(), kComponents, known.begin());
  const std::span components = kComponents > 0 ? std::span<const IndexedWindows::Component>(known)
                                               : std::span(segment.geometry.components);
  std::int64_t kept = 0;
  for (std::int64_t i = 0, count = segment.count, operand = segment.first[kOperand],
                    window = segment.first[kWindows];
       i < count; ++i, operand += strides[kOperand], window += strides[kWindows]) {
    Unsigned offset = operand;
    bool inside = true;
    for (const IndexedWindows::Component& component : components) {
      const auto start =
          static_cast<Unsigned>(+element.load(index[i * strides[kIndices] + component.offset]));
      inside &= start <= static_cast<Unsigned>(component.last_start);
      offset += start * component.stride;
    }
    inside &= offset - wanted.begin < static_cast<Unsigned>(wanted.size());
    starts.operand[kept] = static_cast<std::int64_t>(offset);
    starts.windows[kept] = window;
    kept += inside ? 1 : 0;
  }
  return kept;
}

// One pass for each component keeps every loop simple.
template <class Element>
void clamp_segment(const Element& element, const Segment& segment, Starts starts) {
  const fast::Offsets strides = segment.geometry.line.strides;
  const fast::Offsets first = segment.first;
  const std::int64_t count = segment.count;
  for (std::int64_t i = 0; i < count; ++i) {
    starts.operand[i] = first[kOperand] + i * strides[kOperand];
    starts.windows[i] = first[kWindows] + i * strides[kWindows];
  }
  for (const IndexedWindows::Component component : segment.geometry.components) {
    const auto* const index = reinterpret_cast<const typename Element::Stored*>(segment.indices) +
                              first[kIndices] + component.offset;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::uint64_t start =
          std::max<fast::ValueOf<Element>>(element.load(index[i * strides[kIndices]]), 0);
      starts.operand[i] += std::min<std::uint64_t>(start, component.last_start) * component.stride;
    }
  }
}

template <class Visit>
void for_each_segment(const IndexedWindows& geometry, const std::byte* indices, Range positions,
                      const Visit& visit) {
  const fast::Loop& line = geometry.line;
  fast::Walk walk(geometry.lines, positions.begin / line.size);
  std::int64_t skipped = positions.begin % line.size;
  for (std::int64_t left = positions.size(); left > 0; walk.next(), skipped = 0) {
    Segment segment{geometry, indices, walk.offsets(), std::min(left, line.size - skipped)};
    for (const Stream stream : {kOperand, kWindows, kIndices}) {
      segment.first[stream] += skipped * line.strides[stream];
    }
    visit(segment);
    left -= segment.count;
  }
}

}  // namespace

std::int64_t locate_inside(const IndexedWindows& geometry, const std::byte* indices,
                           Range positions, Range wanted, Starts starts) {
  return with_index_element(geometry.index_type, [&](const auto& element) {
    std::int64_t kept = 0;
    for_each_segment(geometry, indices, positions, [&](const Segment& segment) {
      const Starts rest{starts.operand + kept, starts.windows + kept};
      const std::size_t length = geometry.components.size();
      if (length == 1) {
        kept += locate_segment<1>(element, segment, wanted, rest);
      } else if (length == 2) {
        kept += locate_segment<2>(element, segment, wanted, rest);
      } else {
        kept += locate_segment<0>(element, segment, wanted, rest);
      }
    });
    return kept;
  });
}

void locate_clamped(const IndexedWindows& geometry, const std::byte* indices, Range positions,
                    Starts starts) {
  with_index_element(geometry.index_type, [&](const auto& element) {
    for_each_segment(geometry, indices, positions, [&](const Segment& segment) {
      clamp_segment(element, segment, starts);
      starts = {starts.operand + segment.count, starts.windows + segment.count};
    });
    return true;
  });
}

std::optional<StrayIndex> find_stray_index(const Shape& shape, const std::byte* indices,
                                           std::span<const std::int64_t> extents) {
  return with_index_element(
      shape.dtype(), [&]<class Element>(const Element& element) -> std::optional<StrayIndex> {
        const auto* const stored = reinterpret_cast<const typename Element::Stored*>(indices);
        for (std::int64_t offset = 0, count = shape.elements(); offset < count;) {
          for (const std::int64_t extent : extents) {
            const auto index = +element.load(stored[offset]);
            if (static_cast<std::uint64_t>(index) >= static_cast<std::uint64_t>(extent))
              return StrayIndex{offset, std::to_string(index)};
            ++offset;
          }
        }
        return std::nullopt;
      });
}

std::int64_t read_index(DType dtype, const std::byte* indices, std::int64_t offset) {
  return with_index_element(dtype, [&]<class Element>(const Element& element) -> std::int64_t {
    constexpr std::int64_t kFar = std::int64_t{1} << 62;
    const auto index =
        element.load(reinterpret_cast<const typename Element::Stored*>(indices)[offset]);
    if (std::cmp_greater(index, kFar)) return kFar;
    return std::cmp_less(index, -kFar) ? -kFar : static_cast<std::int64_t>(index);
  });
}

}  // namespace optruth::cpu
