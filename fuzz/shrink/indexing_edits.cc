// Edits to the dimension numbers of a scatter or a gather.
#include <algorithm>

#include "fuzz/shrink/axis_removal.h"
#include "fuzz/shrink/edits.h"
#include "interpreter/eval/evaluate.h"
#include "spec/types/dims.h"

namespace optruth::fuzz {
namespace {

std::int64_t place_of(const Dims& list, std::int64_t value) {
  return std::ranges::find(list, value) - list.begin();
}

// A scatter's or a gather's dimension numbers under common names.
class Indexed {
 public:
  explicit Indexed(Step& step) {
    const std::size_t count = *operands_of(step.op, step.inputs.size()).find(Role::indices);
    operands_ = std::span(step.inputs).first(count);
    indices_ = &step.inputs[count];
    updates_ = std::span(step.inputs).subspan(count + 1);
    const auto list = [&](Meaning meaning) { return find_attribute<Dims>(step.op, meaning); };
    numbers_ = {list(Meaning::window_axes),
                list(Meaning::dropped_axes),
                list(Meaning::indexed_axes),
                list(Meaning::operand_batching_axes),
                list(Meaning::indices_batching_axes),
                find_attribute<std::int64_t>(step.op, Meaning::index_vector_axis),
                list(Meaning::slice_sizes)};
  }

  void erase_indices_axis(std::int64_t axis) {
    if (axis == *numbers_.vector_axis) return make_vector_implicit();
    const std::int64_t pair = place_of(*numbers_.indices_batching, axis);
    if (pair < std::ssize(*numbers_.indices_batching))
      forget_operand_axis((*numbers_.operand_batching)[pair]);
    erase_window_axis(other_axes(
        window_rank(), *numbers_.window_dims)[axis - (axis > *numbers_.vector_axis ? 1 : 0)]);
    forget_indices_axis(axis);
  }

  void erase_operand_axis(std::int64_t axis) {
    require(!contains(*numbers_.operand_batching, axis), {},
            "it goes with its axis of the indices");
    if (!contains(*numbers_.dropped, axis)) erase_window_axis(window_axis_of(axis));
    unindex(axis);
    forget_operand_axis(axis);
  }

  // Windows then start at 0 on that axis.
  void unindex(std::int64_t axis) {
    if (!contains(*numbers_.indexed, axis)) return;
    const std::int64_t vector_axis = *numbers_.vector_axis;
    const std::int64_t component = place_of(*numbers_.indexed, axis);
    const Tensor old = vector_axis < indices_->shape().rank()
                           ? *indices_
                           : indices_->reshaped(joined(indices_->dims(), {1}));
    Dims dims = old.dims();
    --dims[vector_axis];
    *indices_ = generate({old.dtype(), dims}, [&](Dims index) {
      index[vector_axis] += index[vector_axis] >= component ? 1 : 0;
      return old.at(index);
    });
    erase_at(*numbers_.indexed, component);
  }

  // For a window of extent 1 on that axis.
  void collapse(std::int64_t axis) {
    require(!contains(joined(*numbers_.dropped, *numbers_.operand_batching), axis), {},
            "it has no window axis");
    erase_window_axis(window_axis_of(axis));
    numbers_.dropped->insert(std::ranges::upper_bound(*numbers_.dropped, axis), axis);
  }

  void move_vector_last() {
    const std::int64_t rank = indices_->shape().rank();
    const std::int64_t old = *numbers_.vector_axis;
    if (old >= rank) return;
    *indices_ = evaluate_op(Transpose{joined(other_axes(rank, {old}), {old})}, {*indices_})[0];
    renumber(*numbers_.indices_batching, old);
    *numbers_.vector_axis = rank - 1;
  }

  void move_windows_last() {
    const std::int64_t rank = window_rank();
    const Dims positions = other_axes(rank, *numbers_.window_dims);
    for (Tensor& update : updates_)
      update = evaluate_op(Transpose{joined(positions, *numbers_.window_dims)}, {update})[0];
    *numbers_.window_dims = other_axes(rank, other_axes(std::ssize(positions), {}));
  }

