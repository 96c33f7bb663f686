#include "fastpath/common/views.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "fastpath/common/strides.h"
#include "spec/types/element_type.h"

namespace optruth {
namespace {

struct Addresses {
  std::uintptr_t begin;
  std::uintptr_t end;
  std::size_t owner;

  bool overlaps(const Addresses& other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }
};

Addresses addresses(const void* data, fast::Range bytes, std::size_t owner) {
  const auto first = reinterpret_cast<std::uintptr_t>(data);
  return {first + bytes.begin, first + bytes.end, owner};
}

// A view that is made from the plan's own shape needs no comparing.
bool is_same_list(std::span<const std::int64_t> a, std::span<const std::int64_t> b) {
  return a.size() == b.size() && (a.empty() || a.data() == b.data());
}

fast::Strides strides_at(std::span<const Dims> strides, std::size_t i) {
  return strides.empty() ? fast::Strides() : strides[i];
}

std::vector<Signature::Footprint> footprints_of(const Shapes& shapes,
                                                std::span<const Dims> strides) {
  std::vector<Signature::Footprint> footprints;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Shape& shape = shapes[i];
    footprints.push_back({fast::bytes_reached(shape, strides_at(strides, i)),
                          static_cast<std::uintptr_t>(info(part_type(shape.dtype())).bytes())});
  }
  return footprints;
}

void check_layout(std::string_view role, std::size_t i, const InputView& view, const Shape& shape,
                  fast::Strides planned) {
  if (view.dtype != shape.dtype() || !std::ranges::equal(view.dims, shape.dims())) {
    fail(ErrorKind::invalid, "{} {} is {}, but the plan has {}", role, i,
         Shape(view.dtype, {view.dims.begin(), view.dims.end()}), shape);
  }
  if (is_same_list(view.strides, planned) || fast::same_layout(shape, view.strides, planned))
    return;
  const auto words = [](fast::Strides list) {
    return list.empty() ? "a dense layout" : fmt::format("the strides {}", list);
  };
  fail(ErrorKind::invalid, "{} {} has {}, but the plan has {}", role, i, words(view.strides),
       words(planned));
}

template <class View>
[[gnu::always_inline]] inline void check_role(std::string_view role, const Shapes& shapes,
                                              std::span<const Dims> strides,
                                              std::span<const Signature::Footprint> footprints,
                                              std::span<const View> views,
                                              const Addresses& workspace) {
  require(views.size() == shapes.size(), {}, "the plan has {} {}s, but was given {}", shapes.size(),
          role, views.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    const auto& [dtype, dims, data, own_strides] = views[i];
    const fast::Strides planned = strides_at(strides, i);
    if (dtype != shapes[i].dtype() || !is_same_list(dims, shapes[i].dims()) ||
        !is_same_list(own_strides, planned))
      check_layout(role, i, {dtype, dims, data, own_strides}, shapes[i], planned);
    const auto [bytes, alignment] = footprints[i];
    if (bytes.empty()) continue;
    const Addresses range = addresses(data, bytes, i);
    require(data != nullptr, {}, "{} {} is a null pointer", role, i);
    require((range.begin & (alignment - 1)) == 0, {}, "{} {} is not aligned to {} bytes", role, i,
            alignment);
    require(!range.overlaps(workspace), {}, "{} {} overlaps the workspace", role, i);
  }
}

}  // namespace

Signature::Signature(Shapes input_shapes, Shapes output_shapes, bool may_be_in_place,
                     std::vector<Dims> input_strides)
    : inputs(std::move(input_shapes)),
      outputs(std::move(output_shapes)),
      in_place(may_be_in_place),
      strides(std::move(input_strides)),
      input_footprints(footprints_of(inputs, strides)),
      output_footprints(footprints_of(outputs, {})) {}

std::span<std::byte> used_part(std::span<std::byte> workspace, std::size_t bytes) {
  require(workspace.size() >= bytes, {}, "the workspace has {} bytes, but needs {}",
          workspace.size(), bytes);
  require(bytes == 0 || workspace.data() != nullptr, {}, "the workspace is a null pointer");
  return workspace.first(bytes);
}

std::byte* aligned_start(std::span<std::byte> workspace, std::size_t alignment) {
  if (workspace.empty()) return nullptr;
  return workspace.data() + (-reinterpret_cast<std::uintptr_t>(workspace.data()) & (alignment - 1));
}

std::size_t view_scratch_bytes(const Signature& signature) {
  return signature.outputs.size() > 1 ? signature.outputs.size() * sizeof(Addresses) : 0;
}

void check_views(const Signature& signature, std::span<const InputView> inputs,
                 std::span<const OutputView> outputs, std::span<const std::byte> workspace,
                 std::byte* scratch) {
  const Addresses workspace_range = addresses(workspace.data(), {0, std::ssize(workspace)}, 0);
  check_role("input", signature.inputs, signature.strides, signature.input_footprints, inputs,
             workspace_range);
  check_role("output", signature.outputs, {}, signature.output_footprints, outputs,
             workspace_range);

  // Sorted, so that thousands of inputs or outputs are not compared in pairs.
  Addresses only{};
  Addresses* const first = outputs.size() > 1 ? reinterpret_cast<Addresses*>(scratch) : &only;
  std::size_t count = 0;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const fast::Range bytes = signature.output_footprints[i].bytes;
    if (!bytes.empty()) first[count++] = addresses(outputs[i].data, bytes, i);
  }
  const std::span<Addresses> written(first, count);
  if (count > 1) std::ranges::sort(written, {}, &Addresses::begin);
  for (std::size_t i = 1; i < count; ++i) {
    require(!written[i].overlaps(written[i - 1]), {}, "outputs {} and {} overlap",
            written[i - 1].owner, written[i].owner);
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Addresses read = addresses(inputs[i].data, signature.input_footprints[i].bytes, i);
    const auto next = std::ranges::upper_bound(written, read.begin, {}, &Addresses::end);
    if (next == written.end() || !next->overlaps(read)) continue;
    require(signature.in_place && strides_at(signature.strides, i).empty() && next->owner == i &&
                next->begin == read.begin,
            {}, "output {} overlaps input {}", next->owner, i);
  }
}

std::vector<Dims> checked_strides(InputShapes inputs, std::vector<Dims> strides) {
  require(strides.empty() || strides.size() == inputs.size(), {},
          "there are {} inputs, but {} lists of strides", inputs.size(), strides.size());
  for (std::size_t i = 0; i < strides.size(); ++i)
    strides[i] = fast::checked_strides(inputs[i], strides[i], i);
  if (std::ranges::all_of(strides, &Dims::empty)) strides.clear();
  return strides;
}

std::vector<Dims> strides_of_views(std::span<const InputView> views) {
  std::vector<Dims> strides;
  strides.reserve(views.size());
  for (const InputView& view : views)
    strides.emplace_back(view.strides.begin(), view.strides.end());
  return strides;
}

Shape checked_shape(const InputView& view) {
  Shape shape(view.dtype, {view.dims.begin(), view.dims.end()});
  const Dims strides = fast::checked_strides(shape, view.strides, 0);
  check_role("input", {shape}, {&strides, 1}, footprints_of({shape}, {&strides, 1}),
             std::span(&view, 1), {});
  return shape;
}

}  // namespace optruth
