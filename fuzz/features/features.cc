#include "fuzz/features/features.h"

#include <algorithm>
#include <cmath>

#include "interpreter/ir/single_op.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/constraints.h"
#include "spec/ops/pointwise/elementwise.h"
#include "spec/registry/direct_form.h"
#include "spec/registry/operands.h"
#include "spec/types/names.h"
#include "spec/types/overloaded.h"

namespace optruth::fuzz {
namespace {

class FeatureFinder {
 public:
  FeatureFinder(const Step& step, Features& features)
      : op_(step.op), inputs_(step.inputs), features_(features) {}

  void run() {
    const Shapes results = resolve_op(op_, shapes_of(inputs_));
    const Operands layout = operands_of(op_, inputs_.size());
    const bool starts_with_mask = inputs_.size() > 1 && layout[0].role == Role::mask;
    add_sizes(inputs_.empty() ? results[0] : inputs_[starts_with_mask ? 1 : 0].shape());
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const Tensor& input = inputs_[i];
      add(Trait::over_1000_elements, input.elements() > 1000);
      add(Trait::over_100000_elements, input.elements() > 100'000);
      if (layout[i].is_index()) continue;
      add(Trait::empty_tensor, input.elements() == 0);
      if (i > 0 || !starts_with_mask || input.dtype() != DType::pred) add_type(input.dtype());
      if (info(input.dtype()).is(kFloat | kComplex)) add_values(input);
    }
    add(Trait::empty_tensor, !results.empty() && results[0].elements() == 0);
    add_counts(results.size());
    for (const Field& field : fields_of(op_)) add_attribute(field);
    add_index_features(op_, inputs_, features_);
    // With keys, each term has a window. Otherwise each element of a result has one.
    if (has_attribute(op_.definition(), Meaning::window_sizes))
      add_windows(layout.find(Role::keys) ? inputs_[*layout.find(Role::terms)].dims()
                                          : results[0].dims());
    if (has_attribute(op_.definition(), Meaning::comparison)) add_ties();
  }

 private:
  void add(const Feature& feature, bool holds = true) {
    if (holds) features_.insert(feature);
  }

  void add_counts(std::size_t results) {
    const OpDefinition& definition = op_.definition();
    const bool joins =
        definition.takes_one_list() && definition.op_class == OpClass::move && results == 1;
    add(Trait::one_operand, joins && inputs_.size() == 1);
    add(Trait::several_operands, joins ? inputs_.size() > 2 : !inputs_.empty() && results > 1);
    add(Trait::over_30_operands, inputs_.size() > 30 || results > 30);
    add(Trait::over_100_operands, inputs_.size() > 100 || results > 100);
  }

  void add_sizes(const Shape& main) {
    add(Trait::rank_0, main.rank() == 0);
    add(Trait::rank_over_1, main.rank() > 1);
    add(Trait::rank_over_3, main.rank() > 3);
    for (const std::int64_t extent : main.dims()) {
      add(Trait::extent_1, extent == 1);
      add(Trait::extent_over_4, extent > 4);
      add(Trait::extent_over_16, extent > 16);
      add(Trait::extent_over_100, extent > 100);
      add(Trait::extent_over_8192, extent > 8192);
    }
  }

  void add_type(DType dtype) {
    add({Trait::data_type, dtype});
    add(Trait::floats, info(dtype).is(kFloat | kComplex));
  }

  // Of a sample, since the kinds of value are spread evenly over a large tensor.
  void add_values(const Tensor& tensor) {
    constexpr std::int64_t kSample = 2000;
    const double least = smallest_normal(part_type(tensor.dtype()));
    std::array<bool, 5> found{};
    for (std::int64_t i = 0; i < std::min(tensor.elements(), kSample); ++i) {
      for (const Scalar& part : {real_part(tensor.at(i)), imag_part(tensor.at(i))}) {
        const double value = part.bits == 0 ? 0 : to_double(part);
        found[0] |= std::isnan(value);
        found[1] |= std::isinf(value);
        found[2] |= value == 0 && std::signbit(value);
        found[3] |= value != 0 && std::abs(value) < least;
        found[4] |=
            std::isfinite(value) && (value != std::trunc(value) || std::abs(value) > 0x1p24);
      }
    }
    constexpr auto kKinds = std::to_array(
        {Trait::nan, Trait::infinity, Trait::negative_zero, Trait::subnormal, Trait::may_round});
    for (std::size_t i = 0; i < found.size(); ++i) add(kKinds[i], found[i]);
  }

  void add_attribute(const Field& field) {
    std::visit(Overloaded{[&](bool* flag) { add(Feature::flag(field.name), *flag); },
                          [&](DType* dtype) { add({Trait::result_type, *dtype}); },
                          [&](const Choice&) { add_choice(field); },
                          [&](Dims* list) { add_list(field.meaning, *list); },
                          [&](Padding* padding) {
                            for (const auto& [low, high] : std::get<PaddingPairs>(*padding))
                              add_list(Meaning::edge_padding, {low, high});
                          },
                          [](const auto&) {}},
               field.member);
  }

  void add_choice(const Field& field) {
    if (field.meaning == Meaning::own && is_default_choice(op_.definition(), field)) return;
    Feature feature = Feature::choice(field.name, std::get<std::string>(value_of(field)));
    feature.is_plainest_choice =
        (field.meaning == Meaning::combiner && named_combiner_of(op_) == Combiner::replace) ||
        (field.meaning == Meaning::comparison && named_comparison_of(op_) == Direction::ge);
    add(feature);
  }

