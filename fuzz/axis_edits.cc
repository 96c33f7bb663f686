// Edits that take out an axis of extent 1, or put axes in their usual order.
#include <algorithm>
#include <set>

#include "fuzz/edits.h"
#include "fuzz/layout.h"
#include "interpreter/evaluate.h"
#include "spec/constraints.h"
#include "spec/overloaded.h"

namespace optruth::fuzz {
namespace {

// For a list of axes, once `removed` is gone.
void renumber(Dims& axes, std::int64_t removed) {
  std::erase(axes, removed);
  for (std::int64_t& axis : axes) axis -= axis > removed ? 1 : 0;
}

template <class List>
void erase_at(List& list, std::int64_t position) {
  if (position < std::ssize(list)) list.erase(list.begin() + position);
}

std::int64_t place_of(const Dims& list, std::int64_t value) {
  return std::ranges::find(list, value) - list.begin();
}

void erase_axis(Tensor& tensor, std::int64_t axis) {
  Dims dims = tensor.dims();
  require(axis < std::ssize(dims) && (dims[axis] == 1 || tensor.elements() == 0), {},
          "the axis holds data");
  erase_at(dims, axis);
  tensor = tensor.elements() == 0 ? Tensor({tensor.dtype(), dims}) : tensor.reshaped(dims);
}

// A scatter's or a gather's dimension numbers under common names.
class Indexed {
 public:
  static bool is(const Step& step) {
    return std::holds_alternative<Scatter>(step.op) || std::holds_alternative<Gather>(step.op);
  }

  explicit Indexed(Step& step) {
    const std::size_t count = step.inputs.size() / 2;
    operands_ = std::span(step.inputs).first(count);
    indices_ = &step.inputs[count];
    updates_ = std::span(step.inputs).subspan(count + 1);
    if (auto* op = std::get_if<Scatter>(&step.op)) {
      numbers_ = {&op->update_window_dims,
                  &op->inserted_window_dims,
                  &op->scatter_dims_to_operand_dims,
                  &op->input_batching_dims,
                  &op->scatter_indices_batching_dims,
                  &op->index_vector_dim};
    } else {
      auto& gather = std::get<Gather>(step.op);
      numbers_ = {&gather.offset_dims,
                  &gather.collapsed_slice_dims,
                  &gather.start_index_map,
                  &gather.operand_batching_dims,
                  &gather.start_indices_batching_dims,
                  &gather.index_vector_dim,
                  &gather.slice_sizes};
    }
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

// The attributes, once the first input has lost an axis.
void erase_from_attributes(Op& op, std::int64_t axis) {
  for (const Field& field : fields_of(op)) {
    const bool lists_axes =
        field.name == "dimensions" || field.name == "permutation" || field.name == "axes";
    const bool is_result = field.name == "shape" && !std::holds_alternative<Iota>(op);
    std::visit(
        Overloaded{[&](Dims* list) {
                     if (lists_axes) renumber(*list, axis);
                     if (!lists_axes && !is_result && field.name != "indices")
                       erase_at(*list, axis);
                   },
                   [&](Padding* padding) {
                     if (auto* pairs = std::get_if<PaddingPairs>(padding)) erase_at(*pairs, axis);
                   },
                   [&](std::int64_t* number) { *number -= *number > axis ? 1 : 0; }, [](auto*) {}},
        field.member);
  }
}

// From every input that has the main one's rank.
void erase_everywhere(Step& step, std::int64_t rank, std::int64_t axis) {
  const bool has_starts = std::holds_alternative<DynamicSlice>(step.op) ||
                          std::holds_alternative<DynamicUpdateSlice>(step.op);
  if (has_starts) {
    erase_at(step.wires, std::ssize(step.inputs) - rank + axis);
    erase_at(step.inputs, std::ssize(step.inputs) - rank + axis);
  }
  for (Tensor& input : step.inputs) {
    if (input.shape().rank() == rank) erase_axis(input, axis);
  }
  erase_from_attributes(step.op, axis);
}

// The axes of nd4j's inputs line up in many ways, so any one or two of extent 1 may go.
void append_loose_erasures(const Step& step, Edits& edits) {
  Layout layout(step);
  if (const Dims* extents = bound_extents(layout.op)) layout.inputs.push_back(*extents);
  std::vector<std::pair<std::size_t, std::int64_t>> units;
  for (std::size_t i = 0; i < std::min<std::size_t>(layout.inputs.size(), 3); ++i) {
    for (std::int64_t axis = 0; axis < std::ssize(layout.inputs[i]); ++axis) {
      if (layout.inputs[i][axis] == 1) units.emplace_back(i, axis);
    }
  }
  for (const auto& first : units) {
    for (const auto& second : units) {
      if (first.first >= second.first && first != second) continue;
      edits.emplace_back([pair = std::set{first, second}](Step& edited) {
        Layout fewer(edited);
        for (const auto& [input, axis] : pair)
          erase_at(input < fewer.inputs.size() ? fewer.inputs[input] : *bound_extents(fewer.op),
                   axis);
        if (fewer.fit()) fewer.impose(edited);
      });
    }
  }
}

}  // namespace

Edits fewer_axes(const Step& step) {
  Edits edits;
  if (Indexed::is(step)) {
    for (std::int64_t axis = 0; axis < step.inputs[step.inputs.size() / 2].shape().rank(); ++axis) {
      edits.emplace_back([axis](Step& edited) { Indexed(edited).erase_indices_axis(axis); });
    }
    for (std::int64_t axis = 0; axis < step.inputs[0].shape().rank(); ++axis) {
      edits.emplace_back([axis](Step& edited) { Indexed(edited).erase_operand_axis(axis); });
    }
    return edits;
  }
  const auto* iota = std::get_if<Iota>(&step.op);
  std::int64_t rank = iota != nullptr ? std::ssize(iota->shape) : 0;
  for (const Tensor& input : step.inputs) rank = std::max(rank, input.shape().rank());
  for (std::int64_t axis = 0; axis < rank; ++axis)
    edits.emplace_back([=](Step& edited) { erase_everywhere(edited, rank, axis); });
  if (!row_of(step.op).is_core()) append_loose_erasures(step, edits);
  const auto* broadcast = std::get_if<BroadcastInDim>(&step.op);
  for (std::int64_t axis = 0; broadcast != nullptr && axis < std::ssize(broadcast->shape); ++axis) {
    edits.emplace_back([axis](Step& edited) {
      erase_at(std::get<BroadcastInDim>(edited.op).shape, axis);
      renumber(std::get<BroadcastInDim>(edited.op).broadcast_dimensions, axis);
    });
  }
  return edits;
}

Edits plainer_indexing(const Step& step) {
  if (!Indexed::is(step)) return {};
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
