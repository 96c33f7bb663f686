// Edits that take out an axis of extent 1.
#include <algorithm>
#include <set>

#include "fuzz/shrink/axis_removal.h"
#include "fuzz/shrink/edits.h"
#include "fuzz/shrink/step_shapes.h"
#include "spec/types/overloaded.h"

namespace optruth::fuzz {
namespace {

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
  if (is_indexed(step)) return fewer_indexed_axes(step);
  Edits edits;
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

}  // namespace optruth::fuzz
