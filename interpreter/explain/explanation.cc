#include "interpreter/explain/explanation.h"

#include <fmt/format.h>

#include <algorithm>

#include "interpreter/eval/moves.h"
#include "interpreter/eval/placements.h"
#include "interpreter/eval/pointwise.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "spec/ops/constraints.h"
#include "spec/registry/rules.h"
#include "spec/types/names.h"

namespace optruth {
namespace {

constexpr std::size_t kMostListed = 20;
constexpr int kMostMoves = 30;

// An element of one of a step's inputs.
struct Element {
  std::size_t input;
  std::int64_t offset;
};

std::string start_text(const std::vector<Scalar>& start) {
  std::vector<std::string> components;
  for (const Scalar& component : start) components.push_back(to_string(component));
  return fmt::format("[{}]", fmt::join(components, ","));
}

Dims without(const Dims& index, const Dims& axes) {
  return take(index, other_axes(std::ssize(index), axes));
}

class StepExplainer {
 public:
  StepExplainer(const RecordedStep& step, std::size_t result, std::int64_t offset, Explanation& out)
      : step_(step),
        inputs_(step.call.inputs),
        result_(result),
        offset_(offset),
        index_(index_of(offset, step.results[result].dims())),
        out_(out) {}

  // Returns the element that the step moved here, if it only moved one.
  std::optional<Element> run() {
    const std::string line =
        step_.position.line > 0 ? fmt::format(" at line {}", step_.position.line) : "";
    out_.text += fmt::format("{}{} gives {} at {}:\n", step_.op ? name() : "map", line,
                             to_string(step_.results[result_].at(offset_)), index_);
    if (step_.op && is_move(*step_.op)) return explain_move();
    if (is<Sort>()) return explain_sort();
    if (step_.op && computations_of(*step_.op).combiner) return explain_fold();
    if (!step_.op || pointwise_function(*step_.op)) {
      for (std::size_t i = 0; i < inputs_.size(); ++i)
        say("from " + quote({i, inputs_[i].dims().empty() ? 0 : offset_}));
    }
    if (step_.op) say(fmt::format("by the rules in spec/ops/{}.md", row_of(*step_.op).page));
    return std::nullopt;
  }

 private:
  template <class T>
  bool is() const {
    return step_.op && std::holds_alternative<T>(*step_.op);
  }
  std::string_view name() const { return row_of(*step_.op).name; }

  // `rule` is within the op's page.
  void say(std::string_view line, std::string_view rule = {}) {
    out_.text += fmt::format("  {}", line);
    if (!rule.empty())
      out_.text += fmt::format(
          " [{}]", *out_.rules.insert(fmt::format("{}.{}", row_of(*step_.op).page, rule)).first);
    out_.text += '\n';
  }

  std::string quote(const Element& element) const {
    const Origin& origin = step_.origins[element.input];
    const std::string value = to_string(inputs_[element.input].at(element.offset));
    const std::string place =
        origin.dims.empty() ? "" : fmt::format(" at {}", index_of(element.offset, origin.dims));
    if (origin.kind == Origin::Kind::input)
      return fmt::format("{} (input {}{})", value, origin.number, place);
    if (origin.kind == Origin::Kind::constant)
      return fmt::format("{} (a constant{})", value, place);
    return fmt::format("{} (its operand {}{})", value, element.input, place);
  }

  std::optional<Element> moved_element() const {
    Tensors labels;
    Dims firsts;
    std::int64_t next = 1;
    for (const Tensor& input : inputs_) {
      firsts.push_back(next);
      labels.push_back(generate({DType::s64, input.dims()},
                                [&](const Dims&) { return from_bits(DType::s64, next++); }));
    }
    const std::int64_t label =
        signed_value(move_labels(*step_.op, step_.call, labels)[result_].at(offset_));
    if (label == 0) return std::nullopt;
    const std::size_t input = std::ranges::upper_bound(firsts, label) - firsts.begin() - 1;
    return Element{input, label - firsts[input]};
  }

  std::string_view rule_of_move(const Element& from) const {
    if (is<Pad>()) return from.input == 0 ? "elements" : "fill";
    if (is<DynamicUpdateSlice>()) return from.input == 0 ? "untouched" : "writes";
    constexpr auto kRules = std::to_array<std::string_view>(
        {"elements", "window", "joins", "axes", "repeats", "picks", "results-are-inputs"});
    const auto* rule = std::ranges::find_if(kRules, [&](std::string_view r) {
      return find_rule(fmt::format("{}.{}", row_of(*step_.op).page, r)) != nullptr;
    });
    return rule == kRules.end() ? "" : *rule;
  }

