// Faults between ops, of the kinds that optimisers have shipped.
#include "tests/fuzz/planted_passes.h"

#include <algorithm>

#include "conformance/backends/offer.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/numeric/arithmetic.h"
#include "spec/ops/linear_algebra/convolution.h"

namespace optruth {
namespace {

template <class T>
T* op_as(Instruction* instruction) {
  auto* apply = instruction == nullptr ? nullptr : std::get_if<Apply>(&instruction->action);
  return apply != nullptr && apply->op.is<T>() ? &apply->op.as<T>() : nullptr;
}

Instruction* maker_of(Computation& within, ValueId value) {
  const auto found = std::ranges::find_if(within.instructions, [&](const Instruction& each) {
    return std::ranges::count(each.results, value) > 0;
  });
  return found == within.instructions.end() ? nullptr : &*found;
}

Tensor* constant_of(Computation& within, ValueId value) {
  Instruction* maker = maker_of(within, value);
  auto* constant = maker == nullptr ? nullptr : std::get_if<Constant>(&maker->action);
  return constant == nullptr ? nullptr : &constant->value;
}

std::int64_t whole_number(const Tensor& scalar) {
  return signed_value(convert(scalar.at(0), DType::s64));
}

void set_number(Tensor& scalar, std::int64_t number) {
  scalar = Tensor(from_integer(scalar.dtype(), number));
}

// For a loop whose limit is a constant on the right.
Compiler::Pass on_counted_loop(
    const std::function<void(Direction&, Tensor& limit, std::int64_t stride)>& change) {
  return [change](Program& program, Computation&, Instruction& instruction) {
    const auto* loop = std::get_if<While>(&instruction.action);
    if (loop == nullptr) return;
    Computation& test = program.computations[loop->condition.computation];
    Computation& body = program.computations[loop->body.computation];
    Instruction& comparison = test.instructions.back();
    Tensor* limit = constant_of(test, comparison.operands[1]);
    const Tensor* stride = constant_of(body, body.instructions.back().operands[1]);
    if (limit != nullptr && stride != nullptr && limit->dtype() == DType::s32)
      change(op_as<Compare>(&comparison)->comparison_direction, *limit, whole_number(*stride));
  };
}

Compiler::Pass on_known_branch(const std::function<void(Tensor& index, bool is_nested)>& change) {
  return [change](Program& program, Computation& within, Instruction& instruction) {
    if (!std::holds_alternative<Branch>(instruction.action)) return;
    if (Tensor* index = constant_of(within, instruction.operands[0]))
      change(*index, &within != &program.main());
  };
}

template <class T>
Compiler::Pass on_reducer(
    const std::function<void(T& op, Apply& apply, Computation& reducer)>& change) {
  return [change](Program& program, Computation&, Instruction& instruction) {
    T* op = op_as<T>(&instruction);
    if (op == nullptr) return;
    auto& apply = std::get<Apply>(instruction.action);
    if (const std::optional<Callee> callee = apply.combiner ? apply.combiner : apply.predicate)
      change(*op, apply, program.computations[callee->computation]);
  };
}

struct Pair {
  Computation& within;
  Instruction& feeder;
  Instruction& consumer;
};

template <class Feeder, class Consumer>
Compiler::Pass on_pair(const std::function<void(Feeder&, Consumer&, const Pair&)>& change) {
  return [change](Program&, Computation& within, Instruction& instruction) {
    Consumer* consumer = op_as<Consumer>(&instruction);
    Instruction* maker = consumer == nullptr ? nullptr : maker_of(within, instruction.operands[0]);
    if (Feeder* feeder = op_as<Feeder>(maker))
      change(*feeder, *consumer, {within, *maker, instruction});
  };
}

std::vector<PlantedPass> control_faults() {
  return {
      {"trip_count_rounded_down", "while", "(negate|add)\\+while", 2,
       on_counted_loop([](Direction& goes_on, Tensor& limit, std::int64_t stride) {
         if (goes_on == Direction::lt && stride > 1 && whole_number(limit) > 0)
           set_number(limit, whole_number(limit) - stride + 1);
       })},
      {"last_trip_of_a_countdown_lost", "while", "(negate|add)\\+while", 2,
       on_counted_loop([](Direction& goes_on, Tensor&, std::int64_t) {
         if (goes_on == Direction::ge) goes_on = Direction::gt;
       })},
      {"unrolling_drops_the_remainder", "while", "(negate|add)\\+while", 2,
       on_counted_loop([](Direction& goes_on, Tensor& limit, std::int64_t stride) {
         if (goes_on == Direction::lt && stride == 1 && whole_number(limit) > 16)
           set_number(limit, whole_number(limit) / 8 * 8);
       })},
      {"negative_case_takes_the_first", "case", "(negate|add)\\+case", 2,
       on_known_branch([](Tensor& index, bool) {
         if (index.dtype() == DType::s32 && whole_number(index) < 0) set_number(index, 0);
       })},
      {"nested_if_folded_the_wrong_way", "if", ".*\\+if\\+.*\\+if", 8,
       on_known_branch([](Tensor& index, bool is_nested) {
         if (index.dtype() == DType::pred && is_nested) set_number(index, 1 - whole_number(index));
       })},
  };
}

std::vector<PlantedPass> reducer_faults() {
  return {
      {"argmax_tie_goes_to_the_last", "reduce", "reduce", 6,
       on_reducer<Reduce>([](Reduce&, Apply&, Computation& reducer) {
         for (Instruction& each : reducer.instructions) {
           if (op_as<Compare>(&each) != nullptr && reducer.parameters.size() == 4 &&
               each.operands[0] == reducer.parameters[1])
             op_as<Compare>(&each)->comparison_direction = Direction::gt;
         }
       })},
      {"reducer_matched_by_its_last_op", "abs", "reduce_window", 3,
       on_reducer<ReduceWindow>([](ReduceWindow& op, Apply& apply, Computation& reducer) {
         const auto* last = op_as<Elementwise>(&reducer.instructions.back());
         if (last == nullptr || last->kind != Function::maximum || reducer.results.size() > 1)
           return;
         op.combiner = Combiner::maximum;
         apply.combiner.reset();
       })},
      {"second_key_ignored", "sort", "sort", 4,
       on_reducer<Sort>([](Sort& op, Apply& apply, Computation&) {
         op.comparator = Direction::lt;
         apply.predicate.reset();
       })},
  };
}

std::vector<PlantedPass> pair_faults() {
  return {
      {"crop_merged_into_a_window", "reduce_window", "pad\\+reduce_window", 8,
       on_pair<Pad, ReduceWindow>([](Pad& pad, ReduceWindow&, const Pair&) {
         if (!pad.edge_padding_low.empty() && pad.edge_padding_low.back() < 0)
           std::swap(pad.edge_padding_low.back(), pad.edge_padding_high.back());
       })},
      {"padding_of_a_convolution_taken_for_zero", "convolution", "pad\\+convolution", 12,
       on_pair<Pad, Convolution>([](Pad&, Convolution&, const Pair& pair) {
         if (Tensor* fill = constant_of(pair.within, pair.feeder.operands[1])) set_number(*fill, 0);
       })},
      {"inner_stride_forgotten", "slice", "slice\\+slice", 8,
       on_pair<Slice, Slice>([](Slice& inner, Slice& outer, const Pair&) {
         if (inner.strides.empty() || inner.strides[0] == 1 || outer.start_indices[0] == 0) return;
         --outer.start_indices[0];
         --outer.limit_indices[0];
       })},
      {"narrowing_convert_skipped", "convert", "convert\\+convert", 1,
       on_pair<Convert, Convert>([](Convert&, Convert&, const Pair& pair) {
         pair.consumer.operands[0] = pair.feeder.operands[0];
       })},
      {"gather_hoisted_over_scatter", "gather", "scatter\\+gather", 8,
       on_pair<Scatter, Gather>([](Scatter&, Gather&, const Pair& pair) {
         pair.consumer.operands[0] = pair.feeder.operands[0];
       })},
      {"long_axis_not_reversed", "reverse", "reverse", 8300,
       [](Program&, Computation& within, Instruction& instruction) {
         if (auto* op = op_as<Reverse>(&instruction))
           std::erase_if(op->dimensions, [&](std::int64_t axis) {
             return within.values[instruction.operands[0]].dim(axis) > 8192;
           });
       }},
  };
}

}  // namespace

Reply Compiler::run(const Request& request) {
  Program program;
  try {
    texts.push_back(offer_for(request, declared).texts.at(Dialect::stablehlo));
    program = read_program({texts.back(), {}, Dialect::stablehlo});
  } catch (const Error& error) {
    return {error.kind() == ErrorKind::unsupported ? Reply::Kind::withheld : Reply::Kind::rejected,
            {},
            error.message()};
  }
  for (Computation& computation : program.computations) {
    for (Instruction& instruction : computation.instructions) {
      if (pass_) pass_(program, computation, instruction);
    }
    for (Instruction& instruction : computation.instructions) instruction.last_uses.clear();
  }
  Reply reply{.outputs = evaluate_program(program, request.inputs, {declared.freedoms.semantics})};
  if (spoil) spoil(program, reply);
  return reply;
}

const std::vector<PlantedPass>& planted_passes() {
  static const std::vector<PlantedPass> passes = [] {
    std::vector<PlantedPass> all;
    for (const auto faults : {control_faults, reducer_faults, pair_faults})
      std::ranges::copy(faults(), std::back_inserter(all));
    return all;
  }();
  return passes;
}

}  // namespace optruth
