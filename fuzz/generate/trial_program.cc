// The program of a trial. A loop carries all that its steps take from outside as its state, and a
// branch gets that as arguments, but constants stand where they are used.
#include <algorithm>
#include <map>

#include "fuzz/generate/trial.h"
#include "interpreter/ir/builder.h"
#include "interpreter/ir/single_op.h"

namespace optruth::fuzz {
namespace {

// A value of the trial.
struct Origin {
  enum class Kind : std::uint8_t { input, control_input, result };

  std::size_t step;
  Kind kind;
  std::size_t place = 0;

  auto operator<=>(const Origin&) const = default;
};

// A computation that is being built.
struct Frame {
  explicit Frame(Program& program) : builder(program) {}

  Builder builder;
  std::map<Origin, ValueId> values;
  std::optional<ValueId> start_offset;
};

// The steps of a loop or a branch.
struct Block {
  std::size_t first;
  std::size_t last;
  Shapes results{};
  std::vector<Origin> arguments{};
};

ValueId filled(Builder& builder, const Shape& shape, std::int64_t number) {
  const ValueId scalar = builder.constant(Tensor(from_integer(shape.dtype(), number)));
  return shape.rank() == 0 ? scalar : builder.op(BroadcastInDim{shape.dims()}, {scalar});
}

ValueId sum(Builder& builder, ValueId a, ValueId b) {
  const bool is_pred = builder.shape(a).dtype() == DType::pred;
  return builder.op(Elementwise{is_pred ? Function::bit_xor : Function::add}, {a, b});
}

Direction mirrored(Direction direction) {
  using enum Direction;
  return std::array{eq, ne, le, lt, ge, gt}[static_cast<std::size_t>(direction)];
}

class ProgramMaker {
 public:
  explicit ProgramMaker(const Trial& trial) : steps_(trial.steps) {}

  Program make() {
    Frame entry(program_);
    for (std::size_t number = 0; number < steps_.size(); ++number) {
      const Step& step = steps_[number];
      for (std::size_t i = 0; i < step.inputs.size(); ++i) {
        if (step.wires[i].kind == Wire::Kind::parameter)
          entry.values[{number, Origin::Kind::input, i}] =
              entry.builder.parameter(step.inputs[i].shape());
      }
      if (!step.control || step.control->is_constant) continue;
      for (std::size_t i = 0; const Tensor& input : step.control->inputs())
        entry.values[{number, Origin::Kind::control_input, i++}] =
            entry.builder.parameter(input.shape());
    }
    ValueIds returned;
    for (std::size_t next = 0; next < steps_.size();) {
      const ValueIds results = add_next(entry, next, steps_.size());
      if (steps_[next - 1].is_returned || next == steps_.size())
        returned.insert(returned.end(), results.begin(), results.end());
    }
    program_.entry = entry.builder.finish(returned);
    return std::move(program_);
  }

 private:
  Origin origin_of(std::size_t step, std::size_t input) const {
    const Wire& wire = steps_[step].wires[input];
    if (wire.is_own()) return {step, Origin::Kind::input, input};
    return wire.kind == Wire::Kind::result ? Origin{wire.step, Origin::Kind::result}
                                           : origin_of(wire.step, 0);
  }

  ValueId value_of(Frame& frame, const Origin& origin) const {
    if (const auto known = frame.values.find(origin); known != frame.values.end())
      return known->second;
    require(origin.kind != Origin::Kind::result, {}, "a value is used outside its loop or branch");
    const Step& step = steps_[origin.step];
    return frame.values[origin] = frame.builder.constant(
               origin.kind == Origin::Kind::input ? step.inputs[origin.place]
                                                  : step.control->inputs()[origin.place]);
  }

  // The step `next`, or the widest block that starts with it and ends before `end`; and moves on.
  ValueIds add_next(Frame& frame, std::size_t& next, std::size_t end) {
    const std::size_t first = next++;
    for (std::size_t last = end; last-- > first;) {
      const std::optional<Control>& control = steps_[last].control;
      if (!control || control->length != last + 1 - first) continue;
      const Block block = block_of(frame, first, last);
      const auto* counter = std::get_if<Counter>(&control->kind);
      ValueIds results = counter != nullptr
                             ? add_loop(frame, block, *counter)
                             : add_branch(frame, block, std::get<Selector>(control->kind));
      frame.values[{last, Origin::Kind::result}] = results[0];
      next = last + 1;
      return results;
    }
    require(!steps_[first].control, {}, "loops and branches overlap");
    return add_op(frame, first);
  }

  ValueIds add_op(Frame& frame, std::size_t number) {
    const Step& step = steps_[number];
    Builder& builder = frame.builder;
    const BoundOp bound = bind_values(step.op, step.inputs);
    ValueIds operands;
    for (std::size_t i = 0; i < bound.input_count; ++i) {
      ValueId& operand = operands.emplace_back(value_of(frame, origin_of(number, i)));
      const Operand part = step.operand(i);
      if (!frame.start_offset || part.role != Role::start || part.place > 0) continue;
      const DType dtype = step.inputs[i].dtype();
      const ValueId offset = *frame.start_offset;
      operand = sum(
          builder, operand,
          builder.shape(offset).dtype() == dtype ? offset : builder.op(Convert{dtype}, {offset}));
    }
    Apply apply = with_computation(step, program_);
    apply.op = bound.op;
    ValueIds results = builder.apply(std::move(apply), operands);
    require(!results.empty(), {}, "a step of a program needs a result");
    frame.values[{number, Origin::Kind::result}] = results[0];
    return results;
  }

