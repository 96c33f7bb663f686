// Some faults show only when a compiler fuses or simplifies: starts that it knows, padding that it
// folds into a window, a loop whose trips it counts, a value that is overwritten while still
// needed.
#include <algorithm>

#include "fuzz/generate/indices.h"
#include "fuzz/generate/variations.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

constexpr std::size_t kMostSteps = 12;
constexpr std::int64_t kMostStepElements = 4000;
constexpr std::int64_t kMostLoopElements = 20'000;
constexpr std::int64_t kMostConstantElements = 300;

template <class T>
const T& one_of(const std::vector<T>& choices) {
  return choices[Draw::between(0, std::ssize(choices) - 1)];
}

// Roughly the elements that it visits.
std::int64_t work_of(const Step& step) {
  AnyOp op = step.op;
  std::int64_t work = resolve_op(op, shapes_of(step.inputs)).at(0).elements();
  if (const Dims* window = find_attribute<Dims>(op, Meaning::window_sizes))
    work *= count_elements(*window);
  for (const Tensor& input : step.inputs) work += input.elements();
  return work;
}

bool merges(const OpDefinition& feeder, const OpDefinition& op) {
  return std::ranges::count(fuzzing_of(op).merges_with, feeder.name) > 0;
}

class ProgramDraw {
 public:
  ProgramDraw(const Repertoire& repertoire, const Draw& draw, Semantics semantics)
      : repertoire_(repertoire), draw_(draw), trial_{{}, semantics} {}

  std::optional<Trial> around(const OpDefinition& main) {
    const bool is_wrapper = is_control(main);
    const std::size_t length =
        Draw::one_in(6) ? Draw::between(5, kMostSteps - 2) : Draw::among({1, 1, 1, 2, 2, 3, 4});
    for (std::size_t before = Draw::between(0, length - 1); before > 0; --before)
      add_motif(*one_of(repertoire_.links), length);
    if (!add_motif(is_wrapper ? *one_of(repertoire_.links) : main, kMostSteps)) return std::nullopt;
    for (std::size_t tries = 0; size() < length && tries < kMostSteps; ++tries)
      add_motif(!is_wrapper && Draw::one_in(3) ? main : *one_of(repertoire_.links), length);

    if (is_wrapper && !wrap(main)) return std::nullopt;
    for (int more = 0; more < 2 && !repertoire_.controls.empty() && Draw::one_in(6); ++more)
      wrap(*one_of(repertoire_.controls));
    if (!trial_.is_program() || trial_.ops().size() > kMostSteps) return std::nullopt;
    // A value that nothing takes would be dropped, and its ops would not be tested.
    for (std::size_t number = 0; number + 1 < size(); ++number)
      trial_.steps[number].is_returned |= !is_taken(number);
    return settles(trial_) ? std::optional(std::move(trial_)) : std::nullopt;
  }

 private:
  std::size_t size() const { return trial_.steps.size(); }

  bool is_taken(std::size_t number) const {
    return std::ranges::any_of(trial_.steps, [&](const Step& step) {
      return std::ranges::any_of(step.wires, [&](const Wire& wire) {
        return wire.kind == Wire::Kind::result && wire.step == number;
      });
    });
  }

  static bool settles(Trial& trial) try {
    settle(trial);
    return true;
  } catch (const Error&) {
    return false;
  }

  // The op alone, with a partner before or after it, or within another op's reducer.
  bool add_motif(const OpDefinition& op, std::size_t most) {
    if (size() >= most) return false;
    if (std::ranges::count(repertoire_.fillers, &op) > 0)
      return add_step(op, Reducer::named, false);
    std::vector<OpChain> pairs;
    std::vector<std::pair<const OpDefinition*, Reducer>> hosts;
    for (const OpDefinition* other : repertoire_.partners) {
      if (merges(*other, op)) pairs.push_back({other, &op});
      if (merges(op, *other)) pairs.push_back({&op, other});
    }
    if (op.op_class == OpClass::pointwise && Draw::one_in(4)) {
      for (const OpDefinition* host : repertoire_.partners) {
        for (const Reducer reducer : reducers_for(*host)) {
          if (has_op(reducer, op)) hosts.emplace_back(host, reducer);
        }
      }
    }
    if (!hosts.empty()) {
      const auto& [host, reducer] = one_of(hosts);
      return add_step(*host, reducer, false);
    }
    if (pairs.empty() || Draw::one_in(3)) return add_step(op, draw_reducer(op, 2), false);
    const OpChain& pair = one_of(pairs);
    if (!add_step(*pair[0], Reducer::named, false) ||
        !add_step(*pair[1], draw_reducer(*pair[1], 6), true))
      return false;
    if (pair[0] == pair[1] && Draw::one_in(3)) add_step(op, Reducer::named, true);
    return true;
  }

