// A move moves enclosures as it moves values. Where its indices or its mask are uncertain, an
// element gets the union of all that they could bring there.
#include "interpreter/eval/implementation.h"
#include "interpreter/eval/moves.h"
#include "interpreter/legal/transfer/steering.h"

namespace optruth::legal {
namespace {

std::vector<Enclosures> moved_planes(const Enclosing& at, std::vector<Enclosures> inputs) {
  const Operands layout = at.operands();
  // Only an op that hands its inputs on has several results, and those may differ in type.
  if (implementation_of(at.step.op).gives_inputs_back) return inputs;
  std::vector<Tensors> planes(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!layout[i].steers()) planes[i] = inputs[i].take_planes();
  }
  std::vector<Tensors> moved(at.results().size());
  for (int plane = 0; plane < 2 * Enclosures(at.results()[0]).parts(); ++plane) {
    Tensors labels(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!layout[i].steers()) labels[i] = std::move(planes[i][plane]);
    }
    for (std::size_t r = 0;
         Tensor & result : move_labels(at.step.op, at.step.call, std::move(labels)))
      moved[r++].push_back(std::move(result));
  }
  std::vector<Enclosures> results;
  for (const Shape& shape : at.results())
    results.emplace_back(shape, std::move(moved[results.size()]));
  return results;
}

// Numbers the elements of all the inputs that are moved, one input after another.
class Sources {
 public:
  explicit Sources(const Enclosing& at) : at_(at), labels_(at.inputs.size()) {
    std::int64_t next = 0;
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      firsts_.push_back(next);
      if (at.operands()[i].steers()) continue;
      labels_[i] = generate({DType::s64, at.value(i).dims()},
                            [&](const Dims&) { return from_bits(DType::s64, next++); });
    }
  }

  Tensor under(const Tensors& inputs) const {
    const Invocation& call = at_.step.call;
    return move_labels(at_.step.op, {inputs, call.results, call.semantics, call.limits},
                       labels_)[0];
  }

  Enclosure enclosure_of(const Scalar& label, int part) const {
    const auto first = std::prev(std::ranges::upper_bound(firsts_, signed_value(label)));
    return at_.at(first - firsts_.begin(), signed_value(label) - *first, part);
  }

 private:
  const Enclosing& at_;
  Tensors labels_;
  Dims firsts_;
};

std::vector<Enclosures> under_all_choices(const Enclosing& at, const SteeringChoices& choices) {
  const Shape& shape = at.results()[0];
  std::int64_t work = shape.elements() * choices.count();
  for (const Tensor& input : at.step.call.inputs) work += input.elements();
  // Between its extremes, a block that is written passes over elements that neither of them covers.
  const bool is_lost = choices.is_too_wide() && at.step.op.definition().has_operand(Role::target);
  if (is_lost || at.results().size() > 1 || !at.run.affords(work)) return at.all(Doubt::choices);

  std::vector<Enclosures> results = moved_planes(at, at.inputs);
  const Tensor values = invoke(at.step.op, at.step.call)[0];
  const Sources sources(at);
  const Tensor canonical = sources.under(at.step.call.inputs);
  choices.for_each([&](const Tensors& inputs) {
    const Tensor chosen = sources.under(inputs);
    for (std::int64_t k = 0; k < shape.elements(); ++k) {
      for (int part = 0; chosen.at(k) != canonical.at(k) && part < results[0].parts(); ++part) {
        Enclosure both = results[0].at(values, k, part);
        both.include(choices.is_too_wide() ? Enclosure::anything(both.dtype, Doubt::choices)
                                           : sources.enclosure_of(chosen.at(k), part));
        if (!both.is_point()) both.doubt = std::max(both.doubt, choices.doubt());
        results[0].set(k, part, both);
      }
    }
  });
  return results;
}

}  // namespace

std::vector<Enclosures> enclose_move(const Enclosing& at) {
  if (std::ranges::all_of(at.inputs, &Enclosures::is_certain)) return at.all(Doubt::none);
  // So that a loop does not fill a table of which nothing is known, again and again.
  const Role first = at.operands()[0].role;
  if (at.inputs[0].everywhere() != Doubt::none && (first == Role::target || first == Role::table))
    return at.all(at.inputs[0].everywhere());
  const SteeringChoices choices(at);
  return choices.is_certain() ? moved_planes(at, std::move(at.inputs))
                              : under_all_choices(at, choices);
}

}  // namespace optruth::legal
