#include "spec/registry/registry.h"

#include <algorithm>
#include <type_traits>

#include "spec/ops/pointwise/elementwise.h"
#include "spec/types/errors.h"

namespace optruth {
namespace {

std::vector<OpRow> make_table() {
  using Pairwise = nd4j::Pairwise::Kind;
  std::vector<OpRow> table = {
      {"scatter", "scatter", "scatter", Scatter{}},
      {"select_and_scatter", "select-and-scatter", "select_and_scatter", SelectAndScatter{}},
      {"concatenate", "concatenate", "concatenate", Concatenate{}},
      {"gather", "gather", "gather", Gather{}},
      {"slice", "slice", "slice", Slice{}},
      {"dynamic_slice", "dynamic-slice", "dynamic_slice", DynamicSlice{}},
      {"dynamic_update_slice", "dynamic-update-slice", "dynamic_update_slice",
       DynamicUpdateSlice{}},
      {"pad", "pad", "pad", Pad{}},
      {"reverse", "reverse", "reverse", Reverse{}},
      {"iota", "iota", "iota", Iota{}},
      {"get_dimension_size", "get-dimension-size", "get_dimension_size", GetDimensionSize{}},
      {"reshape", "reshape", "reshape", Reshape{}},
      {"transpose", "transpose", "transpose", Transpose{}},
      {"broadcast_in_dim", "broadcast", "broadcast_in_dim", BroadcastInDim{}},
      {"compare", "compare", "compare", Compare{}},
      {"select", "select", "select", Select{}},
      {"convert", "convert", "convert", Convert{}},
      {"tuple", "tuple", "identity", Identity{Identity::Kind::tuple}},
      {"optimization_barrier", "opt-barrier", "identity",
       Identity{Identity::Kind::optimization_barrier}},
      {"bitcast_convert", "bitcast-convert", "bitcast_convert", BitcastConvert{}},
      {"reduce", "reduce", "reduce", Reduce{}},
      {"reduce_window", "reduce-window", "reduce_window", ReduceWindow{}},
      {"sort", "sort", "sort", Sort{}},
      {"nd4j.zeros_as", "", "nd4j/zeros_as", nd4j::ZerosAs{}},
      {"nd4j.shape_of", "", "nd4j/shape_of", nd4j::ShapeOf{}},
      {"nd4j.expand_dims", "", "nd4j/expand_dims", nd4j::ExpandDims{}},
      {"nd4j.reshape", "", "nd4j/reshape", nd4j::Reshape{}},
      {"nd4j.stack", "", "nd4j/stack", nd4j::Stack{}},
      {"nd4j.unstack", "", "nd4j/unstack", nd4j::Unstack{}},
      {"nd4j.tear", "", "nd4j/tear", nd4j::Tear{}},
      {"nd4j.biasadd", "", "nd4j/biasadd", nd4j::BiasAdd{}},
      {"nd4j.maximum", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::maximum}},
      {"nd4j.minimum", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::minimum}},
      {"nd4j.equals", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::equals}},
      {"nd4j.not_equals", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::not_equals}},
      {"nd4j.less", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::less}},
      {"nd4j.less_equal", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::less_equal}},
      {"nd4j.greater", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::greater}},
      {"nd4j.greater_equal", "", "nd4j/pairwise", nd4j::Pairwise{Pairwise::greater_equal}},
      {"nd4j.where", "", "nd4j/where", nd4j::Where{}},
      {"nd4j.select", "", "nd4j/where", nd4j::Select{}},
      {"nd4j.scatter_add", "", "nd4j/scatter", nd4j::Scatter{Combiner::add}},
      {"nd4j.scatter_sub", "", "nd4j/scatter", nd4j::Scatter{Combiner::subtract}},
      {"nd4j.scatter_mul", "", "nd4j/scatter", nd4j::Scatter{Combiner::multiply}},
      {"nd4j.scatter_div", "", "nd4j/scatter", nd4j::Scatter{Combiner::divide}},
      {"nd4j.scatter_max", "", "nd4j/scatter", nd4j::Scatter{Combiner::maximum}},
      {"nd4j.scatter_min", "", "nd4j/scatter", nd4j::Scatter{Combiner::minimum}},
      {"nd4j.scatter_upd", "", "nd4j/scatter", nd4j::Scatter{Combiner::replace}},
      {"nd4j.scatter_nd_add", "", "nd4j/scatter_nd", nd4j::ScatterNdInto{Combiner::add}},
      {"nd4j.scatter_nd_sub", "", "nd4j/scatter_nd", nd4j::ScatterNdInto{Combiner::subtract}},
      {"nd4j.scatter_nd_update", "", "nd4j/scatter_nd", nd4j::ScatterNdInto{Combiner::replace}},
      {"nd4j.scatter_nd", "", "nd4j/scatter_nd", nd4j::ScatterNd{}},
      {"nd4j.scatter_update", "", "nd4j/scatter_update", nd4j::ScatterUpdate{}},
  };
  for (const ElementwiseRow& row : kElementwiseTable) {
    table.push_back({row.name, row.hlo_name, "elementwise", Elementwise{row.kind}});
  }
  return table;
}

// Ops that share a struct differ in its `kind`.
int kind_of(const Op& op) {
  return std::visit(
      [](const auto& typed) {
        if constexpr (requires { typed.kind; }) return static_cast<int>(typed.kind);
        return 0;
      },
      op);
}

}  // namespace

std::span<const OpRow> op_table() {
  static const std::vector<OpRow> table = make_table();
  return table;
}

std::span<const std::string_view> op_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const OpRow& row : op_table()) all.push_back(row.name);
    for (const TextOpRow& row : kTextOps) all.push_back(row.name);
    return all;
  }();
  return names;
}

const OpRow* find_op(std::string_view name) {
  const auto row = std::ranges::find(op_table(), name, &OpRow::name);
  return row == op_table().end() ? nullptr : &*row;
}

const OpRow& op_named(std::string_view name) {
  if (const OpRow* row = find_op(name)) return *row;
  if (std::ranges::count(kTextOps, name, &TextOpRow::name) > 0) {
    fail(ErrorKind::malformed, "the op '{}' exists only in program text", name);
  }
  throw Error(ErrorKind::malformed, unknown_word("op", name, op_names()));
}

const OpRow& row_of(const Op& op) {
  const int kind = kind_of(op);
  for (const OpRow& row : op_table()) {
    if (row.prototype.index() == op.index() && kind_of(row.prototype) == kind) return row;
  }
  fail(ErrorKind::malformed, "there is no op of kind {} in this family", kind);
}

Fields fields_of(Op& op) {
  return std::visit(
      []<class T>(T& typed) {
        if constexpr (std::is_empty_v<T>) {
          return Fields{};
        } else {
          return fields(typed);
        }
      },
      op);
}

Shapes resolve_op(Op& op, InputShapes inputs) {
  const OpRow& row = row_of(op);
  try {
    return std::visit([&](auto& typed) { return resolve(typed, inputs); }, op);
  } catch (const Error& error) {
    throw within(error, row.name);
  }
}

}  // namespace optruth
