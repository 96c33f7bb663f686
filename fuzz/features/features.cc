#include "fuzz/features/features.h"

#include <algorithm>
#include <cmath>

#include "interpreter/ir/single_op.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"
#include "spec/registry/operands.h"
#include "spec/types/names.h"

namespace optruth::fuzz {
namespace {

constexpr auto kIncidental = std::to_array<std::string_view>(
    {"rank 0", "extent 1", "one window", "ties", "index -1", "last valid start",
     "one past the last start", "window partly outside", "implicit index vector", "one operand",
     "type: s32", "type: f32", "index type: s32", "combiner: replace", "select: ge"});

class EdgeFinder {
 public:
  EdgeFinder(const Step& step, Edges& edges) : op_(step.op), inputs_(step.inputs), edges_(edges) {}

  void run() {
    const Shapes results = resolve_op(op_, shapes_of(inputs_));
    add_sizes(inputs_.empty() ? results[0]
                              : inputs_[std::holds_alternative<Select>(op_) ? 1 : 0].shape());
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const Tensor& input = inputs_[i];
      add("empty tensor", input.elements() == 0 && !is_index_input(op_, i, inputs_.size()));
      add("over 1,000 elements", input.elements() > 1000);
      add("over 100,000 elements", input.elements() > 100'000);
      if (is_index_input(op_, i, inputs_.size())) continue;
      const bool is_mask = input.dtype() == DType::pred && is_mask_input(op_, i, inputs_.size()) &&
                           inputs_[2].dtype() != DType::pred;
      if (!is_mask) add_type(input.dtype());
      if (info(input.dtype()).is(kFloat | kComplex)) add_values(input);
    }
    add("empty tensor", !results.empty() && results[0].elements() == 0);
    const bool joins = std::holds_alternative<Concatenate>(op_);
    add("one operand", joins && inputs_.size() == 1);
    add("several operands", joins ? inputs_.size() > 2 : !inputs_.empty() && results.size() > 1);
    add("over 30 operands", inputs_.size() > 30 || results.size() > 30);
    add("over 100 operands", inputs_.size() > 100 || results.size() > 100);
    for (const auto& [name, value] : attributes_of(op_)) add_attribute(name, value);
    add_index_edges(op_, inputs_, edges_);
    if (const auto* pool = std::get_if<SelectAndScatter>(&op_))
      add_windows(*pool, inputs_[1].dims());
    if (const auto* pool = std::get_if<ReduceWindow>(&op_)) add_windows(*pool, results[0].dims());
    if (computations_of(op_).predicate) add_ties();
  }

 private:
  void add(std::string_view edge, bool holds = true) {
    if (holds && !edges_.contains(edge)) edges_.emplace(edge);
  }

  void add_sizes(const Shape& main) {
    add("rank 0", main.rank() == 0);
    add("rank over 1", main.rank() > 1);
    add("rank over 3", main.rank() > 3);
    for (const std::int64_t extent : main.dims()) {
      add("extent 1", extent == 1);
      add("extent over 4", extent > 4);
      add("extent over 16", extent > 16);
      add("extent over 100", extent > 100);
    }
  }

  void add_type(DType dtype) {
    add(fmt::format("type: {}", dtype));
    add("floats", info(dtype).is(kFloat | kComplex));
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
    constexpr auto kKinds = std::to_array<std::string_view>(
        {"NaN", "infinity", "-0", "subnormal", "data that may round"});
    for (std::size_t i = 0; i < found.size(); ++i) add(kKinds[i], found[i]);
  }

