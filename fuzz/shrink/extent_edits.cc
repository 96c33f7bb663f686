// Which axes must shrink together is not spelled out for each op. It is found by asking validation
// about ever larger sets of axes of one extent.
#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "fuzz/shrink/edits.h"
#include "fuzz/shrink/step_shapes.h"
#include "interpreter/eval/placements.h"
#include "spec/ops/constraints.h"
#include "spec/ops/index_map.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// One axis, of all the inputs that play one part; or of the extents that the op takes as an input.
struct Slot {
  std::vector<std::size_t> inputs;
  std::size_t axis;
};
using Slots = std::vector<Slot>;

constexpr std::size_t kMostApart = 4;

std::int64_t& extent_of(Layout& layout, std::size_t input, std::size_t axis) {
  return input < layout.inputs.size() ? layout.inputs[input][axis]
                                      : (*bound_extents(layout.op))[axis];
}

Slots slots_of(Layout layout) {
  std::map<std::tuple<std::size_t, std::size_t, std::int64_t>, Slot> by_part;
  const std::size_t count = layout.inputs.size();
  const bool is_scatter = std::holds_alternative<Scatter>(layout.op);
  const bool are_alike =
      count > kMostApart && !std::holds_alternative<DynamicUpdateSlice>(layout.op);
  if (const Dims* extents = bound_extents(layout.op)) layout.inputs.push_back(*extents);
  for (std::size_t i = 0; i < layout.inputs.size(); ++i) {
    const std::size_t part = is_scatter  ? (i >= count / 2 ? 1 : 0) + (i > count / 2 ? 1 : 0)
                             : are_alike ? 0
                                         : i;
    for (std::size_t axis = 0; axis < layout.inputs[i].size(); ++axis) {
      by_part.try_emplace({part, axis, layout.inputs[i][axis]}, Slot{{}, axis})
          .first->second.inputs.push_back(i);
    }
  }
  Slots slots;
  for (const auto& entry : by_part) slots.push_back(entry.second);
  return slots;
}

void shorten(Layout& layout, const Slots& slots, std::int64_t length) {
  for (const Slot& slot : slots) {
    for (const std::size_t input : slot.inputs) extent_of(layout, input, slot.axis) -= length;
  }
}

// The fewest slots, `first` among them, that can lose an element together.
std::optional<Slots> linked_with(Layout layout, const Slots& all, std::size_t first) {
  constexpr std::size_t kMostOthers = 10;
  const auto extent = [&](const Slot& slot) {
    return extent_of(layout, slot.inputs[0], slot.axis);
  };
  Slots others;
  for (std::size_t i = 0; i < all.size() && others.size() < kMostOthers; ++i) {
    if (all[i].inputs[0] != all[first].inputs[0] && extent(all[i]) == extent(all[first]))
      others.push_back(all[i]);
  }
  for (int size = 0; size < static_cast<int>(kMostApart); ++size) {
    for (unsigned chosen = 0; chosen < 1U << others.size(); ++chosen) {
      if (std::popcount(chosen) != size) continue;
      Slots slots = {all[first]};
      for (std::size_t i = 0; i < others.size(); ++i) {
        if ((chosen >> i & 1) != 0) slots.push_back(others[i]);
      }
      Layout shorter = layout;
      shorten(shorter, slots, 1);
      if (shorter.fit()) return slots;
    }
  }
  return std::nullopt;
}

// Stretches of an axis to take out: nearly all of it, then ever shorter ones.
std::vector<std::pair<std::int64_t, std::int64_t>> stretches(std::int64_t extent) {
  constexpr std::int64_t kMostPlaces = 8;
  std::vector<std::pair<std::int64_t, std::int64_t>> all = {{1, extent - 1}, {0, extent - 1}};
  for (std::int64_t length = extent / 2; length > 0 && extent > 2; length /= 2) {
    all.emplace_back(extent - length, length);
    const std::int64_t places =
        extent / length <= (length == 1 ? 4 : 1) * kMostPlaces ? extent / length : 1;
    for (std::int64_t place = 0; place < places; ++place) {
      if (place * length != extent - length) all.emplace_back(place * length, length);
    }
  }
  // A fault in the tail of a vector loop needs the extent's remainder.
  for (auto width = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(extent - 1));
       width >= 4; width /= 2)
    all.emplace_back(extent - width, width);
  return all;
}

// Takes the front off the windows, and keeps their ends as far from the operand's as they were.
void narrow_window(Step& step, std::size_t axis, std::int64_t length, bool with_operand) {
  const Tensors before = step.inputs;
  Layout layout(step);
  const auto* scatter = std::get_if<Scatter>(&layout.op);
  const std::size_t operands = scatter != nullptr ? before.size() / 2 : 1;
  for (std::size_t i = 0; i < operands; ++i) {
    if (with_operand) layout.inputs[i][axis] -= length;
    if (scatter == nullptr) continue;
    const Dims windowed = window_axes_of(*scatter, std::ssize(layout.inputs[i]));
    layout.inputs[operands + 1 + i][scatter->update_window_dims[std::ranges::find(windowed, axis) -
                                                                windowed.begin()]] -= length;
  }
  if (auto* gather = std::get_if<Gather>(&layout.op)) gather->slice_sizes[axis] -= length;
  if (auto* slice = std::get_if<DynamicSlice>(&layout.op)) slice->slice_sizes[axis] -= length;
  if (std::holds_alternative<DynamicUpdateSlice>(layout.op)) layout.inputs[1][axis] -= length;
  if (!layout.fit()) return;
  layout.impose(step, 0);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (is_index_input(step.op, i, before.size())) step.inputs[i] = before[i];
  }
  if (with_operand) return;
  change_indices(step, [&](std::size_t addressed, std::int64_t index) {
    return addressed == axis ? index + length : index;
  });
}

