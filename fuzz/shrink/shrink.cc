#include "fuzz/shrink/shrink.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "fuzz/shrink/edits.h"
#include "fuzz/shrink/step_edits.h"
#include "interpreter/eval/placements.h"
#include "spec/registry/operands.h"
#include "spec/types/limits.h"

namespace optruth::fuzz {
namespace {

// Compared member by member. Every step of shrinking lowers it, so shrinking ends.
struct Cost {
  std::size_t steps = 0;
  std::size_t computations = 0;  // Loops, branches and reducers.
  std::size_t inputs = 0;
  std::int64_t size = 0;
  std::int64_t oddities = 0;
  double attributes = 0;
  std::int64_t types = 0;
  double values = 0;

  auto operator<=>(const Cost&) const = default;
};

bool is_oddity(const Feature& feature) {
  return !feature.is_incidental() && !feature.is_one_of_a_kind();
}

Cost cost_of(const Trial& trial, const Features& features) {
  Cost cost{trial.steps.size()};
  cost.oddities = std::ranges::count_if(features, is_oddity);
  for (const Step& step : trial.steps) {
    if (step.control) {
      cost.computations += is_plain_body(step) ? 1 : 2;
      cost.attributes += weight_of_control(*step.control);
    }
    cost.computations += step.reducer == Reducer::named ? 0 : 1;
    cost.inputs += step.inputs.size();
    cost.oddities += std::ranges::count(step.wires, Wire::Kind::constant, &Wire::kind) +
                     (step.is_returned ? 1 : 0);
    AnyOp op = step.op;
    for (const Field& field : fields_of(op)) cost.attributes += weight_of_attribute(field);
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Tensor& input = step.inputs[i];
      cost.size += input.elements();
      for (const std::int64_t extent : input.dims()) cost.size += 1 + extent;
      cost.types += rank_of_type(input.dtype());
      const bool is_index = step.operand(i).is_index();
      for (std::int64_t k = 0; step.wires[i].is_own() && k < input.elements(); ++k)
        cost.values += weight_of_value(input.at(k), is_index);
    }
  }
  return cost;
}

std::string fingerprint(const Control& control) {
  const std::string own = fmt::format("{} {} ", control.length, control.is_constant);
  if (const auto* selector = std::get_if<Selector>(&control.kind))
    return own + fmt::format("{} {} {}", selector->index.bits, selector->branches, selector->place);
  const auto& counter = std::get<Counter>(control.kind);
  return own + fmt::format("{} {} {} {} {} {} {} {}", counter.start.dtype, counter.start.bits,
                           counter.limit.bits, counter.stride, name_of(counter.goes_on),
                           counter.is_mirrored, counter.moves_starts, counter.is_returned);
}

std::size_t fingerprint(const Trial& trial) {
  std::string bytes;
  for (const Step& step : trial.steps) {
    bytes += step.op.name();
    bytes += step.is_returned ? '!' : ' ';
    bytes += reducer_name(step.reducer);
    if (step.control) bytes += fingerprint(*step.control);
    for (const auto& attribute : attributes_of(step.op))
      bytes += format_attribute(attribute.second) + ";";
    for (const Wire& wire : step.wires)
      bytes += {static_cast<char>(wire.kind), static_cast<char>(wire.step)};
    for (const Tensor& input : step.inputs) {
      bytes += to_string(input.shape());
      bytes.append(reinterpret_cast<const char*>(input.bytes().data()), input.bytes().size());
    }
  }
  return std::hash<std::string>()(bytes);
}

class Shrinker {
 public:
  Shrinker(Trial trial, const std::function<Attempt(const Trial&, const Features&)>& attempt)
      : trial_(std::move(trial)),
        features_(features_of(trial_)),
        cost_(cost_of(trial_, features_)),
        attempt_(attempt) {}

  void run() {
    using Pass = Edits (*)(const Step&);
    const std::vector<Pass> passes =
        trial_.refusal ? std::vector<Pass>{smaller_anyhow, plainer_types, plainer_values}
                       : std::vector<Pass>{plainer_structure,  fewer_operands, shorter_axes,
                                           narrower_windows,   fewer_axes,     plainer_indexing,
                                           plainer_attributes, plainer_types,  plainer_values};
    for (Cost before = {SIZE_MAX}; cost_ < before && !is_spent_;) {
      before = cost_;
      drop_steps();
      apply(plainer_bodies);
      apply(shorter_shared_axes);
      drop_shared_axes();
      change_shared_types();
      for (const Pass pass : passes) {
        const std::int64_t size = cost_.size;
        for (std::size_t step = 0; step < trial_.steps.size(); ++step) apply(pass, step);
        // Values are many, so they wait until the shapes have stopped shrinking.
        if (pass == plainer_attributes && (cost_.size < size || cost_.size < before.size)) break;
      }
    }
  }