  void explain_start(const Placements& placed) {
    const Dims wanted =
        is<Gather>() ? without(index_, std::get<Gather>(*step_.op).offset_dims) : Dims{};
    placed.for_each([&](const Dims& position, const std::vector<Scalar>& start) {
      if (position != wanted) return;
      Dims clamped;
      for (std::size_t axis = 0; axis < start.size(); ++axis)
        clamped.push_back(clamp_start(start[axis], placed.sizes[axis], placed.operand[axis]));
      const std::string which =
          is<Gather>() ? fmt::format("the slice of position {}", position) : "the block";
      const std::string text = fmt::format("{}, of extents {} in {}, starts at {}", which,
                                           placed.sizes, placed.operand, start_text(start));
      if (placed.fits(start)) return say(text);
      say(fmt::format("{}, which is clamped to {}", text, clamped), "clamp");
    });
  }

  std::optional<Element> explain_move() {
    const std::optional<Element> from = moved_element();
    if (!from) {
      say("the slice is empty, so nothing is read", "empty-slice");
      return std::nullopt;
    }
    if (const std::optional<Placements> placed = placements_of(*step_.op, inputs_))
      explain_start(*placed);
    if (is<Select>()) say("the mask is " + quote({0, inputs_[0].dims().empty() ? 0 : offset_}));
    say("it takes " + quote(*from), rule_of_move(*from));
    return from;
  }

  std::optional<Element> explain_sort() {
    const Element from{result_, std::ranges::find(step_.log.links, offset_, &Link::target)->source};
    say("it takes " + quote(from), "merge");
    const std::int64_t axis = std::get<Sort>(*step_.op).dimension;
    for (const std::int64_t side : {-1, 1}) {
      Dims beside = index_;
      beside[axis] += side;
      if (step_.has_custom_predicate || beside[axis] < 0 || beside[axis] == inputs_[0].dims()[axis])
        continue;
      if (compare({Direction::eq}, step_.results[0].at(beside), step_.results[0].at(offset_))) {
        say(fmt::format("its key ties with that at {}", beside), "ties");
      }
    }
    return from;
  }

  std::optional<Element> explain_fold() {
    const std::size_t count = step_.results.size();
    const std::size_t sources = is<Scatter>()            ? count + 1 + result_
                                : is<SelectAndScatter>() ? 1
                                                         : result_;
    const Element first = is<Scatter>() ? Element{result_, offset_} : Element{sources + count, 0};
    Dims reached;
    for (const Link& link : step_.log.links) {
      if (link.target == offset_) reached.push_back(link.source);
    }
    const std::string_view fold_rule = is<Scatter>() || is<SelectAndScatter>() ? "combine" : "fold";
    say("it starts as " + quote(first), is<SelectAndScatter>()             ? "init"
                                        : is<Scatter>() && reached.empty() ? "untouched"
                                                                           : fold_rule);
    list_terms(reached, sources, fold_rule);
    if (reached.size() > 1 && (is<Scatter>() || is<Reduce>()))
      say(fmt::format("these {} apply in row-major order", reached.size()), "order");
    if (is<Scatter>()) explain_skipped_windows();
    if (is<SelectAndScatter>()) explain_lost_picks();
    if (is<ReduceWindow>() &&
        std::ssize(reached) < count_elements(std::get<ReduceWindow>(*step_.op).window_dimensions)) {
      say("the rest of its window is padding or holes", "padding-is-skipped");
    }
    return is<Scatter>() && reached.empty() ? std::optional(first) : std::nullopt;
  }

  void list_terms(const Dims& reached, std::size_t sources, std::string_view rule) {
    const auto combiner = named_attribute<Combiner>(*step_.op);
    Scalar current = step_.log.initial[result_].at(offset_);
    for (std::size_t k = 0; k < reached.size(); ++k) {
      if (!step_.has_custom_combiner)
        current = combine(combiner, current, step_.log.sources[result_].at(reached[k]));
      if (k == kMostListed && k + 1 < reached.size())
        say(fmt::format("... {} more ...", reached.size() - kMostListed - 1));
      if (k >= kMostListed && k + 1 < reached.size()) continue;
      const bool is_padding = reached[k] == inputs_[sources].elements();
      std::string line = fmt::format(
          "{}. {} {}", k + 1,
          step_.has_custom_combiner ? "its computation takes" : name_of(combiner),
          is_padding ? "the init, for padding or a hole" : quote({sources, reached[k]}));
      if (is<Scatter>()) {
        line += fmt::format(", of the window of position {}",
                            without(index_of(reached[k], inputs_[sources].dims()),
                                    std::get<Scatter>(*step_.op).update_window_dims));
      }
      if (is<SelectAndScatter>()) line += ", whose window picks this element";
      if (!step_.has_custom_combiner) line += ", gives " + to_string(current);
      say(line, is_padding ? "padding-holds-init" : k == 0 ? rule : "");
    }
  }

