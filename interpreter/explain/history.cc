#include "interpreter/explain/history.h"

#include "interpreter/eval/notes.h"

namespace optruth {
namespace {

class Recorder final : public Observer {
 public:
  Recorder(const History& history, std::int64_t wanted) : wanted_(wanted) {
    Tensors inputs = history.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      notes_.attach(inputs[i], {Origin::Kind::input, 0, i, inputs[i].dims()});
    origins = origins_of(evaluate_program(history.program, inputs,
                                          {.semantics = history.semantics, .observer = this}));
  }

  Tensors apply(const Application& step) override {
    Invocation call = step.call;
    if (std::holds_alternative<Reshape>(step.op))
      return {call.inputs[0].reshaped(call.results[0].dims())};
    if (count_ == wanted_) {
      recorded = {step.op,
                  {call.inputs, call.results, call.semantics},
                  step.predicate != nullptr,
                  step.combiner != nullptr,
                  origins_of(call.inputs)};
      recorded.position = step.position;
      call.log = &recorded.log;
    }
    return noted(invoke(step.op, std::move(call)));
  }

  Tensor map(const Closure& /*function*/, const Tensors& operands, Tensor result) override {
    if (count_ == wanted_)
      recorded = {.op = {}, .call = {operands, {result.shape()}}, .origins = origins_of(operands)};
    return noted({std::move(result)})[0];
  }

  std::vector<Origin> origins;
  RecordedStep recorded{};

 private:
  std::vector<Origin> origins_of(const Tensors& values) const {
    std::vector<Origin> found;
    for (const Tensor& value : values) {
      const Origin* origin = notes_.find(value);
      found.push_back(origin != nullptr ? *origin : Origin{.dims = value.dims()});
    }
    return found;
  }

  Tensors noted(Tensors results) {
    for (std::size_t i = 0; i < results.size(); ++i)
      notes_.attach(results[i], {Origin::Kind::step, count_, i, results[i].dims()});
    if (count_++ == wanted_) recorded.results = results;
    return results;
  }

  std::int64_t wanted_;
  std::int64_t count_ = 0;
  Notes<Origin> notes_;
};

}  // namespace

std::vector<Origin> History::origins_of_results() const { return Recorder(*this, -1).origins; }

RecordedStep History::step(std::int64_t number) const { return Recorder(*this, number).recorded; }

}  // namespace optruth