  ValueIds add_body(Frame& frame, const Block& block) {
    for (std::size_t next = block.first; next < block.last;) add_next(frame, next, block.last);
    return add_op(frame, block.last);
  }

  Block block_of(const Frame& outer, std::size_t first, std::size_t last) const {
    AnyOp op = steps_[last].op;
    Block block{first, last, resolve_op(op, shapes_of(steps_[last].inputs))};
    const auto take = [&](const Origin& origin) {
      if (outer.values.contains(origin) && std::ranges::count(block.arguments, origin) == 0)
        block.arguments.push_back(origin);
    };
    for (std::size_t number = first; number <= last; ++number) {
      for (std::size_t i = 0; i < steps_[number].inputs.size(); ++i) take(origin_of(number, i));
      for (std::size_t i = 0; number < last && i < 2; ++i)
        take({number, Origin::Kind::control_input, i});
    }
    return block;
  }

  // The input from outside that each trip replaces by its result.
  std::optional<Origin> carried_by(const Block& block) const {
    for (std::size_t number = block.last + 1; number-- > block.first;) {
      const Step& step = steps_[number];
      for (std::size_t i = 0; i < step.inputs.size(); ++i) {
        const Origin origin = origin_of(number, i);
        const bool is_outer = origin.kind == Origin::Kind::input || origin.step < block.first;
        if (is_outer && !step.operand(i).is_index() && step.operand(i).role != Role::init &&
            step.inputs[i].shape() == block.results[0])
          return origin;
      }
    }
    return std::nullopt;
  }

  // The state: the results so far, the counter, and the arguments.
  ValueIds add_loop(Frame& outer, Block block, const Counter& counter) {
    counter.course();
    const std::optional<Origin> carried = carried_by(block);
    const Origin limit{block.last, Origin::Kind::control_input, 1};
    if (carried) std::erase(block.arguments, *carried);
    if (outer.values.contains(limit)) block.arguments.push_back(limit);
    const std::size_t count = block.results.size();
    ValueIds state;
    for (const Shape& shape : block.results)
      state.push_back(carried && state.empty() ? value_of(outer, *carried)
                                               : filled(outer.builder, shape, 0));
    state.push_back(value_of(outer, {block.last, Origin::Kind::control_input, 0}));
    for (const Origin& origin : block.arguments) state.push_back(outer.values.at(origin));
    const Shapes shapes = outer.builder.shapes(state);
    const auto enter = [&](Frame& frame) {
      ValueIds own;
      for (const Shape& shape : shapes) own.push_back(frame.builder.parameter(shape));
      for (std::size_t i = count + 1; const Origin& origin : block.arguments)
        frame.values[origin] = own[i++];
      return own;
    };

    Frame test(program_);
    ValueIds sides = {enter(test)[count], value_of(test, limit)};
    if (counter.is_mirrored) std::swap(sides[0], sides[1]);
    const Compare goes_on{counter.is_mirrored ? mirrored(counter.goes_on) : counter.goes_on};
    const Callee condition{test.builder.finish({test.builder.op(goes_on, sides)})};

    Frame body(program_);
    ValueIds next = enter(body);
    if (carried) body.values[*carried] = next[0];
    if (counter.moves_starts) body.start_offset = next[count];
    const ValueIds made = add_body(body, block);
    require(body.builder.shapes(made) == block.results, {}, "the steps do not fit their loop");
    for (std::size_t i = 0; i < count; ++i)
      next[i] = carried && i == 0 ? made[0] : sum(body.builder, next[i], made[i]);
    next[count] =
        sum(body.builder, next[count], filled(body.builder, shapes[count], counter.stride));

    ValueIds results =
        outer.builder.append(While{condition, {body.builder.finish(next)}}, state, shapes);
    results.resize(count + (counter.is_returned ? 1 : 0));
    return results;
  }

  ValueIds add_branch(Frame& outer, const Block& block, const Selector& selector) {
    require(selector.place < selector.branches, {}, "no branch holds the steps");
    Branch branch;
    ValueIds operands = {value_of(outer, {block.last, Origin::Kind::control_input})};
    for (std::int64_t number = 0; number < selector.branches; ++number) {
      Frame frame(program_);
      Builder& builder = frame.builder;
      const bool has_steps = number == selector.place || number % 2 == 0;
      for (std::size_t i = 0; has_steps && i < block.arguments.size(); ++i) {
        const ValueId argument = operands.emplace_back(outer.values.at(block.arguments[i]));
        frame.values[block.arguments[i]] = builder.parameter(outer.builder.shape(argument));
      }
      ValueIds results = has_steps ? add_body(frame, block) : ValueIds(block.results.size());
      require(!has_steps || builder.shapes(results) == block.results, {},
              "the steps do not fit their branch");
      for (std::size_t i = 0; number != selector.place && i < results.size(); ++i) {
        const ValueId mark = filled(builder, block.results[i], number + 1);
        results[i] = has_steps ? sum(builder, results[i], mark) : mark;
      }
      branch.branches.push_back({builder.finish(results)});
    }
    return outer.builder.append(branch, operands, block.results);
  }

  const std::vector<Step>& steps_;
  Program program_;
};

}  // namespace

Program Trial::program() const {
  return is_program() ? ProgramMaker(*this).make()
                      : single_op_program(steps[0].op, steps[0].inputs);
}

}  // namespace optruth::fuzz