  void drop_steps() {
    apply(fewer_steps);
    for (std::size_t step = 0; step < trial_.steps.size(); ++step) {
      if (!trial_.steps[step].control) continue;
      Trial candidate = trial_;
      candidate.steps[step].control.reset();
      if (offer(std::move(candidate))) return drop_steps();
    }
  }

 private:
  void apply(std::vector<TrialEdit> (*pass)(const Trial&)) {
    const auto holds = [&](const TrialEdit& edit) {
      Trial candidate;
      try {
        candidate = edit(trial_);
      } catch (const Error&) {
        return false;
      }
      return offer(std::move(candidate));
    };
    while (!is_spent_ && std::ranges::any_of(pass(trial_), holds)) {
    }
  }

  // An axis that runs through a chain must leave several steps at once.
  void drop_shared_axes() {
    for (std::size_t edit = kMaxRank; edit-- > 0;) {
      for (std::size_t count = trial_.steps.size(); count > 1; --count) {
        Trial candidate = trial_;
        try {
          for (Step& step : std::span(candidate.steps).first(count)) {
            if (const Edits edits = fewer_axes(step); edit < edits.size()) edits[edit](step);
          }
        } catch (const Error&) {
          continue;
        }
        offer(std::move(candidate));
      }
    }
  }

  void change_shared_types() {
    for (std::size_t step = 0; trial_.steps.size() > 1 && step < trial_.steps.size(); ++step) {
      for (const Edit& edit : plainer_types(trial_.steps[step])) {
        Trial candidate = trial_;
        std::ranges::for_each(candidate.steps, edit);
        offer(std::move(candidate));
      }
    }
  }

  // After an edit that holds, the list is made anew and goes on from the same place.
  void apply(Edits (*pass)(const Step&), std::size_t step) {
    Edits edits = pass(trial_.steps[step]);
    for (std::size_t i = 0; i < edits.size() && !is_spent_;) {
      Trial candidate = trial_;
      try {
        edits[i](candidate.steps[step]);
      } catch (const Error&) {
        candidate = trial_;
      }
      if (offer(std::move(candidate))) {
        edits = pass(trial_.steps[step]);
      } else {
        ++i;
      }
    }
  }

  bool is_sound(Trial& candidate) const {
    try {
      settle(candidate);
    } catch (const Error&) {
      return false;
    }
    if (candidate.refusal || trial_.refusal)
      return candidate.refusal && trial_.refusal &&
             candidate.refusal->rule() == trial_.refusal->rule();
    return std::ranges::none_of(
        candidate.steps, [](const Step& step) { return breaks_promise(step.op, step.inputs); });
  }

  bool offer(Trial candidate) {
    if (is_spent_ || !tried_.insert(fingerprint(candidate)).second || !is_sound(candidate))
      return false;
    Features features = features_of(candidate);
    const auto is_new = [&](const Feature& feature) {
      return is_oddity(feature) && !features_.contains(feature);
    };
    const Cost cost = cost_of(candidate, features);
    if (cost >= cost_ || std::ranges::any_of(features, is_new)) return false;
    const Attempt result = attempt_(candidate, features);
    is_spent_ = result == Attempt::out_of_budget;
    if (result != Attempt::fails_alike) return false;
    trial_ = std::move(candidate);
    cost_ = cost;
    return true;
  }

  Trial trial_;
  const Features features_;
  Cost cost_;
  const std::function<Attempt(const Trial&, const Features&)>& attempt_;
  std::unordered_set<std::size_t> tried_;
  bool is_spent_ = false;
};

}  // namespace

void shrink(Trial trial, const std::function<Attempt(const Trial&, const Features&)>& attempt) {
  Shrinker(std::move(trial), attempt).run();
}

void shrink_steps(Trial trial,
                  const std::function<Attempt(const Trial&, const Features&)>& attempt) {
  Shrinker(std::move(trial), attempt).drop_steps();
}

}  // namespace optruth::fuzz