template <class Pool>
void append_pool_edits(const Pool& op, Edits& edits) {
  const auto add = [&](std::int64_t start, auto change) {
    edits.emplace_back([=](Step& edited) {
      Layout layout(edited);
      resolve_op(layout.op, shapes_of(edited.inputs));
      Pool& pool = std::get<Pool>(layout.op);
      change(layout, pool, std::get<PaddingPairs>(pool.padding));
      if (layout.fit()) layout.impose(edited, start);
    });
  };
  for (std::size_t axis = 0; axis < op.window_dimensions.size(); ++axis) {
    for (const int side : {0, 1}) {
      // The axis keeps one element at one end, and nothing slides along it.
      add(side, [axis](Layout& layout, Pool& pool, PaddingPairs& padding) {
        for (Dims& dims : layout.inputs) {
          if (!dims.empty()) dims[axis] = 1;
        }
        pool.window_dimensions[axis] = pool.window_strides[axis] = 1;
        padding[axis] = {0, 0};
      });
      // What negative padding hides is cut off the operand.
      add(side == 0 ? 0 : INT64_MAX,
          [axis, side](Layout& layout, Pool& /*pool*/, PaddingPairs& padding) {
            const std::int64_t hidden = -std::min<std::int64_t>(padding[axis][side], 0);
            for (Dims& dims : std::span(layout.inputs).first(layout.inputs.size() / 2))
              dims[axis] -= hidden;
            padding[axis][side] += hidden;
          });
      add(INT64_MAX, [axis, side](Layout& /*layout*/, Pool& pool, PaddingPairs& padding) {
        --pool.window_dimensions[axis];
        --padding[axis][side];
      });
    }
  }
}

void erase_inputs(Step& step, std::size_t first, std::size_t count) {
  step.inputs.erase(step.inputs.begin() + first, step.inputs.begin() + first + count);
  step.wires.erase(step.wires.begin() + first, step.wires.begin() + first + count);
}

}  // namespace

Edits shorter_axes(const Step& step) {
  Layout layout(step);
  const Slots all = slots_of(layout);
  Edits edits;
  const auto append = [&](const Slots& slots, std::int64_t extent) {
    for (const auto& stretch : stretches(extent)) {
      edits.emplace_back([slots, stretch](Step& edited) {
        Layout shorter(edited);
        shorten(shorter, slots, stretch.second);
        if (shorter.fit()) shorter.impose(edited, stretch.first);
      });
    }
  };
  std::map<std::int64_t, Slots> by_extent;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::int64_t extent = extent_of(layout, all[i].inputs[0], all[i].axis);
    if (extent <= 1) continue;
    by_extent[extent].push_back(all[i]);
    if (const std::optional<Slots> slots = linked_with(layout, all, i)) append(*slots, extent);
  }
  // A fault may need two axes to be equally long.
  for (const auto& [extent, slots] : by_extent) {
    if (slots.size() > 1) append(slots, extent);
  }
  return edits;
}

Edits narrower_windows(const Step& step) {
  const std::optional<Placements> placed = placements_of(step.op, step.inputs);
  Edits edits;
  if (const auto* pool = std::get_if<SelectAndScatter>(&step.op)) append_pool_edits(*pool, edits);
  if (const auto* pool = std::get_if<ReduceWindow>(&step.op)) append_pool_edits(*pool, edits);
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

Edits fewer_operands(const Step& step) {
  const std::size_t count = step.inputs.size();
  Edits edits;
  if (std::holds_alternative<Concatenate>(step.op) ||
      std::holds_alternative<nd4j::Stack>(step.op) || std::holds_alternative<Sort>(step.op)) {
    for (const auto& stretch : count > 1 ? stretches(count) : decltype(stretches(0))()) {
      edits.emplace_back(
          [stretch](Step& edited) { erase_inputs(edited, stretch.first, stretch.second); });
    }
  } else if (computations_of(step.op).combiner && count > 3) {
    for (std::size_t i = 0; i < count / 2; ++i) {
      edits.emplace_back([i, count](Step& edited) {
        erase_inputs(edited, (count + 1) / 2 + i, 1);
        erase_inputs(edited, i, 1);
      });
    }
  }
  return edits;
}

Edits smaller_anyhow(const Step& step) {
  std::set<std::int64_t> extents;
  for (const Tensor& input : step.inputs) extents.insert(input.dims().begin(), input.dims().end());
  Edits edits;
  for (const auto& stretch :
       step.inputs.size() > 2 ? stretches(std::ssize(step.inputs)) : decltype(stretches(0))()) {
    edits.emplace_back(
        [stretch](Step& edited) { erase_inputs(edited, stretch.first, stretch.second); });
  }
  for (const std::int64_t extent : extents) {
    for (std::int64_t shorter = 1; shorter < std::min<std::int64_t>(extent, 4); ++shorter) {
      edits.emplace_back([extent, shorter](Step& edited) {
        for (Tensor& input : edited.inputs) {
          Dims dims = input.dims();
          std::ranges::replace(dims, extent, shorter);
          input =
              generate({input.dtype(), dims}, [&](const Dims& index) { return input.at(index); });
        }
      });
    }
  }
  return edits;
}

}  // namespace optruth::fuzz
