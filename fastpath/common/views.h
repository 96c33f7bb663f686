// Checks a caller's views against a plan, without allocating.
#pragma once

#include <cstddef>
#include <span>

#include "fastpath/common/range.h"
#include "optruth/plan.h"
#include "spec/types/shapes.h"

namespace optruth {

struct Signature {
  // The bytes that a tensor reaches, counted from its first element.
  struct Footprint {
    fast::Range bytes;
    std::uintptr_t alignment;
  };

  Signature(Shapes input_shapes, Shapes output_shapes, bool may_be_in_place,
            std::vector<Dims> input_strides = {});

  Shapes inputs;
  Shapes outputs;
  bool in_place;              // Output i may be exactly input i, if that is dense.
  std::vector<Dims> strides;  // From checked_strides() for each input, or none if all are dense.
  std::vector<Footprint> input_footprints;
  std::vector<Footprint> output_footprints;
};

// Throws `invalid` if the workspace is smaller than that.
std::span<std::byte> used_part(std::span<std::byte> workspace, std::size_t bytes);
// Null if it is empty.
std::byte* aligned_start(std::span<std::byte> workspace, std::size_t alignment);

// What check_views() needs, aligned for a pointer.
std::size_t view_scratch_bytes(const Signature& signature);

// Throws `invalid` for a wrong count, shape, strides or alignment, or an overlap with what will be
// written.
void check_views(const Signature& signature, std::span<const InputView> inputs,
                 std::span<const OutputView> outputs, std::span<const std::byte> workspace,
                 std::byte* scratch);

// For a Signature. `strides` is empty, or has a list for each input.
std::vector<Dims> checked_strides(InputShapes inputs, std::vector<Dims> strides);
std::vector<Dims> strides_of_views(std::span<const InputView> views);

// The shape of a view that is read without a plan. It throws as check_views() does.
Shape checked_shape(const InputView& view);

}  // namespace optruth
