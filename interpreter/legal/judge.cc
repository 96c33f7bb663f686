#include "interpreter/legal/judge.h"

#include <utility>

#include "interpreter/eval/moves.h"
#include "interpreter/eval/notes.h"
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

template <class Holds>
bool any_element(const Tensor& tensor, const Holds& holds) {
  for (std::int64_t i = 0; i < tensor.elements(); ++i) {
    if (holds(tensor.at(i))) return true;
  }
  return false;
}

std::vector<Tags> tag_move(const Tagging& at) {
  if (std::ranges::all_of(at.inputs, &Tags::all_fixed)) return at.all(kFixed);
  Tensors labels;
  for (const Tags& input : at.inputs) labels.push_back(input.labels());
  std::vector<Tags> tags;
  for (Tensor& moved : move_labels(at.step.op, at.step.call, std::move(labels)))
    tags.emplace_back(std::move(moved));
  if (!std::holds_alternative<Select>(at.step.op)) return tags;
  for (std::int64_t i = 0; i < at.results[0].elements(); ++i) {
    if (at.inputs[0].at(i) != kFixed) tags[0].set(i, at.sites.after_freedom());
  }
  return tags;
}

// An iota is a conversion of its coordinates.
std::vector<Tags> tag_iota(const Tagging& at, Iota op) {
  const Op convert = Convert{std::exchange(op.dtype, DType::s64)};
  const Invocation call{invoke(op, {{}, {Shape(DType::s64, op.shape)}}), at.step.call.results};
  return legal::tag_pointwise({{convert, call, nullptr, nullptr, {}},
                               at.results,
                               at.log,
                               {Tags(op.shape)},
                               at.program,
                               at.freedoms,
                               at.sites});
}

// An op that is neither a move nor arithmetic: a size, a bitcast, or the positions in a mask.
std::vector<Tags> tag_other(const Tagging& at) {
  if (std::holds_alternative<GetDimensionSize>(at.step.op)) return at.all(kFixed);
  // A new op must say which it is, or it would be judged by a guess.
  if (!std::holds_alternative<BitcastConvert>(at.step.op) &&
      !std::holds_alternative<nd4j::Where>(at.step.op))
    fail(ErrorKind::unsupported, "the judge does not know {}", row_of(at.step.op).name);
  const Tensor& input = at.step.call.inputs[0];
  const Tag highest = at.inputs[0].highest();
  const bool any_nan = highest == kComputed || declares(at.freedoms.rewrites_nan, input.dtype());
  const bool is_open = highest >= kRounded ||
                       (legal::reads_nan_bits(at.step.op) && any_nan && any_element(input, is_nan));
  return at.all(is_open ? at.sites.after_freedom() : kFixed);
}

std::vector<Tags> tag_results(const Tagging& at) {
  const Op& op = at.step.op;
  for (std::size_t i = 0; i < at.inputs.size(); ++i) {
    const bool is_index = steers(op, i, at.inputs.size()) && !std::holds_alternative<Select>(op);
    if (is_index && at.inputs[i].highest() != kFixed) return at.all(at.sites.after_freedom());
  }
  if (breaks_promise(op, at.step.call.inputs)) {
    return at.all(
        at.sites.unknown("the indices break a promise of unique_indices or indices_are_sorted"));
  }
  const auto* gather = std::get_if<Gather>(&op);
  if (gather != nullptr && is_empty(gather->slice_sizes))
    return at.all(at.sites.always(kNoStandard));
  if (is_move(op)) return tag_move(at);
  if (pointwise_function(op)) return legal::tag_pointwise(at);
  if (const auto* iota = std::get_if<Iota>(&op)) return tag_iota(at, *iota);
  if (std::holds_alternative<Sort>(op)) return legal::tag_sort(at);
  return computations_of(op).combiner ? legal::tag_folds(at) : tag_other(at);
}

class Judge final : public Observer {
 public:
  Judge(const Program& program, const Freedoms& freedoms)
      : program_(program), freedoms_(freedoms) {}