  void sort_components() {
    Dims sorted = *numbers_.indexed;
    std::ranges::sort(sorted);
    if (sorted == *numbers_.indexed) return;
    *indices_ = generate(indices_->shape(), [&](Dims index) {
      index[*numbers_.vector_axis] =
          place_of(*numbers_.indexed, sorted[index[*numbers_.vector_axis]]);
      return indices_->at(index);
    });
    *numbers_.indexed = sorted;
  }

 private:
  struct Numbers {
    Dims* window_dims;
    Dims* dropped;
    Dims* indexed;
    Dims* operand_batching;
    Dims* indices_batching;
    std::int64_t* vector_axis;
    Dims* slice_sizes = nullptr;
  };

  std::int64_t window_rank() const {
    return std::ssize(*numbers_.window_dims) +
           std::ssize(other_axes(indices_->shape().rank(), {*numbers_.vector_axis}));
  }

  std::int64_t window_axis_of(std::int64_t axis) const {
    const Dims windowed = other_axes(operands_[0].shape().rank(),
                                     joined(*numbers_.dropped, *numbers_.operand_batching));
    return (*numbers_.window_dims)[place_of(windowed, axis)];
  }

  void erase_window_axis(std::int64_t axis) {
    for (Tensor& update : updates_) erase_axis(update, axis);
    renumber(*numbers_.window_dims, axis);
  }

  void forget_operand_axis(std::int64_t axis) {
    for (Tensor& operand : operands_) erase_axis(operand, axis);
    for (Dims* axes : {numbers_.dropped, numbers_.indexed, numbers_.operand_batching})
      renumber(*axes, axis);
    if (numbers_.slice_sizes != nullptr) erase_at(*numbers_.slice_sizes, axis);
  }

  void forget_indices_axis(std::int64_t axis) {
    erase_axis(*indices_, axis);
    renumber(*numbers_.indices_batching, axis);
    *numbers_.vector_axis -= *numbers_.vector_axis > axis ? 1 : 0;
  }

  void make_vector_implicit() {
    forget_indices_axis(*numbers_.vector_axis);
    *numbers_.vector_axis = indices_->shape().rank();
  }

  std::span<Tensor> operands_;
  Tensor* indices_;
  std::span<Tensor> updates_;
  Numbers numbers_{};
};

}  // namespace

bool is_indexed(const Step& step) {
  return has_attribute(step.op.definition(), Meaning::indexed_axes);
}

Edits fewer_indexed_axes(const Step& step) {
  Edits edits;
  const std::size_t indices = *operands_of(step.op, step.inputs.size()).find(Role::indices);
  for (std::int64_t axis = 0; axis < step.inputs[indices].shape().rank(); ++axis) {
    edits.emplace_back([axis](Step& edited) { Indexed(edited).erase_indices_axis(axis); });
  }
  for (std::int64_t axis = 0; axis < step.inputs[0].shape().rank(); ++axis) {
    edits.emplace_back([axis](Step& edited) { Indexed(edited).erase_operand_axis(axis); });
  }
  return edits;
}

Edits plainer_indexing(const Step& step) {
  if (!is_indexed(step)) return {};
  Edits edits = {[](Step& edited) { Indexed(edited).move_vector_last(); },
                 [](Step& edited) { Indexed(edited).move_windows_last(); },
                 [](Step& edited) { Indexed(edited).sort_components(); }};
  for (std::int64_t axis = 0; axis < step.inputs[0].shape().rank(); ++axis) {
    edits.emplace_back([axis](Step& edited) { Indexed(edited).unindex(axis); });
    edits.emplace_back([axis](Step& edited) { Indexed(edited).collapse(axis); });
  }
  return edits;
}

}  // namespace optruth::fuzz