  void add_list(Meaning meaning, const Dims& list) {
    for (const std::int64_t entry : list) {
      add(Trait::padding, meaning == Meaning::edge_padding && entry > 0);
      add(Trait::negative_padding, meaning == Meaning::edge_padding && entry < 0);
      add(Trait::interior_padding, (meaning == Meaning::interior_padding && entry > 0) ||
                                       (meaning == Meaning::base_dilations && entry > 1));
      add(Trait::dilated_window, meaning == Meaning::window_dilations && entry > 1);
      add(Trait::window_over_4, meaning == Meaning::window_sizes && entry > 4);
      add(Trait::strides, meaning == Meaning::strides && entry > 1);
    }
    add(Trait::axes_out_of_order, (meaning == Meaning::axes || meaning == Meaning::result_axes) &&
                                      !std::ranges::is_sorted(list));
  }

  void add_windows(const Dims& counts) {
    const Dims& sizes = *find_attribute<Dims>(op_, Meaning::window_sizes);
    const Dims& strides = *find_attribute<Dims>(op_, Meaning::strides);
    const auto& padding =
        std::get<PaddingPairs>(*find_attribute<Padding>(op_, Meaning::window_padding));
    for (std::size_t axis = 0; axis < counts.size() && !is_empty(counts); ++axis) {
      const auto [low, high] = padding[axis];
      const std::int64_t last_start = (counts[axis] - 1) * strides[axis] - low;
      add(Trait::overlapping_windows, counts[axis] > 1 && strides[axis] < sizes[axis]);
      add(Trait::window_of_padding,
          low >= sizes[axis] || (high > 0 && last_start >= inputs_[0].dims()[axis]));
    }
    add(count_elements(counts) > 1 ? Trait::several_windows : Trait::one_window);
  }

  void add_ties() {
    const Tensor& keys = inputs_[0];
    for (std::int64_t i = 1; i < keys.elements(); ++i) {
      if (compare({Direction::eq}, keys.at(i - 1), keys.at(i))) return add(Trait::ties);
    }
  }

  AnyOp op_;
  const Tensors& inputs_;
  Features& features_;
};

// So that an addition is known for one, whichever op it is part of.
void add_lowered_function(const Step& step, Features& features) {
  const Program program = single_op_program(step.op, step.inputs);
  for (const Instruction& instruction : program.main().instructions) {
    const auto* apply = std::get_if<Apply>(&instruction.action);
    const std::optional<Function> function =
        apply == nullptr ? std::nullopt : function_of(apply->op.definition());
    if (function && combiner_of({*function}))
      features.insert(Feature::choice("combiner", name_of(*combiner_of({*function}))));
  }
}

void add_step(const Step& step, Features& features) {
  // Resolving or lowering the op would hide these.
  AnyOp op = step.op;
  for (const Field& field : fields_of(op)) {
    std::visit(Overloaded{[&](bool* flag) {
                            if (*flag) features.insert(Feature::flag(field.name));
                          },
                          [&](std::optional<DType>* dtype) {
                            if (*dtype) features.insert(Feature::flag(field.name));
                          },
                          [&](std::int64_t* number) {
                            if (field.meaning == Meaning::axis && *number < 0)
                              features.emplace(Trait::negative_axis);
                          },
                          [&](Padding* padding) {
                            if (*padding == Padding(PaddingMode::same))
                              features.emplace(Trait::same_padding);
                          },
                          [](const auto&) {}},
               field.member);
  }
  for (std::size_t i = 0; i < step.wires.size(); ++i) {
    if (step.wires[i].kind == Wire::Kind::constant)
      features.emplace(step.operand(i).is_index() ? Trait::constant_indices
                                                  : Trait::constant_operands);
  }
  if (step.reducer != Reducer::named)
    features.insert(Feature::choice("reducer", reducer_name(step.reducer)));
  if (step.control) add_control_features(*step.control, features);
  if (std::ranges::count(step.wires, Wire::Kind::operand, &Wire::kind) > 0)
    features.emplace(Trait::input_read_from_operand);
  const Step direct = direct_step(step);
  FeatureFinder(direct, features).run();
  if (!direct.op.definition().is_in_text() &&
      !has_attribute(direct.op.definition(), Meaning::combiner))
    add_lowered_function(step, features);
}

}  // namespace

Step direct_step(const Step& step) {
  if (step.op.definition().is_in_text()) return step;
  BoundOp bound = bind_values(step.op, step.inputs);
  const Tensors inputs(step.inputs.begin(), step.inputs.begin() + bound.input_count);
  const Shapes shapes = shapes_of(inputs);
  const Shapes results = resolve_op(bound.op, shapes);
  const std::optional<DirectForm> form = direct_form_of(bound.op, shapes, results);
  if (!form) return {bound.op, inputs};
  const AnyOp direct = form->op;
  if (!direct.definition().has_operand(Role::indices) && !direct.definition().takes_one_list())
    return {bound.op, inputs};
  Tensors arguments;
  for (const Argument& argument : form->arguments) {
    if (argument.source == Argument::Source::input) {
      arguments.push_back(inputs[argument.input].reshaped(argument.shape.dims()));
    } else if (argument.source == Argument::Source::zeros) {
      arguments.emplace_back(argument.shape);
    } else {
      arguments.emplace_back(argument.shape, std::as_bytes(std::span(argument.values)));
    }
  }
  return {direct, arguments};
}

Features features_of(const Trial& trial) {
  if (trial.refusal) return {Trait::invalid, Feature::broken_rule(trial.refusal->rule())};
  Features features;
  if (trial.steps.size() > 1) features.emplace(Trait::chain);
  for (const Step& step : trial.steps) add_step(step, features);
  return features;
}

}  // namespace optruth::fuzz