  Judgement run(const Tensors& inputs, const Tensors& actual) {
    const Tensors canonical =
        evaluate_program(program_, inputs, {.semantics = freedoms_.semantics, .observer = this});
    if (shapes_of(canonical) != shapes_of(actual))
      return {shape_is_open_ ? kLost : Ruling{Standing::wrong}};
    std::vector<Tags> tags;
    for (std::size_t i = 0; i < actual.size(); ++i) {
      tags.push_back(tags_of(canonical[i]));
      for (std::int64_t k = 0; !tags[i].all_fixed() && k < actual[i].elements(); ++k)
        sites_.observe(tags[i].at(k), actual[i].at(k));
    }
    Judgement judgement{{}, std::vector<Dims>(actual.size())};
    for (std::size_t i = 0; i < actual.size(); ++i) {
      for (std::int64_t k = 0; k < actual[i].elements(); ++k) {
        if (canonical[i].at(k) == actual[i].at(k)) continue;
        const Ruling ruling = rule(tags[i].at(k), canonical[i].at(k), actual[i].at(k));
        if (ruling.standing > judgement.ruling.standing)
          judgement = {ruling, std::vector<Dims>(actual.size())};
        if (ruling.standing == judgement.ruling.standing && !ruling.passes())
          judgement.blamed[i].push_back(k);
      }
    }
    return judgement;
  }

  Tensors apply(const Application& step) override {
    FoldLog log;
    Invocation call = step.call;
    call.log = &log;
    Tensors results = invoke(step.op, std::move(call));
    std::vector<Tags> inputs;
    for (const Tensor& input : step.call.inputs) inputs.push_back(tags_of(input));
    if (std::holds_alternative<nd4j::Where>(step.op)) {
      shape_is_open_ |= any_element(
          step.call.inputs[0], [&](const Scalar& x) { return legal::may_flush(x, freedoms_); });
    }
    std::vector<Tags> tags = tag_results({step, results, log, inputs, program_, freedoms_, sites_});
    for (std::size_t i = 0; i < results.size(); ++i) attach(results[i], std::move(tags[i]));
    return results;
  }

  Tensor map(const Closure& function, const Tensors& operands, Tensor result) override {
    const legal::Watched watched(program_, function, freedoms_);
    std::vector<Tags> inputs;
    for (const Tensor& operand : operands) inputs.push_back(tags_of(operand));
    Tags tags(result.dims());
    for (std::int64_t k = 0; k < result.elements(); ++k) {
      legal::Tuple arguments;
      Tag highest = kFixed;
      for (std::size_t i = 0; i < operands.size(); ++i) {
        arguments.push_back(operands[i].at(k));
        highest = std::max(highest, inputs[i].at(k));
      }
      const bool is_open = highest >= kRounded || watched(arguments, highest == kComputed).is_open;
      tags.set(k, is_open ? sites_.after_freedom() : result.at(k).is(kBits) ? kFixed : kComputed);
    }
    attach(result, std::move(tags));
    return result;
  }

  void depend_on(const Tensor& value) override {
    const Tag highest = tags_of(value).highest();
    is_lost_ |= highest >= kRounded || (highest == kComputed && any_element(value, is_nan));
  }

 private:
  static constexpr Ruling kLost{Standing::undecided,
                                "the course of the program follows a freedom or a rounding"};

  // A reshape shares its operand's bytes, and so its note.
  Tags tags_of(const Tensor& value) const {
    const Tags* tags = notes_.find(value);
    return tags == nullptr || tags->all_fixed() ? Tags(value.dims())
                                                : Tags(tags->labels().reshaped(value.dims()));
  }

  void attach(Tensor& value, Tags tags) {
    if (!tags.all_fixed() || notes_.find(value) != nullptr) notes_.attach(value, std::move(tags));
  }

  Ruling rule(Tag tag, const Scalar& canonical, const Scalar& actual) {
    const bool any_nan =
        tag == kComputed || tag == kRounded || declares(freedoms_.rewrites_nan, actual.dtype);
    if (legal::same_value(canonical, actual, any_nan)) return kLegal;
    if (is_lost_) return kLost;
    return tag <= kRounded ? Ruling{Standing::wrong} : sites_.rule(tag, actual);
  }

  const Program& program_;
  const Freedoms& freedoms_;
  Notes<Tags> notes_;
  legal::Sites sites_;
  bool is_lost_ = false;
  bool shape_is_open_ = false;
};

}  // namespace

Judgement judge_results(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                        const Tensors& actual) {
  const DefaultFloatEnvironment environment;
  return Judge(program, freedoms).run(inputs, actual);
}

}  // namespace optruth
