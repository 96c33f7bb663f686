#include "interpreter/legal/folds/possible_terms.h"

#include "interpreter/eval/implementation.h"
#include "interpreter/legal/selection/picks.h"
#include "interpreter/legal/transfer/steering.h"

namespace optruth::legal {
namespace {

using TermsByElement = std::map<std::int64_t, PossibleTerms>;

TermsByElement under_index_choices(const Enclosing& at, const SteeringChoices& choices) {
  std::map<std::int64_t, std::map<std::int64_t, std::int64_t>> counts;
  const Invocation& call = at.step.call;
  choices.for_each([&](const Tensors& inputs) {
    const auto terms =
        implementation_of(at.step.op)
            .fold.terms(at.step.op, {inputs, call.results, call.semantics, call.limits});
    for (const std::int64_t element : *terms->reached()) {
      for (const std::int64_t term : terms->of(element).list()) ++counts[element][term];
    }
  });
  TermsByElement possible;
  for (const auto& [element, own] : counts) {
    PossibleTerms& terms = possible[element];
    for (const auto& [term, count] : own) {
      terms.is_optional[term] = count < choices.count();
      if (count < choices.count()) terms.doubt = choices.doubt();
    }
  }
  return possible;
}

// The keys of a window that may be its greatest, or its least.
Dims picks_among_uncertain(const Enclosing& at, std::size_t keys, const Dims& window) {
  const Direction direction = named_comparison_of(at.step.op);
  if (at.step.predicate != nullptr || direction <= Direction::ne || at.inputs[keys].parts() > 1)
    return window;
  std::vector<Enclosure> ranks;
  Real assured = -kInfinity;
  for (const std::int64_t offset : window) {
    Enclosure& x = ranks.emplace_back(at.at(keys, offset));
    if (x.has_nan) return window;
    if (info(x.dtype).is(kFloat)) x = at.run.rounding().flushed(x);
    if (direction == Direction::le || direction == Direction::lt) negate_ends(x);
    assured = std::max(assured, x.low);
  }
  Dims picks;
  bool all_tie = true;
  for (std::size_t k = 0; k < window.size(); ++k) {
    if (ranks[k].high < assured) continue;
    picks.push_back(window[k]);
    all_tie = all_tie && ranks[k].is_canonical;
  }
  // The canonical pick is then the only one.
  return all_tie ? Dims() : picks;
}

TermsByElement under_open_picks(const Enclosing& at, const FoldTerms& canonical, std::size_t keys) {
  const Tensor& source = at.value(*at.operands().find(Role::terms));
  const PickFinder finder(at.step, at.run.program(), at.freedoms(), !at.inputs[keys].is_certain());
  TermsByElement possible;
  for_each_index(source.dims(), [&](const Dims& index) {
    const Dims window =
        implementation_of(at.step.op).fold.candidates(at.step.op, at.results()[0].dims(), index);
    bool is_definite = true;
    Doubt doubt = Doubt::none;
    for (std::size_t k = 0; k < window.size() && !at.inputs[keys].is_certain(); ++k) {
      for (int part = 0; part < at.inputs[keys].parts(); ++part) {
        is_definite &= at.at(keys, window[k], part).is_definite();
        doubt = std::max(doubt, at.at(keys, window[k], part).doubt);
      }
    }
    const Dims picks = is_definite ? finder.picks(window) : picks_among_uncertain(at, keys, window);
    for (std::size_t k = 0; picks.size() > 1 && k < picks.size(); ++k) {
      const auto [entry, is_new] =
          possible.try_emplace(picks[k], PossibleTerms{.is_optional = {}, .is_searchable = true});
      PossibleTerms& terms = entry->second;
      for (const std::int64_t term : is_new ? canonical.of(picks[k]).list() : Dims())
        terms.is_optional[term] = false;
      terms.is_optional[offset_of(index, source.dims())] = true;
      terms.doubt = std::max(terms.doubt, doubt);
      terms.is_searchable &= is_definite;
    }
  });
  return possible;
}

}  // namespace

std::optional<TermsByElement> possible_terms(const Enclosing& at, const FoldTerms& canonical) {
  if (const std::optional<std::size_t> keys = at.operands().find(Role::keys))
    return under_open_picks(at, canonical, *keys);
  const SteeringChoices choices(at);
  if (choices.is_certain()) return TermsByElement();
  const std::int64_t terms = at.value(*at.operands().find(Role::terms)).elements();
  if (choices.is_too_wide() || !at.run.affords(terms * choices.count())) return std::nullopt;
  return under_index_choices(at, choices);
}

}  // namespace optruth::legal
