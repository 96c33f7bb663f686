#include "fuzz/generate/reducers.h"

#include <algorithm>

#include "fuzz/generate/trial.h"
#include "interpreter/ir/builder.h"
#include "interpreter/numeric/arithmetic.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// A computation of two tuples of scalars.
struct Scalars {
  Builder& builder;
  ValueIds a{};
  ValueIds b{};

  ValueId function(Function kind, const ValueIds& operands) const {
    return builder.op(Elementwise{kind}, operands);
  }
  ValueId holds(ValueId x, Direction direction, ValueId y) const {
    return builder.op(Compare{direction}, {x, y});
  }
  ValueId pick(ValueId first_wins, std::size_t place) const {
    return builder.op(Select{}, {first_wins, a[place], b[place]});
  }
  ValueId or_on_a_tie(ValueId wins, Direction second) const {
    const ValueId tie = holds(a[0], Direction::eq, b[0]);
    return function(Function::bit_or,
                    {wins, function(Function::bit_and, {tie, holds(a[1], second, b[1])})});
  }
  ValueIds extreme(Direction value, Direction index) const {
    const ValueId beats = holds(a[0], value, b[0]);
    const ValueId wins = function(Function::bit_or, {beats, holds(a[0], Direction::ne, a[0])});
    return {pick(wins, 0), pick(or_on_a_tie(wins, index), 1)};
  }
};

struct ReducerRow {
  std::string_view name;
  std::vector<Combiner> neutral{};  // For each operand, a combiner whose neutral value is its init.
  int accepts = 0;
  ValueIds (*build)(const Scalars& s) = nullptr;
};

const std::vector<ReducerRow>& reducer_rows() {
  using enum Direction;
  constexpr int kOrdered = kInteger | kFloat;
  static const std::vector<ReducerRow> rows = {
      {"named"},
      {"argmax",
       {Combiner::maximum, Combiner::add},
       kOrdered,
       [](const Scalars& s) { return s.extreme(gt, lt); }},
      {"argmin",
       {Combiner::minimum, Combiner::add},
       kOrdered,
       [](const Scalars& s) { return s.extreme(lt, lt); }},
      {"last argmax",
       {Combiner::maximum, Combiner::add},
       kOrdered,
       [](const Scalars& s) { return s.extreme(gt, gt); }},
      {"maximum by select",
       {Combiner::maximum},
       kOrdered,
       [](const Scalars& s) -> ValueIds { return {s.pick(s.holds(s.a[0], ge, s.b[0]), 0)}; }},
      {"largest magnitude",
       {Combiner::add},
       kSigned | kFloat,
       [](const Scalars& s) -> ValueIds {
         return {s.function(Function::maximum,
                            {s.function(Function::abs, s.a), s.function(Function::abs, s.b)})};
       }},
      {"sum and maximum",
       {Combiner::add, Combiner::maximum},
       kOrdered,
       [](const Scalars& s) -> ValueIds {
         return {s.function(Function::add, {s.a[0], s.b[0]}),
                 s.function(Function::maximum, {s.a[1], s.b[1]})};
       }},
      {"sum plus product",
       {Combiner::add},
       kInteger,
       [](const Scalars& s) -> ValueIds {
         const ValueIds both = {s.a[0], s.b[0]};
         return {s.function(Function::add, {s.function(Function::add, both),
                                            s.function(Function::multiply, both)})};
       }},
      {"two keys",
       {Combiner::add, Combiner::add},
       kOrdered,
       [](const Scalars& s) -> ValueIds {
         return {s.or_on_a_tie(s.holds(s.a[0], lt, s.b[0]), gt)};
       }},
  };
  return rows;
}

const ReducerRow& reducer_row(Reducer reducer) {
  return reducer_rows()[static_cast<std::size_t>(reducer)];
}