  void explain_skipped_windows() {
    const Placements placed = *placements_of(*step_.op, inputs_);
    const bool skips_whole = step_.call.semantics == Semantics::xla;
    std::array<std::vector<std::string>, 2> lines;  // Those that cover the element come first.
    placed.for_each([&](const Dims& position, const std::vector<Scalar>& start) {
      if (placed.fits(start)) return;
      bool covers = true;
      for (std::size_t axis = 0; axis < start.size(); ++axis) {
        const Overlap inside = overlap(start[axis], placed.sizes[axis], placed.operand[axis]);
        covers &= inside.position <= index_[axis] && index_[axis] < inside.position + inside.count;
      }
      const std::string_view fate =
          skips_whole ? (covers ? "covers this element, but is skipped whole" : "is skipped")
                      : "has its part outside skipped";
      lines[covers ? 0 : 1].push_back(
          fmt::format("the window of position {}, of extents {} in {}, starts at {}: it {}",
                      position, placed.sizes, placed.operand, start_text(start), fate));
    });
    lines[0].insert(lines[0].end(), lines[1].begin(), lines[1].end());
    for (std::size_t k = 0; k < std::min(lines[0].size(), kMostListed); ++k)
      say(lines[0][k], skips_whole ? "window-out-of-range" : "element-out-of-range");
    if (lines[0].size() > kMostListed)
      say(fmt::format("and {} more windows are out of range", lines[0].size() - kMostListed));
  }

  void explain_lost_picks() {
    const Tensor& operand = inputs_[0];
    const Scalar own = operand.at(offset_);
    std::size_t listed = 0;
    for (const Link& link : step_.log.links) {
      const Dims window = index_of(link.source, inputs_[1].dims());
      const Dims elements =
          window_offsets(std::get<SelectAndScatter>(*step_.op), operand.dims(), window);
      if (!contains(elements, offset_) || ++listed > kMostListed) continue;
      const auto any = [&](const auto& holds) { return std::ranges::any_of(elements, holds); };
      const bool has_nan =
          !step_.has_custom_predicate && any([&](std::int64_t k) { return is_nan(operand.at(k)); });
      const bool wins = link.target == offset_;
      const bool ties = !step_.has_custom_predicate && any([&](std::int64_t k) {
        return k != offset_ && (wins || k == link.target) &&
               compare({Direction::eq}, operand.at(k), own);
      });
      const std::string fate =
          wins ? (ties ? "wins a tie" : "is picked")
               : fmt::format("loses {}to {}", ties ? "a tie " : "", quote({0, link.target}));
      say(fmt::format("in window {}, the operand's {} {}", window, to_string(own), fate),
          has_nan ? "nan"
          : ties  ? "ties"
                  : "pick");
    }
    if (listed == 0) say("no window holds this element", "windows");
    if (listed > kMostListed) say(fmt::format("and {} more windows hold it", listed - kMostListed));
  }

  const RecordedStep& step_;
  const Tensors& inputs_;
  std::size_t result_;
  std::int64_t offset_;
  Dims index_;
  Explanation& out_;
};

}  // namespace

Explanation explain_element(const History& history, std::size_t result, std::int64_t offset) {
  Explanation explanation;
  Origin origin = history.origins_of_results()[result];
  if (origin.kind != Origin::Kind::step) {
    explanation.text = fmt::format(
        "it is {} at {}\n",
        origin.kind == Origin::Kind::input ? fmt::format("input {}", origin.number) : "a constant",
        index_of(offset, origin.dims));
  }
  for (int moves = 0; origin.kind == Origin::Kind::step; ++moves) {
    if (moves == kMostMoves) {
      explanation.text += fmt::format("and so on, past {} ops\n", kMostMoves);
      break;
    }
    const RecordedStep step = history.step(origin.step);
    const std::optional<Element> from =
        StepExplainer(step, origin.number, offset, explanation).run();
    if (!from) break;
    origin = step.origins[from->input];
    offset = from->offset;
  }
  return explanation;
}

}  // namespace optruth
