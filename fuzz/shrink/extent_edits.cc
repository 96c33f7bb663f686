// Which axes must shrink together is not spelled out for each op. It is found by asking validation
// about ever larger sets of axes of one extent.
#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "fuzz/features/features.h"
#include "fuzz/generate/step_shapes.h"
#include "fuzz/shrink/edits.h"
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

std::int64_t& extent_of(StepShapes& shapes, std::size_t input, std::size_t axis) {
  return input < shapes.inputs.size() ? shapes.inputs[input][axis]
                                      : (*bound_extents(shapes.op))[axis];
}

Slots slots_of(StepShapes shapes) {
  std::map<std::tuple<std::size_t, std::size_t, std::int64_t>, Slot> by_part;
  const std::size_t count = shapes.inputs.size();
  const bool goes_by_group = count > kMostApart || find_index_map(shapes.op);
  if (const Dims* extents = bound_extents(shapes.op)) shapes.inputs.push_back(*extents);
  const Operands layout = operands_of(shapes.op, shapes.inputs.size());
  for (std::size_t i = 0; i < shapes.inputs.size(); ++i) {
    const std::size_t part = goes_by_group ? layout[i].group : i;
    for (std::size_t axis = 0; axis < shapes.inputs[i].size(); ++axis) {
      by_part.try_emplace({part, axis, shapes.inputs[i][axis]}, Slot{{}, axis})
          .first->second.inputs.push_back(i);
    }
  }
  Slots slots;
  for (const auto& entry : by_part) slots.push_back(entry.second);
  return slots;
}

void shorten(StepShapes& shapes, const Slots& slots, std::int64_t length) {
  for (const Slot& slot : slots) {
    for (const std::size_t input : slot.inputs) extent_of(shapes, input, slot.axis) -= length;
  }
}

// The fewest slots, `first` among them, that can lose an element together.
std::optional<Slots> linked_with(StepShapes shapes, const Slots& all, std::size_t first) {
  constexpr std::size_t kMostOthers = 10;
  const auto extent = [&](const Slot& slot) {
    return extent_of(shapes, slot.inputs[0], slot.axis);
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
      StepShapes shorter = shapes;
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

void erase_inputs(Step& step, std::size_t first, std::size_t count) {
  step.inputs.erase(step.inputs.begin() + first, step.inputs.begin() + first + count);
  step.wires.erase(step.wires.begin() + first, step.wires.begin() + first + count);
}

}  // namespace

Edits shorter_axes(const Step& step) {
  StepShapes shapes(step);
  const Slots all = slots_of(shapes);
  const bool has_negative_index = features_of({{step}}).contains(Trait::negative_index);
  Edits edits;
  const auto append = [&](const Slots& slots, std::int64_t extent) {
    for (const auto& stretch : stretches(extent)) {
      edits.emplace_back([slots, stretch](Step& edited) {
        StepShapes shorter(edited);
        shorten(shorter, slots, stretch.second);
        if (shorter.fit()) shorter.impose(edited, stretch.first);
      });
      if (!has_negative_index) continue;
      // A back end may count it from the end.
      edits.emplace_back([slots, stretch, extent](Step& edited) {
        StepShapes shorter(edited);
        shorten(shorter, slots, stretch.second);
        if (!shorter.fit()) return;
        shorter.impose(edited, stretch.first);
        change_indices(edited, [&](std::size_t, std::int64_t index) {
          return index < 0 && index >= -extent ? std::min<std::int64_t>(index + stretch.second, -1)
                                               : index;
        });
      });
    }
  };
  std::map<std::int64_t, Slots> by_extent;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::int64_t extent = extent_of(shapes, all[i].inputs[0], all[i].axis);
    if (extent <= 1) continue;
    by_extent[extent].push_back(all[i]);
    if (const std::optional<Slots> slots = linked_with(shapes, all, i)) append(*slots, extent);
  }
  // A fault may need two axes to be equally long.
  for (const auto& [extent, slots] : by_extent) {
    if (slots.size() > 1) append(slots, extent);
  }
  return edits;
}

Edits shorter_operand(const Dims& dims) {
  Edits edits;
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    for (const auto& stretch : dims[axis] > 1 ? stretches(dims[axis]) : decltype(stretches(0))()) {
      edits.emplace_back([dims, axis, stretch](Step& edited) {
        StepShapes shorter(edited);
        for (Dims& input : shorter.inputs) {
          if (input == dims) input[axis] -= stretch.second;
        }
        if (shorter.fit()) shorter.impose(edited, stretch.first);
      });
    }
  }
  return edits;
}

Edits fewer_operands(const Step& step) {
  const std::size_t count = step.inputs.size();
  Edits edits;
  const Operands layout = operands_of(step.op, count);
  if (step.op.definition().takes_one_list()) {
    for (const auto& stretch : count > 1 ? stretches(count) : decltype(stretches(0))()) {
      edits.emplace_back(
          [stretch](Step& edited) { erase_inputs(edited, stretch.first, stretch.second); });
    }
  } else if (layout.run_count() > 1 && layout.run_length() > 1) {
    for (std::size_t place = 0; place < layout.run_length(); ++place) {
      edits.emplace_back([place, count](Step& edited) {
        const std::vector<OperandGroup>& groups = edited.op.definition().operands;
        for (std::size_t group = groups.size(); group-- > 0;) {
          if (groups[group].repeats)
            erase_inputs(edited, Operands(groups, count).first_of_group(group) + place, 1);
        }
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
