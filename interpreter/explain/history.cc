#include "interpreter/explain/history.h"

#include "interpreter/eval/implementation.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/index_arithmetic.h"

namespace optruth {
namespace {

Lineage lineage_of(const Tensor& value, const std::any& fact) {
  return fact.has_value() ? std::any_cast<Lineage>(fact) : Lineage{{.dims = value.dims()}};
}

// Whether the step writes onto a target, with no window near that element. A window out of range
// is taken to be at its nearest place, so that a skipped one is still told of.
bool passes_by(const Application& step, std::int64_t offset) {
  if (!step.op.definition().has_operand(Role::target)) return false;
  const std::optional<Placements> placed = placements_of(step.op, step.call.inputs);
  if (!placed || offset >= step.call.results[0].elements()) return false;
  const Dims index = index_of(offset, placed->operand);
  bool is_covered = false;
  placed->for_each([&](const Dims& /*position*/, const std::vector<Scalar>& start) {
    bool covers = true;
    for (std::size_t axis = 0; axis < start.size(); ++axis) {
      const std::int64_t first =
          clamp_start(start[axis], placed->sizes[axis], placed->operand[axis]);
      covers &= first <= index[axis] && index[axis] < first + placed->sizes[axis];
    }
    is_covered |= covers;
  });
  return !is_covered;
}

class Recorder final : public Observer {
 public:
  // Ends a run once the wanted step has been shown.
  struct Done : std::exception {};

  struct Wanted {
    StepKey key;
    std::int64_t offset;
    const std::function<void(const RecordedStep&)>& visit;
  };

  explicit Recorder(const Wanted* wanted) : wanted_(wanted) {}

  TrackedValues run(const History& history) {
    TrackedValues inputs;
    for (const Tensor& input : history.inputs)
      inputs.push_back({input, Lineage{{Origin::Kind::input, {}, inputs.size(), input.dims()}}});
    return observe_program(history.program, std::move(inputs), history.how, *this);
  }

  TrackedValues apply(Application step) override {
    std::vector<Lineage> inputs;
    for (const Tensor& input : step.call.inputs)
      inputs.push_back(lineage_of(input, step.facts[inputs.size()]));
    if (implementation_of(step.op).is_view)
      return {{invoke(step.op, std::move(step.call))[0], inputs[0]}};
    if (wanted_ != nullptr && step.key == wanted_->key) {
      wanted_->visit({step, invoke(step.op, step.call), std::move(inputs)});
      throw Done();
    }
    const bool passes =
        wanted_ != nullptr && step.key.iteration > 0 && passes_by(step, wanted_->offset);
    TrackedValues results;
    for (Tensor& result : invoke(step.op, std::move(step.call))) {
      Lineage lineage{{Origin::Kind::step, step.key, results.size(), result.dims()}};
      if (passes) {
        const Lineage& target =
            inputs[*operands_of(step.op, inputs.size()).find(Role::target, results.size())];
        lineage.passes = target.passes + 1;
        lineage.before = target.before;
      }
      results.push_back({std::move(result), std::move(lineage)});
    }
    return results;
  }

 private:
  const Wanted* wanted_;
};

}  // namespace

std::vector<Origin> History::origins_of_results() const {
  std::vector<Origin> origins;
  for (const Tracked& result : Recorder(nullptr).run(*this))
    origins.push_back(lineage_of(result.tensor, result.fact).origin);
  return origins;
}

void History::look(const StepKey& key, std::int64_t offset,
                   const std::function<void(const RecordedStep&)>& visit) const {
  const Recorder::Wanted wanted{key, offset, visit};
  try {
    Recorder(&wanted).run(*this);
  } catch (const Recorder::Done&) {
    return;
  }
}

}  // namespace optruth