  static Reducer draw_reducer(const OpDefinition& op, int rarity) {
    const std::vector<Reducer> reducers = reducers_for(op);
    return reducers.empty() || !Draw::one_in(rarity) ? Reducer::named : one_of(reducers);
  }

  bool add_step(const OpDefinition& op, Reducer reducer, bool is_merged) {
    constexpr int kTries = 4;
    for (int tries = 0; tries < kTries; ++tries) {
      const std::size_t before = size();
      try {
        if (try_step(op, reducer, is_merged)) return true;
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): another draw may suit the feeder.
      }
      trial_.steps.resize(before);
      results_.resize(before);
    }
    return false;
  }

  bool try_step(const OpDefinition& op, Reducer reducer, bool is_merged) {
    Setting setting = draw_.setting();
    const bool is_fed = size() > 0 && !op.operands.empty();
    const std::size_t feeder =
        !is_fed || is_merged || !Draw::one_in(6) ? size() - 1 : Draw::between(0, size() - 1);
    if (is_fed) setting.operand = results_[feeder].shape();
    Sample sample = draw_sample(op, Draw(setting));
    Step step{std::move(sample.op), std::move(sample.inputs)};
    if (reducer != Reducer::named) give_reducer(step, reducer, draw_);
    if (is_fed && !feed(step, feeder)) return false;
    if (size() > 1 && Draw::one_in(3)) feed(step, Draw::between(0, size() - 1));
    make_constants(step);
    if (is_merged && !Draw::one_in(4)) share_scalars(step);
    if (!is_merged && !step.inputs.empty() && Draw::one_in(2)) read_from_operand(step);
    step.is_returned = Draw::one_in(8);
    return push(std::move(step));
  }

  bool push(Step step) {
    AnyOp op = step.op;
    const std::int64_t most =
        draw_.setting().has_long_axis ? 20 * kMostStepElements : kMostStepElements;
    if (resolve_op(op, shapes_of(step.inputs)).at(0).elements() > most) return false;
    results_.push_back(evaluate_step(step, trial_.semantics).at(0));
    trial_.steps.push_back(std::move(step));
    return true;
  }

  // Indices stay as they were drawn, since they may have to keep a promise.
  bool feed(Step& step, std::size_t feeder) const {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Operand operand = step.operand(i);
      if (!step.wires[i].is_own() || operand.is_index() || operand.role == Role::init ||
          operand.role == Role::matrix || step.inputs[i].shape() != results_[feeder].shape())
        continue;
      step.inputs[i] = results_[feeder];
      step.wires[i] = {Wire::Kind::result, feeder};
      return true;
    }
    return false;
  }

  // Frameworks write an init or a padding value as a constant. A compiler also folds other ones.
  static void make_constants(Step& step) {
    const bool knows_indices = Draw::one_in(3);
    const bool knows_scalars = !Draw::one_in(4);
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Operand operand = step.operand(i);
      Tensor& input = step.inputs[i];
      if (!step.wires[i].is_own()) continue;
      const bool is_scalar = operand.role == Role::init || operand.role == Role::fill;
      const bool is_small = input.elements() <= kMostConstantElements;
      if (operand.is_index() ? !knows_indices || !is_small
          : is_scalar        ? !knows_scalars
                             : !is_small || !Draw::one_in(i == 0 ? 10 : 4))
        continue;
      step.wires[i].kind = Wire::Kind::constant;
      if (!operand.is_index() && operand.role != Role::matrix && input.elements() > 1 &&
          Draw::one_in(3))
        input = Tensor(input.shape(), input.at(0));
    }
  }

  // Padding is merged into the next op only if it is that op's init, or the zero of a product.
  void share_scalars(Step& step) {
    Step& feeder = trial_.steps.back();
    const std::optional<std::size_t> fill =
        operands_of(feeder.op, feeder.inputs.size()).find(Role::fill);
    if (!fill || !feeder.wires[*fill].is_own()) return;
    const Operands layout = operands_of(step.op, step.inputs.size());
    const std::optional<std::size_t> own =
        layout.find(Role::init) ? layout.find(Role::init) : layout.find(Role::fill);
    Tensor& value = feeder.inputs[*fill];
    const bool is_shared =
        own && step.wires[*own].is_own() && step.inputs[*own].shape() == value.shape();
    value = is_shared ? step.inputs[*own] : Tensor(from_integer(value.dtype(), 0));
    feeder.wires[*fill].kind = Wire::Kind::constant;
    if (is_shared) step.wires[*own].kind = Wire::Kind::constant;
  }

  // Makes an input of the step a slice of its operand, where one could be.
  void read_from_operand(Step& step) {
    const Tensor operand = step.inputs[0];
    std::size_t input = step.inputs.size() - 1;
    while (input > 0 && step.operand(input).is_index()) --input;
    const Shape wanted = step.inputs[input].shape();
    if (input == 0 || wanted.dtype() != operand.dtype() ||
        !std::ranges::equal(wanted.dims(), operand.dims(), std::less_equal()))
      return;
    Slice slice;
    for (std::int64_t axis = 0; axis < wanted.rank(); ++axis) {
      slice.start_indices.push_back(
          Draw::one_in(2) ? 0 : Draw::between(0, operand.dims()[axis] - wanted.dim(axis)));
      slice.limit_indices.push_back(slice.start_indices.back() + wanted.dim(axis));
    }
    Step read{slice, {operand}};
    // In a loop, this is a scan that works in place.
    if (step.op.definition().has_operand(Role::start) && Draw::one_in(2) &&
        std::ranges::count(repertoire_.partners, &AnyOp(DynamicSlice{}).definition()) > 0) {
      append_starts(draw_, wanted.dims(), read.inputs);
      read = {DynamicSlice{wanted.dims()}, read.inputs};
    }
    read.wires[0] = step.wires[0];
    if (!push(std::move(read))) return;
    step.wires[0] = {Wire::Kind::operand, size() - 1};
    step.wires[input] = {Wire::Kind::result, size() - 1};
    step.inputs[input] = results_.back();
  }

  // Puts some steps into a loop or a branch.
  bool wrap(const OpDefinition& op) {
    constexpr int kTries = 4;
    for (int tries = 0; tries < kTries; ++tries) {
      const std::size_t last = Draw::one_in(2) ? size() - 1 : Draw::between(0, size() - 1);
      const std::size_t length = Draw::one_in(2) ? last + 1 : Draw::between(1, last + 1);
      if (trial_.steps[last].control) continue;
      std::int64_t work = 1;
      bool has_starts = false;
      for (const Step& step : std::span(trial_.steps).subspan(last + 1 - length, length)) {
        work += work_of(step);
        has_starts |= step.op.definition().has_operand(Role::start);
      }
      const bool is_alone = std::ranges::none_of(
          trial_.steps, [](const Step& step) { return step.control.has_value(); });
      Trial wrapped = trial_;
      Control& control = wrapped.steps[last].control.emplace(draw_control(
          op, draw_, std::clamp<std::int64_t>(kMostLoopElements / work, 2, is_alone ? 200 : 4)));
      control.length = length;
      if (auto* counter = std::get_if<Counter>(&control.kind)) counter->moves_starts &= has_starts;
      if (!settles(wrapped)) continue;
      trial_ = std::move(wrapped);
      return true;
    }
    return false;
  }

  const Repertoire& repertoire_;
  const Draw& draw_;
  Trial trial_;
  Tensors results_;  // The first of each step.
};

}  // namespace

bool can_chain(const OpDefinition& op) { return op.is_in_text() && !op.operands.empty(); }

std::optional<Trial> draw_program(const OpDefinition& main, const Repertoire& repertoire,
                                  const Draw& draw, Semantics semantics) {
  if (repertoire.links.empty()) return std::nullopt;
  return ProgramDraw(repertoire, draw, semantics).around(main);
}

}  // namespace optruth::fuzz
