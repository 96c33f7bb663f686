// Edits that narrow windows: those that indices place, and those that slide.
#include "fuzz/generate/step_shapes.h"
#include "fuzz/shrink/edits.h"
#include "interpreter/eval/placements.h"
#include "spec/ops/index_map.h"

namespace optruth::fuzz {
namespace {

// The axis of an input of updates that runs along this axis of the operand, if one does.
std::optional<std::size_t> update_axis(const StepShapes& shapes, std::size_t axis) {
  const std::optional<IndexMap> map = find_index_map(shapes.op);
  if (!map) return axis;
  const Dims windowed = map->window_axes(std::ssize(shapes.inputs[0]));
  const auto found = std::ranges::find(windowed, axis);
  if (found == windowed.end()) return std::nullopt;
  return map->window.list[found - windowed.begin()];
}

// Takes the front off the windows, and keeps their ends as far from the operand's as they were.
void narrow_window(Step& step, std::size_t axis, std::int64_t length, bool with_operand) {
  const Tensors before = step.inputs;
  StepShapes shapes(step);
  const std::optional<std::size_t> along = update_axis(shapes, axis);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Operand operand = step.operand(i);
    if (operand.group == 0 && with_operand) shapes.inputs[i][axis] -= length;
    if (operand.group > 0 && !operand.is_index() && along) shapes.inputs[i][*along] -= length;
  }
  if (Dims* sizes = find_attribute<Dims>(shapes.op, Meaning::slice_sizes)) (*sizes)[axis] -= length;
  if (!shapes.fit()) return;
  shapes.impose(step, 0);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (step.operand(i).is_index()) step.inputs[i] = before[i];
  }
  if (with_operand) return;
  change_indices(step, [&](std::size_t addressed, std::int64_t index) {
    return addressed == axis ? index + length : index;
  });
}

// A sliding window along one axis.
struct WindowAxis {
  std::int64_t& size;
  std::int64_t& stride;
  PaddingPairs::value_type& padding;
};

Edit sliding_edit(std::size_t axis, std::int64_t start,
                  const std::function<void(StepShapes&, const WindowAxis&)>& change) {
  return [=](Step& edited) {
    StepShapes shapes(edited);
    AnyOp& op = shapes.op;
    resolve_op(op, shapes_of(edited.inputs));
    change(shapes,
           {(*find_attribute<Dims>(op, Meaning::window_sizes))[axis],
            (*find_attribute<Dims>(op, Meaning::strides))[axis],
            std::get<PaddingPairs>(*find_attribute<Padding>(op, Meaning::window_padding))[axis]});
    if (shapes.fit()) shapes.impose(edited, start);
  };
}

void append_sliding_edits(std::size_t axis, int side, Edits& edits) {
  // The axis keeps one element at one end, and nothing slides along it.
  edits.push_back(sliding_edit(axis, side, [axis](StepShapes& shapes, const WindowAxis& window) {
    for (Dims& dims : shapes.inputs) {
      if (!dims.empty()) dims[axis] = 1;
    }
    window.size = window.stride = 1;
    window.padding = {0, 0};
  }));
  // What negative padding hides is cut off the operands, perhaps with the window at that end.
  for (const int windows : {0, 1}) {
    edits.push_back(sliding_edit(
        axis, side == 0 ? 0 : INT64_MAX, [=](StepShapes& shapes, const WindowAxis& window) {
          window.padding[side] -= windows * window.stride;
          const std::int64_t hidden = -std::min<std::int64_t>(window.padding[side], 0);
          const std::size_t operands =
              operands_of(shapes.op, shapes.inputs.size()).first_of_group(1);
          for (Dims& dims : std::span(shapes.inputs).first(operands)) dims[axis] -= hidden;
          window.padding[side] += hidden;
        }));
  }
  edits.push_back(
      sliding_edit(axis, INT64_MAX, [side](StepShapes& /*shapes*/, const WindowAxis& window) {
        --window.size;
        --window.padding[side];
      }));
  // The window narrows with its operand, and perhaps with its stride and its padding.
  for (const int others : {0, 1, 2, 3}) {
    edits.push_back(sliding_edit(
        axis, side == 0 ? 0 : INT64_MAX, [=](StepShapes& shapes, const WindowAxis& window) {
          const std::int64_t length = window.size > 4 ? window.size / 2 : 1;
          const std::size_t operands =
              operands_of(shapes.op, shapes.inputs.size()).first_of_group(1);
          for (Dims& dims : std::span(shapes.inputs).first(operands)) dims[axis] -= length;
          window.size -= length;
          window.stride -= (others & 1) != 0 ? length : 0;
          window.padding[side] -= (others & 2) != 0 ? length : 0;
        }));
  }
}

}  // namespace

Edits narrower_windows(const Step& step) {
  Edits edits;
  const Dims* sliding = find_attribute<Dims>(step.op, Meaning::window_sizes);
  for (std::size_t axis = 0; sliding != nullptr && axis < sliding->size(); ++axis) {
    for (const int side : {0, 1}) append_sliding_edits(axis, side, edits);
  }
  const std::optional<Placements> placed = placements_of(step.op, step.inputs);
  for (std::size_t axis = 0; placed && axis < placed->sizes.size(); ++axis) {
    const std::int64_t size = placed->sizes[axis];
    for (std::int64_t length = size - 1; length > 0;
         length = length == size - 1 && size > 3 ? size - 2 : length / 2) {
      for (const bool with_operand : {true, false}) {
        edits.emplace_back(
            [=](Step& edited) { narrow_window(edited, axis, length, with_operand); });
      }
    }
  }
  return edits;
}

}  // namespace optruth::fuzz
