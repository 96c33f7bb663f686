// Faults of the kinds that real back ends have shipped, each as a small change to the interpreter.
#include "tests/fuzz/planted_faults.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <utility>

#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/constraints.h"
#include "spec/registry/operands.h"

namespace optruth {
namespace {

using Variation = VariantBackend::Variation;
using Result = std::optional<Tensors>;

template <class T, class Change>
Variation on(const Change& change) {
  return [change](const AnyOp& given, const Invocation& asked) -> Result {
    auto [op, call] = std::pair(given, asked);  // The change may edit both.
    T* typed = op.template is<T>() ? &op.template as<T>() : nullptr;
    return typed == nullptr ? std::nullopt : Result(change(*typed, call));
  };
}

// It computes the op rightly, of changed attributes or inputs.
template <class T, class Change>
Variation misreading(const Change& change) {
  return on<T>([change](T& op, Invocation& call) {
    change(op, call);
    return invoke(op, call);
  });
}

Tensor mapped(const Tensor& tensor, DType dtype,
              const std::function<Scalar(const Scalar&)>& change) {
  return generate({dtype, tensor.dims()}, [&](const Dims& i) { return change(tensor.at(i)); });
}

// `change` gets each index, and the extent of the operand's first axis.
template <class T>
Variation misindexing(const std::function<std::int64_t(const Scalar&, std::int64_t)>& change) {
  return misreading<T>([change](const T& op, Invocation& call) {
    const std::int64_t extent = call.inputs[0].dims().empty() ? 0 : call.inputs[0].dims()[0];
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
      if (!operands_of(op, call.inputs.size())[i].is_index()) continue;
      call.inputs[i] = mapped(call.inputs[i], DType::s64, [&](const Scalar& x) {
        return from_bits(DType::s64, change(x, extent));
      });
    }
  });
}

std::int64_t value_of(const Scalar& x) {
  return x.is(kSigned) ? signed_value(x) : std::min<std::uint64_t>(x.bits, INT64_MAX);
}

Tensors zeros(const Invocation& call) { return {call.results.begin(), call.results.end()}; }
Tensors operands(const Invocation& call) {
  return {call.inputs.begin(), call.inputs.begin() + std::ssize(call.results)};
}

template <class T>
Variation wrong_if(const std::function<bool(const T&, const Invocation&)>& holds,
                   Tensors (*instead)(const Invocation&)) {
  return on<T>([=](const T& op, const Invocation& call) {
    return holds(op, call) ? instead(call) : invoke(op, call);
  });
}

template <class Holds>
bool any_window(const AnyOp& op, const Invocation& call, const Holds& holds) {
  const Placements placed = *placements_of(op, call.inputs);
  bool found = false;
  placed.for_each([&](const Dims&, const std::vector<Scalar>& start) {
    for (std::size_t axis = 0; axis < start.size(); ++axis)
      found |= holds(start[axis], placed.sizes[axis], placed.operand[axis], axis);
  });
  return found;
}

Variation misfolding(const std::function<void(Combiner, std::vector<Scalar>&)>& change) {
  return refolding([change](Combiner combiner, std::vector<Scalar> terms, std::int64_t) {
    change(combiner, terms);
    return fold_left(combiner, terms);
  });
}

Tensors checking_flat_offset(const Scatter& op, const Invocation& call) {
  const Dims& dims = call.inputs[0].dims();
  if (dims.size() != 2 || op.scatter_dims_to_operand_dims != Dims{0, 1} ||
      op.inserted_window_dims != Dims{0, 1} || dims[1] == 0)
    return invoke(op, call);
  Invocation flat = call;
  const Tensor& indices = call.inputs[call.results.size()];
  flat.inputs[call.results.size()] = generate({DType::s64, indices.dims()}, [&](Dims i) {
    const std::int64_t component = std::exchange(i[op.index_vector_dim], 0);
    const std::int64_t row = std::clamp<std::int64_t>(value_of(indices.at(i)), -9999, 9999);
    i[op.index_vector_dim] = 1;
    const std::int64_t offset =
        row * dims[1] + std::clamp<std::int64_t>(value_of(indices.at(i)), -9999999, 9999999);
    return from_bits(DType::s64, offset < 0       ? -1
                                 : component == 0 ? offset / dims[1]
                                                  : offset % dims[1]);
  });
  return invoke(op, flat);
}

Tensors cropping_update(const DynamicUpdateSlice& /*op*/, const Invocation& call) {
  Tensor result = call.inputs[0];
  for_each_index(call.inputs[1].dims(), [&](const Dims& from) {
    Dims to = from;
    for (std::size_t axis = 0; axis < to.size(); ++axis) {
      to[axis] += std::clamp<std::int64_t>(value_of(call.inputs[2 + axis].at(0)), 0, 1 << 30);
      if (to[axis] >= result.dims()[axis]) return;
    }
    result.set(to, call.inputs[1].at(from));
  });
  return {result};
}

Tensors selecting_by_arithmetic(const Select& op, const Invocation& call) {
  const Tensor result = invoke(op, call)[0];
  if (!info(result.dtype()).is(kFloat)) return {result};
  return {mapped(result, result.dtype(),
                 [](const Scalar& x) { return is_zero(x) ? Scalar{x.dtype} : x; })};
}

Tensors padding_with_minus_infinity(SelectAndScatter op, Invocation call) {
  if (op.select != Direction::ge || !info(call.inputs[0].dtype()).is(kFloat))
    return invoke(op, call);
  Pad pad;
  Pad crop;
  for (auto& [low, high] : std::get<PaddingPairs>(op.padding)) {
    if (low < 0 || high < 0) return invoke(op, call);
  }
  for (auto& [low, high] : std::get<PaddingPairs>(op.padding)) {
    crop.edge_padding_low.push_back(-pad.edge_padding_low.emplace_back(std::exchange(low, 0)));
    crop.edge_padding_high.push_back(-pad.edge_padding_high.emplace_back(std::exchange(high, 0)));
  }
  const Tensor lowest(neutral_value(Combiner::maximum, call.inputs[0].dtype()));
  call.inputs[0] = evaluate_op(pad, {call.inputs[0], lowest})[0];
  return evaluate_op(crop, {evaluate_op(op, call.inputs)[0], lowest});
}

// The start of a block of a block is clamped once, against the first operand.
Variation merging_dynamic_slices() {
  const auto last = std::make_shared<std::pair<Tensor, Tensors>>();
  return on<DynamicSlice>([last](const DynamicSlice& op, Invocation& call) {
    if (call.inputs[0].elements() > 0 &&
        call.inputs[0].bytes().data() == last->first.bytes().data()) {
      call.inputs[0] = last->second[0];
      for (std::size_t i = 1; i < call.inputs.size(); ++i) {
        const auto small = [](const Tensor& start) {
          return std::clamp<std::int64_t>(value_of(start.at(0)), -9999, 9999);
        };
        call.inputs[i] =
            Tensor(from_bits(DType::s64, small(call.inputs[i]) + small(last->second[i])));
      }
    }
    Tensors results = invoke(op, call);
    *last = {results[0], call.inputs};
    return results;
  });
}

// An update that is a slice of the operand is read while the operand is written.
Variation reading_its_own_writes() {
  const auto last = std::make_shared<std::tuple<Slice, Tensor, Tensor>>();
  return [last](const AnyOp& op, const Invocation& call) -> Result {
    auto& [slice, sliced, block] = *last;
    if (op.is<Slice>()) {
      *last = {op.as<Slice>(), call.inputs[0], invoke(op, call)[0]};
      return Tensors{block};
    }
    if (!op.is<DynamicUpdateSlice>() || block.elements() == 0 ||
        call.inputs[1].bytes().data() != block.bytes().data() ||
        call.inputs[0].bytes().data() != sliced.bytes().data()) {
      return std::nullopt;
    }
    Tensor result = call.inputs[0];
    for_each_index(block.dims(), [&](const Dims& at) {
      Dims from = at;
      Dims to = at;
      for (std::size_t axis = 0; axis < at.size(); ++axis) {
        from[axis] += slice.start_indices[axis];
        to[axis] += std::clamp<std::int64_t>(value_of(call.inputs[2 + axis].at(0)), 0,
                                             result.dims()[axis] - block.dims()[axis]);
      }
      result.set(to, result.at(from));
    });
    return Tensors{result};
  };
}

template <class T>
Variation spoiling(const std::function<void(const T&, const Invocation&, Tensor&)>& spoil) {
  return on<T>([spoil](const T& op, const Invocation& call) {
    Tensors results = invoke(op, call);
    if (results.back().elements() > 0) spoil(op, call, results.back());
    return results;
  });
}

std::vector<PlantedFault> index_faults() {
  return {
      {"bound_in_the_index_type", "scatter", 140,
       wrong_if<Scatter>(
           [](const Scatter& op, const Invocation& call) {
             return any_window(
                 op, call,
                 [](const Scalar& start, std::int64_t size, std::int64_t extent, std::size_t) {
                   return start.dtype == DType::s8 && value_of(start) + size > 128 &&
                          value_of(start) + size <= extent;
                 });
           },
           operands)},
      {"u8_read_as_signed", "gather", 140, misindexing<Gather>([](const Scalar& x, std::int64_t) {
         return x.dtype == DType::u8 ? signed_value(x) : value_of(x);
       })},
      {"u64_read_as_signed", "dynamic_slice", 4,
       misindexing<DynamicSlice>([](const Scalar& x, std::int64_t) {
         return x.dtype == DType::u64 ? signed_value(x) : value_of(x);
       })},
      {"index_cut_to_32_bits", "scatter", 4,
       misindexing<Scatter>(
           [](const Scalar& x, std::int64_t) { return static_cast<std::int32_t>(value_of(x)); })},
      {"negative_index_wraps", "scatter", 4,
       misindexing<Scatter>([](const Scalar& x, std::int64_t extent) {
         return value_of(x) < 0 ? value_of(x) + extent : value_of(x);
       })},
      {"scatter_clamps", "scatter", 4, misindexing<Scatter>([](const Scalar& x, std::int64_t) {
         return std::max<std::int64_t>(value_of(x), 0);
       })},
      {"start_not_clamped", "gather", 4,
       wrong_if<Gather>([](const Gather& op,
                           const Invocation& call) { return !indices_in_range(op, call.inputs); },
                        zeros)},
      {"last_start_skipped", "scatter", 8,
       wrong_if<Scatter>(
           [](const Scatter& op, const Invocation& call) {
             return any_window(
                 op, call,
                 [](const Scalar& start, std::int64_t size, std::int64_t extent, std::size_t) {
                   return size > 1 && value_of(start) > 0 && value_of(start) == extent - size;
                 });
           },
           operands)},
      {"bounds_on_the_flat_offset", "scatter", 8, on<Scatter>(checking_flat_offset)},
      {"partial_window_applied", "scatter", 6, misreading<Scatter>([](Scatter&, Invocation& call) {
         call.semantics = Semantics::stablehlo;
       })},
      {"update_cropped", "dynamic_update_slice", 4, on<DynamicUpdateSlice>(cropping_update)},
      {"index_map_taken_for_sorted", "scatter", 8,
       misreading<Scatter>(
           [](Scatter& op, Invocation&) { std::ranges::sort(op.scatter_dims_to_operand_dims); })},
      {"batching_pairs_taken_for_sorted", "gather", 12,
       misreading<Gather>([](Gather& op, Invocation& call) {
         Dims sorted = op.start_indices_batching_dims;
         std::ranges::sort(sorted);
         if (take(call.inputs[1].dims(), sorted) ==
             take(call.inputs[1].dims(), op.start_indices_batching_dims))
           op.start_indices_batching_dims = sorted;
       })},
      {"empty_index_vector", "scatter", 3,
       wrong_if<Scatter>([](const Scatter& op,
                            const Invocation&) { return op.scatter_dims_to_operand_dims.empty(); },
                         operands)},
      {"empty_indices_lose_the_operand", "scatter", 2,
       wrong_if<Scatter>([](const Scatter&,
                            const Invocation& call) { return call.inputs.back().elements() == 0; },
                         zeros)},
      {"scalar_index_ignored", "scatter", 3,
       wrong_if<Scatter>(
           [](const Scatter&, const Invocation& call) {
             return call.inputs[call.results.size()].dims().empty();
           },
           operands)},
      {"clamp_lost_between_ops", "dynamic_slice", 6, merging_dynamic_slices()},
      {"update_reads_its_own_writes", "dynamic_update_slice", 6, reading_its_own_writes()},
  };
}

std::vector<PlantedFault> value_faults() {
  const auto chance = std::make_shared<std::minstd_rand>();
  return {
      {"one_collision_dropped", "scatter", 6,
       misfolding([](Combiner combiner, std::vector<Scalar>& terms) {
         if (combiner == Combiner::add && terms.size() > 2) terms.pop_back();
       })},
      {"race_on_many_duplicates", "scatter", 700,
       misfolding([chance](Combiner combiner, std::vector<Scalar>& terms) {
         if (combiner == Combiner::add && terms.size() > 256 && (*chance)() % 2 == 0)
           terms.pop_back();
       })},
      {"nan_lost", "scatter", 4, misfolding([](Combiner combiner, std::vector<Scalar>& terms) {
         if (combiner == Combiner::maximum)
           terms.erase(std::remove_if(terms.begin() + 1, terms.end(), is_nan), terms.end());
       })},
      {"second_result_untouched", "scatter", 6,
       spoiling<Scatter>([](const Scatter&, const Invocation& call, Tensor& result) {
         if (call.results.size() > 1) result = call.inputs[call.results.size() - 1];
       })},
      {"selection_by_arithmetic", "select", 3, on<Select>(selecting_by_arithmetic)},
      {"moved_subnormal_flushed", "gather", 3,
       spoiling<Gather>([](const Gather&, const Invocation&, Tensor& result) {
         if (result.dtype() == DType::f32)
           result = mapped(result, DType::f32, [](const Scalar& x) {
             return std::fpclassify(static_cast<float>(to_double(x))) == FP_SUBNORMAL
                        ? Scalar{x.dtype}
                        : x;
           });
       })},
      {"padding_taken_for_minus_infinity", "select_and_scatter", 5,
       on<SelectAndScatter>(padding_with_minus_infinity)},
      {"tie_goes_to_the_last", "select_and_scatter", 5,
       misreading<SelectAndScatter>([](SelectAndScatter& op, Invocation&) {
         if (op.select == Direction::ge) op.select = Direction::gt;
       })},
      {"output_not_cleared", "select_and_scatter", 4,
       spoiling<SelectAndScatter>(
           [](const SelectAndScatter&, const Invocation& call, Tensor& result) {
             if (call.inputs[1].elements() == 0) result.set(0, from_bits(result.dtype(), 0x55));
           })},
      {"operands_past_32_lost", "concatenate", 40,
       spoiling<Concatenate>([](const Concatenate&, const Invocation& call, Tensor& result) {
         if (call.inputs.size() > 32) result.set(result.elements() - 1, Scalar{result.dtype()});
       })},
      {"empty_operand_ends_the_join", "concatenate", 2,
       wrong_if<Concatenate>([](const Concatenate&,
                                const Invocation& call) { return call.inputs[0].elements() == 0; },
                             zeros)},
      {"vector_tail_lost", "reverse", 17,
       spoiling<Reverse>([](const Reverse&, const Invocation&, Tensor& result) {
         if (result.elements() > 16 && result.dims().back() % 16 == 1 && result.dims().back() > 1)
           result.set(result.elements() - 1, Scalar{result.dtype()});
       })},
      {"negative_padding_misplaced", "pad", 4, misreading<Pad>([](Pad& op, Invocation&) {
         if (!op.edge_padding_low.empty() && op.edge_padding_low[0] < 0)
           std::swap(op.edge_padding_low[0], op.edge_padding_high[0]);
       })},
      {"rank_5_transposed_wrongly", "transpose", 4,
       wrong_if<Transpose>(
           [](const Transpose& op, const Invocation&) { return op.permutation.size() > 4; },
           zeros)},
      {"empty_slice_crashes", "slice", 2, on<Slice>([](const Slice& op, const Invocation& call) {
         if (call.results[0].elements() == 0) throw std::runtime_error("segmentation fault");
         return invoke(op, call);
       })},
      {"nd4j_subtracts_backward", "nd4j.scatter_nd_sub", 4,
       misreading<Scatter>(
           [](Scatter& op, Invocation&) { op.combiner = Combiner::reverse_subtract; })},
  };
}

}  // namespace

const std::vector<PlantedFault>& planted_faults() {
  static const std::vector<PlantedFault> faults = [] {
    std::vector<PlantedFault> all = index_faults();
    std::ranges::copy(value_faults(), std::back_inserter(all));
    return all;
  }();
  return faults;
}

}  // namespace optruth
