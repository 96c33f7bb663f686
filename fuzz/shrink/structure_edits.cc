// Edits of what stands around a step's op: its wires, its reducer, and its loop or branch.
#include <cmath>

#include "fuzz/shrink/edits.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::fuzz {
namespace {

double number_of(const Scalar& value) { return to_double(convert(value, DType::f64)); }

Counter retyped(Counter counter, DType dtype) {
  counter.start = convert(counter.start, dtype);
  counter.limit = convert(counter.limit, dtype);
  return counter;
}

std::vector<Counter> plainer_counters(const Counter& counter) {
  const DType dtype = counter.start.dtype;
  const auto number = [&](std::int64_t value) { return from_integer(dtype, value); };
  const std::vector<Scalar> course = counter.course();
  std::vector<Counter> plainer;
  for (const std::int64_t stride : {std::int64_t{1}, std::int64_t{2}, counter.stride}) {
    for (const std::int64_t limit : {0, 1, 2, 3}) {
      Counter& plain = plainer.emplace_back(counter);
      plain.start = number(stride > 0 ? 0 : limit);
      plain.limit = number(stride > 0 ? limit : 0);
      plain.stride = stride;
      if (stride > 0 && counter.stride < 0) plain.goes_on = Direction::lt;
    }
  }
  plainer.push_back(retyped(counter, DType::s32));
  plainer.emplace_back(counter).is_mirrored = false;
  plainer.emplace_back(counter).moves_starts = false;
  plainer.emplace_back(counter).is_returned = false;
  plainer.emplace_back(counter).goes_on = counter.stride > 0 ? Direction::lt : Direction::gt;
  plainer.emplace_back(counter).limit = apply(Function::subtract, counter.limit, counter.start);
  plainer.back().start = number(0);
  for (std::size_t fewer = course.size() / 2; fewer > 0; fewer /= 2) {
    const Scalar span = number(counter.stride * static_cast<std::int64_t>(fewer));
    plainer.emplace_back(counter).limit = apply(Function::subtract, counter.limit, span);
    plainer.emplace_back(counter).start = course[fewer];
  }
  return plainer;
}

std::vector<Selector> plainer_selectors(const Selector& selector) {
  std::vector<Selector> plainer;
  const DType dtype = selector.index.dtype;
  for (std::int64_t branches = dtype == DType::pred ? 2 : 1; branches <= selector.branches;
       ++branches) {
    for (const std::int64_t index : {std::int64_t{0}, branches - 1, branches, std::int64_t{-1}})
      plainer.push_back({from_integer(dtype, index), branches, 0});
    plainer.push_back({selector.index, branches, std::min(selector.place, branches - 1)});
  }
  return plainer;
}

void append_control_edits(const Control& control, Edits& edits) {
  edits.emplace_back([](Step& step) { step.control.reset(); });
  for (std::size_t length = 1; length < control.length; ++length)
    edits.emplace_back([length](Step& step) { step.control->length = length; });
  edits.emplace_back([](Step& step) { step.control->is_constant = false; });
  const auto offer_all = [&](const auto& kinds) {
    for (const auto& kind : kinds)
      edits.emplace_back([kind](Step& step) { step.control->kind = kind; });
  };
  if (const auto* counter = std::get_if<Counter>(&control.kind)) {
    offer_all(plainer_counters(*counter));
  } else {
    offer_all(plainer_selectors(std::get<Selector>(control.kind)));
  }
}

}  // namespace

Edits plainer_structure(const Step& step) {
  constexpr std::size_t kMostWires = 8;
  Edits edits;
  if (step.control) append_control_edits(*step.control, edits);
  for (const Combiner combiner : {Combiner::add, Combiner::maximum, Combiner::minimum}) {
    if (step.reducer == Reducer::named) break;
    edits.emplace_back([combiner](Step& edited) {
      edited.reducer = Reducer::named;
      if (auto* named = find_attribute<Combiner>(edited.op, Meaning::combiner)) *named = combiner;
    });
  }
  edits.emplace_back([](Step& edited) { edited.is_returned = false; });
  edits.emplace_back([](Step& edited) {
    std::ranges::replace_if(edited.wires, [](const Wire& wire) { return wire.is_own(); }, Wire{});
  });
  for (std::size_t i = 0; i < std::min(step.wires.size(), kMostWires); ++i) {
    if (step.wires[i].kind == Wire::Kind::constant)
      edits.emplace_back([i](Step& edited) { edited.wires[i] = {}; });
  }
  return edits;
}

double weight_of_control(const Control& control) {
  const auto weight = [](double number) {
    return std::log2(1 + std::abs(number)) + (number < 0 ? 2 : 0);
  };
  const double own = static_cast<double>(control.length) + (control.is_constant ? 1 : 0);
  if (const auto* selector = std::get_if<Selector>(&control.kind))
    return own + 8 * static_cast<double>(selector->branches) +
           static_cast<double>(selector->place) + weight(number_of(selector->index));
  const auto& counter = std::get<Counter>(control.kind);
  const bool is_strict = counter.goes_on == Direction::lt || counter.goes_on == Direction::gt;
  const auto flags = {counter.is_mirrored, counter.moves_starts, counter.is_returned, !is_strict};
  return own +
         static_cast<double>(std::ranges::count(flags, true) + rank_of_type(counter.start.dtype)) +
         static_cast<double>(counter.course().size()) +
         weight(static_cast<double>(counter.stride)) +
         (weight(number_of(counter.start)) + weight(number_of(counter.limit))) / 4;
}

}  // namespace optruth::fuzz