  void add_attribute(std::string_view name, const AttributeValue& value) {
    if (const auto* word = std::get_if<std::string>(&value)) {
      if (*word != "NOTYPE")
        add(fmt::format("{}: {}", name == "dtype" ? "result type" : name, *word));
    } else if (const auto* flag = std::get_if<bool>(&value)) {
      add(name, *flag);
    } else if (const auto* pairs = std::get_if<PaddingPairs>(&value)) {
      for (const auto& [low, high] : *pairs) add_attribute("edge_padding", Dims{low, high});
    } else if (const auto* list = std::get_if<Dims>(&value)) {
      for (const std::int64_t entry : *list) {
        add("padding", name.starts_with("edge_padding") && entry > 0);
        add("negative padding", name.starts_with("edge_padding") && entry < 0);
        add("interior padding",
            (name == "interior_padding" && entry > 0) || (name == "base_dilations" && entry > 1));
        add("dilated window", name == "window_dilations" && entry > 1);
        add("strides", name.ends_with("strides") && entry > 1);
      }
      add("axes out of order", (name.ends_with("dimensions") || name == "permutation") &&
                                   name != "window_dimensions" && !std::ranges::is_sorted(*list));
    }
  }

  template <class Pool>
  void add_windows(const Pool& op, const Dims& counts) {
    for (std::size_t axis = 0; axis < counts.size() && !is_empty(counts); ++axis) {
      const std::int64_t low = std::get<PaddingPairs>(op.padding)[axis][0];
      const std::int64_t high = std::get<PaddingPairs>(op.padding)[axis][1];
      const std::int64_t last_start = (counts[axis] - 1) * op.window_strides[axis] - low;
      add("overlapping windows",
          counts[axis] > 1 && op.window_strides[axis] < op.window_dimensions[axis]);
      add("window of padding alone",
          low >= op.window_dimensions[axis] || (high > 0 && last_start >= inputs_[0].dims()[axis]));
    }
    add(count_elements(counts) > 1 ? "several windows" : "one window");
  }

  void add_ties() {
    const Tensor& keys = inputs_[0];
    for (std::int64_t i = 1; i < keys.elements(); ++i) {
      if (compare({Direction::eq}, keys.at(i - 1), keys.at(i))) return add("ties");
    }
  }

  Op op_;
  const Tensors& inputs_;
  Edges& edges_;
};

void add_step(const Step& step, Edges& edges) {
  for (const auto& [name, value] : attributes_of(step.op)) {
    const auto* axis = std::get_if<std::int64_t>(&value);
    if (axis != nullptr && *axis < 0) edges.emplace("negative axis");
    if (value == AttributeValue(true)) edges.emplace(name);
    if (value == AttributeValue("same")) edges.emplace("same padding");
  }
  if (std::ranges::count(step.wires, Wire::Kind::constant, &Wire::kind) > 0)
    edges.emplace("constant indices");
  if (std::ranges::count(step.wires, Wire::Kind::operand, &Wire::kind) > 0)
    edges.emplace("input read from the operand");
  EdgeFinder(core_step(step), edges).run();
}

}  // namespace

Step core_step(const Step& step) {
  if (row_of(step.op).is_core()) return step;
  BoundOp bound = bind_values(step.op, step.inputs);
  const Tensors inputs(step.inputs.begin(), step.inputs.begin() + bound.input_count);
  const Shapes shapes = shapes_of(inputs);
  const Shapes results = resolve_op(bound.op, shapes);
  const std::optional<CoreForm> form = core_form_of(bound.op, shapes, results);
  if (!form ||
      !(std::holds_alternative<Scatter>(form->op) || std::holds_alternative<Concatenate>(form->op)))
    return {bound.op, inputs};
  Tensors arguments;
  for (const Argument& argument : form->arguments) {
    if (argument.source == Argument::Source::input) {
      arguments.push_back(inputs[argument.input].reshaped(argument.shape.dims()));
    } else {
      arguments.emplace_back(argument.shape, std::as_bytes(std::span(argument.values)));
    }
  }
  return {form->op, arguments};
}

Edges edges_of(const Trial& trial) {
  if (trial.refusal) return {"invalid", "breaks " + trial.refusal->rule()};
  Edges edges;
  if (trial.steps.size() > 1) edges.emplace("chain");
  for (const Step& step : trial.steps) add_step(step, edges);
  return edges;
}

bool is_incidental(std::string_view edge) { return std::ranges::count(kIncidental, edge) > 0; }

}  // namespace optruth::fuzz
