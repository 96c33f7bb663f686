#pragma once

#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz {

// The dimension numbers, extents and indices of a scatter, or of the gather that mirrors it.
struct Indexing {
  Dims operand;
  Dims window_sizes{};  // On each axis of the operand.
  Dims windows{};       // The extents of the updates, or of a gather's result.
  Dims window_dims{};
  Dims dropped{};  // Inserted, or collapsed.
  Dims indexed{};
  Dims operand_batching{};
  Dims indices_batching{};
  std::int64_t index_vector_dim = 0;
  Tensor indices{};
};

Indexing draw_indexing(const Draw& draw);
// Sometimes sets `indices_are_sorted` or `unique_indices` of a scatter or a gather, where it holds.
void make_true_promises(Sample& sample);

// The extents of a block within `dims`.
Dims draw_block(const Dims& dims);
// Appends the starts of such a block within the first input.
void append_starts(const Draw& draw, const Dims& sizes, Tensors& inputs);

// The extents of a list of slices, each of extents `slice`.
Dims draw_positions(const Draw& draw, const Dims& slice);
// Whether every index is below its entry of `extents`, which repeat along the indices.
bool lie_inside(const Tensor& indices, const Dims& extents);

}  // namespace optruth::fuzz
