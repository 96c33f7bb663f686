#include "spec/ops/linear_algebra/dot_general.h"

#include "spec/ops/constraints.h"
#include "spec/registry/definition.h"

namespace optruth::dot_general_op {
namespace {

Fields fields(DotGeneral& op) {
  DotAlgorithm& algorithm = op.types.algorithm;
  Fields all = {{"lhs_contracting_dimensions", &op.lhs_contracting_dimensions, Meaning::lhs_axes},
                {"rhs_contracting_dimensions", &op.rhs_contracting_dimensions, Meaning::rhs_axes},
                {"lhs_batching_dimensions", &op.lhs_batching_dimensions, Meaning::lhs_axes},
                {"rhs_batching_dimensions", &op.rhs_batching_dimensions, Meaning::rhs_axes}};
  std::ranges::copy(fields_of(op.types), std::back_inserter(all));
  const Field record = {
      "algorithm",
      Fields{{"lhs_precision_type", Choice(&algorithm.lhs_precision_type)},
             {"rhs_precision_type", Choice(&algorithm.rhs_precision_type)},
             {"accumulation_type", Choice(&algorithm.accumulation_type)},
             {"lhs_component_count", &algorithm.lhs_component_count},
             {"rhs_component_count", &algorithm.rhs_component_count},
             {"num_primitive_operations", &algorithm.num_primitive_operations},
             {"allow_imprecise_accumulation", &algorithm.allow_imprecise_accumulation}}};
  all.push_back(record);
  return all;
}

void require_axes(const Axes& batching, const Axes& contracting, const Shape& operand) {
  require_distinct_axes("dot_general.axes", batching, operand);
  require_distinct_axes("dot_general.axes", contracting, operand);
  require_disjoint("dot_general.axes", batching, contracting);
}

void require_paired(std::string_view kind, const Dims& left, const Dims& right,
                    InputShapes inputs) {
  require(take(inputs[0].dims(), left) == take(inputs[1].dims(), right),
          "dot_general.paired-extents",
          "the {} axes {} of {} and {} of {} must have the same extents", kind, left, inputs[0],
          right, inputs[1]);
}

void require_algorithm(const ProductTypes& types) {
  constexpr std::string_view kRule = "dot_general.algorithm";
  const DotAlgorithm& algorithm = types.algorithm;
  if (!algorithm.is_given()) return;
  for (const WorkingType type :
       {algorithm.lhs_precision_type, algorithm.rhs_precision_type, algorithm.accumulation_type}) {
    require(type != WorkingType::none && info(range_type_of(type)).is(kFloat), kRule,
            "the algorithm needs three float types, but has {}", name_of(type));
  }
  require(std::min({algorithm.lhs_component_count, algorithm.rhs_component_count,
                    algorithm.num_primitive_operations}) > 0,
          kRule, "the counts of the algorithm must all be positive");
  require(std::ranges::all_of(types.precision_config,
                              [](Precision each) { return each == Precision::usual; }),
          kRule, "with an algorithm, precision_config must be DEFAULT");
}

Shapes resolve(DotGeneral& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape& lhs = inputs[0];
  const Shape& rhs = inputs[1];
  require_axes({"lhs_batching_dimensions", op.lhs_batching_dimensions},
               {"lhs_contracting_dimensions", op.lhs_contracting_dimensions}, lhs);
  require_axes({"rhs_batching_dimensions", op.rhs_batching_dimensions},
               {"rhs_contracting_dimensions", op.rhs_contracting_dimensions}, rhs);
  require_paired("batching", op.lhs_batching_dimensions, op.rhs_batching_dimensions, inputs);
  require_paired("contracting", op.lhs_contracting_dimensions, op.rhs_contracting_dimensions,
                 inputs);
  const DType dtype = resolve_product_types("dot_general", op.types, inputs);
  require_algorithm(op.types);
  return {Shape(dtype, joined(take(lhs.dims(), joined(op.lhs_batching_dimensions,
                                                      op.lhs_free_axes(lhs.rank()))),
                              take(rhs.dims(), op.rhs_free_axes(rhs.rank()))))};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "dot_general",
           .hlo_name = "dot",
           .family = Family::linear_algebra,
           .page = "dot_general",
           .op_class = OpClass::contraction,
           .operands = {{"lhs"}, {"rhs"}},
           .prototype = DotGeneral{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::dot_general_op
