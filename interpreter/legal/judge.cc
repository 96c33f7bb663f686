#include "interpreter/legal/judge.h"

#include <utility>

#include "interpreter/eval/placements.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"

namespace optruth {
namespace {

using legal::kComputed;
using legal::kFixed;
using legal::kRounded;
using legal::Tag;
using legal::Tagging;
using legal::Tags;

std::vector<Tags> tag_results(const Tagging& at) {
  const AnyOp& op = at.step.op;
  for (std::size_t i = 0; i < at.inputs.size(); ++i) {
    if (at.operands()[i].is_index() && at.inputs[i].highest() != kFixed)
      return at.all(at.sites.after_freedom());
  }
  if (breaks_promise(op, at.step.call.inputs)) {
    return at.all(
        at.sites.unknown("the indices break a promise of unique_indices or indices_are_sorted"));
  }
  if (holds_for(op, implementation_of(op).lacks_standard))
    return at.all(at.sites.always(kNoStandard));
  switch (op.definition().op_class) {
    case OpClass::move:
      return legal::tag_move(at);
    case OpClass::pointwise:
      return legal::tag_pointwise(at);
    case OpClass::fold:
      return legal::tag_folds(at);
    case OpClass::selection:
      return legal::tag_selection(at);
    case OpClass::inspection:
      return legal::tag_inspection(at);
    case OpClass::control:
      break;
  }
  return legal::tag_map(at);
}

// A value without a fact is fixed.
Tags tags_of(const Tensor& value, std::any fact) {
  return fact.has_value() ? std::any_cast<Tags>(std::move(fact)) : Tags(value.dims());
}

class Judge final : public Observer {
 public:
  Judge(const Program& program, const Freedoms& freedoms)
      : program_(program), freedoms_(freedoms) {}

  Judgement run(const Tensors& inputs, const Tensors& actual, const Limits& limits) {
    TrackedValues fixed;
    for (const Tensor& input : inputs) fixed.push_back({input});
    Tensors canonical;
    std::vector<Tags> tags;
    for (Tracked& result :
         observe_program(program_, std::move(fixed), {freedoms_.semantics, limits}, *this)) {
      tags.push_back(tags_of(result.tensor, std::move(result.fact)));
      canonical.push_back(std::move(result.tensor));
    }
    if (shapes_of(canonical) != shapes_of(actual))
      return {shape_is_open_ ? kLost : Ruling{Legality::wrong}};
    for (std::size_t i = 0; i < actual.size(); ++i) {
      for (std::int64_t k = 0; !tags[i].all_fixed() && k < actual[i].elements(); ++k)
        sites_.observe(tags[i].at(k), actual[i].at(k));
    }
    Judgement judgement{{}, std::vector<Dims>(actual.size())};
    for (std::size_t i = 0; i < actual.size(); ++i) {
      for (std::int64_t k = 0; k < actual[i].elements(); ++k) {
        if (canonical[i].at(k) == actual[i].at(k)) continue;
        const Ruling ruling = rule(tags[i].at(k), canonical[i].at(k), actual[i].at(k));
        if (ruling.legality > judgement.ruling.legality)
          judgement = {ruling, std::vector<Dims>(actual.size())};
        if (ruling.legality == judgement.ruling.legality && !ruling.passes())
          judgement.blamed[i].push_back(k);
      }
    }
    return judgement;
  }

  TrackedValues apply(Application step) override {
    std::vector<Tags> inputs;
    for (std::size_t i = 0; i < step.facts.size(); ++i)
      inputs.push_back(tags_of(step.call.inputs[i], std::move(step.facts[i])));
    if (has_attribute(step.op.definition(), Meaning::nonzero_count)) {
      shape_is_open_ |= any_element(
          step.call.inputs[0], [&](const Scalar& x) { return legal::may_flush(x, freedoms_); });
    }
    std::vector<Tags> tags = tag_results({step, inputs, program_, freedoms_, sites_});
    TrackedValues results;
    for (Tensor& result : invoke(step.op, std::move(step.call))) {
      Tags& own = tags[results.size()];
      results.push_back(
          {std::move(result), own.all_fixed() ? std::any() : std::any(std::move(own))});
    }
    return results;
  }

  void depend_on(const Tracked& value) override {
    const Tag highest = tags_of(value.tensor, value.fact).highest();
    is_lost_ |= highest >= kRounded || (highest == kComputed && any_element(value.tensor, is_nan));
  }

 private:
  static constexpr Ruling kLost{Legality::undecided,
                                "the course of the program follows a freedom or a rounding"};

  Ruling rule(Tag tag, const Scalar& canonical, const Scalar& actual) {
    const bool any_nan =
        tag == kComputed || tag == kRounded || declares(freedoms_.rewrites_nan, actual.dtype);
    if (legal::same_value(canonical, actual, any_nan)) return kLegal;
    if (is_lost_) return kLost;
    return tag <= kRounded ? Ruling{Legality::wrong} : sites_.rule(tag, actual);
  }

  const Program& program_;
  const Freedoms& freedoms_;

  legal::FreedomSites sites_;
  bool is_lost_ = false;
  bool shape_is_open_ = false;
};

}  // namespace

Judgement judge_results(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                        const Tensors& actual, const Limits& limits) {
  const DefaultFloatEnvironment environment;
  return Judge(program, freedoms).run(inputs, actual, limits);
}

}  // namespace optruth