std::size_t build_computation(Reducer reducer, std::span<const DType> dtypes, Program& program) {
  Builder builder(program);
  Scalars scalars{builder};
  // A comparison takes its operands' elements in pairs, and a combiner takes one tuple after the
  // other.
  for (const DType dtype : dtypes) {
    scalars.a.push_back(builder.parameter({dtype, {}}));
    if (reducer == Reducer::two_keys) scalars.b.push_back(builder.parameter({dtype, {}}));
  }
  for (std::size_t i = scalars.b.size(); i < dtypes.size(); ++i)
    scalars.b.push_back(builder.parameter({dtypes[i], {}}));
  return builder.finish(reducer_row(reducer).build(scalars));
}

// Most often each element's position, as an argmax has it.
Tensor second_operand(const Dims& dims, const Draw& draw) {
  const Shape shape(DType::s32, dims);
  if (Draw::one_in(4)) return draw.tensor(shape);
  std::int64_t position = 0;
  return generate(shape, [&](const Dims&) { return from_integer(DType::s32, position++); });
}

}  // namespace

std::string_view reducer_name(Reducer reducer) { return reducer_row(reducer).name; }

bool has_op(Reducer reducer, const OpDefinition& op) {
  Program program;
  build_computation(reducer, std::vector(reducer_row(reducer).neutral.size(), DType::s32), program);
  return std::ranges::any_of(program.computations[0].instructions, [&](const Instruction& each) {
    return &std::get<Apply>(each.action).op.definition() == &op;
  });
}

std::vector<Reducer> reducers_for(const OpDefinition& op) {
  if (!op.is_in_text() || op.operands.empty() || !op.operands[0].repeats) return {};
  if (has_attribute(op, Meaning::comparison)) return {Reducer::two_keys};
  if (!has_attribute(op, Meaning::combiner)) return {};
  return {Reducer::argmax,
          Reducer::argmin,
          Reducer::last_argmax,
          Reducer::maximum_by_select,
          Reducer::largest_magnitude,
          Reducer::sum_and_maximum,
          Reducer::sum_plus_product};
}

void give_reducer(Step& step, Reducer reducer, const Draw& draw) {
  const ReducerRow& row = reducer_row(reducer);
  const std::vector<OperandGroup>& groups = step.op.definition().operands;
  require(step.inputs.size() == groups.size() && !accumulator_of(step.op) &&
              info(step.inputs[0].dtype()).is(row.accepts),
          {}, "the reducer does not suit the step");
  for (std::size_t i = groups.size(); i-- > 0;) {
    const bool is_init = groups[i].role == Role::init;
    if (is_init) step.inputs[i] = Tensor(neutral_value(row.neutral[0], step.inputs[i].dtype()));
    if (row.neutral.size() == 1 || !groups[i].repeats) continue;
    step.inputs.insert(step.inputs.begin() + i + 1,
                       is_init ? Tensor(neutral_value(row.neutral[1], DType::s32))
                               : second_operand(step.inputs[i].dims(), draw));
    step.wires.emplace(step.wires.begin() + i + 1);
  }
  if (auto* combiner = find_attribute<Combiner>(step.op, Meaning::combiner))
    *combiner = Combiner::replace;
  step.reducer = reducer;
}

Apply with_computation(const Step& step, Program& program) {
  Apply apply{step.op};
  if (step.reducer == Reducer::named) return apply;
  const ReducerRow& row = reducer_row(step.reducer);
  std::vector<DType> dtypes;
  for (std::size_t i = 0; i < step.inputs.size() && step.operand(i).group == 0; ++i)
    dtypes.push_back(step.inputs[i].dtype());
  require(dtypes.size() == row.neutral.size() && info(dtypes[0]).is(row.accepts), {},
          "the reducer does not suit the step");
  (step.reducer == Reducer::two_keys ? apply.predicate : apply.combiner) =
      Callee{build_computation(step.reducer, dtypes, program)};
  return apply;
}

}  // namespace optruth::fuzz
