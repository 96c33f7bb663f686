// The model is run in batches again, each both opened and closed, which is with only the values
// that later batches need. Where the closed one is worse, a bisection finds the values that must be
// hidden.
#include "conformance/model/locate/fusion.h"

#include <cmath>

#include "conformance/model/locate/batches.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/legal/values/rounding.h"
#include "interpreter/legal/wide/wide_run.h"
#include "interpreter/numeric/floats.h"

namespace optruth::locate {
namespace {

constexpr double kSuspiciousRatio = 4;

// Euclidean. Of what is no float, any difference counts as 1.
double distance(const Tensor& a, const Tensor& b) {
  long double squares = 0;
  const bool are_floats = info(a.dtype()).is(kFloat);
  for (std::int64_t k = 0; k < a.elements(); ++k) {
    if (!are_floats) {
      squares += a.at(k) != b.at(k) ? 1 : 0;
      continue;
    }
    const long double x = to_double(a.at(k));
    const long double y = to_double(b.at(k));
    if (x != y && !(std::isnan(x) && std::isnan(y)))
      squares += std::isnan(x - y) ? INFINITY : (x - y) * (x - y);
  }
  return static_cast<double>(std::sqrt(squares));
}

double one_rounding_of(const Tensor& values) {
  if (!info(values.dtype()).is(kFloat)) return 0;
  long double squares = 0;
  for (std::int64_t k = 0; k < values.elements(); ++k) {
    if (const long double x = to_double(values.at(k)); std::isfinite(x)) squares += x * x;
  }
  return static_cast<double>(legal::limits_of(values.dtype()).unit * std::sqrt(squares) / 2);
}

// It ends the trace.
struct Found : std::exception {
  explicit Found(Finding what) : finding(std::make_shared<Finding>(std::move(what))) {}

  std::shared_ptr<Finding> finding;
};

class FusionFollower final : public BatchFollower {
 public:
  FusionFollower(Device& device, bool is_shifted, const Progress& progress)
      : BatchFollower(device, is_shifted), progress_(progress) {}

  void leave(const Step& whole) override {
    if (std::holds_alternative<Call>(whole.instruction->action) || whole.results.empty()) return;
    flush();
    // Its results may be its own operands, so they get slots of their own.
    Step intact = whole;
    for (SlotPointer& result : intact.results) result = std::make_shared<Slot>(*result);
    const Piece piece = piece_of(device_.model(), {&intact});
    if (!unsupported_in(piece.program).empty()) return;
    const Reply reply = device_.run({&intact}, piece);
    Suspicion suspicion(piece.program, piece.inputs, tensors_in(piece.outputs), device_);
    if (reply.kind == Reply::Kind::outputs && !suspicion.falls_on(reply.outputs)) return;
    if (!whole_) whole_ = device_.try_case({&intact}, {}, true);
  }

  std::optional<Finding> wrong_as_a_whole() { return std::move(whole_); }

 private:
  void inspect(const Steps& batch, const std::map<const Step*, Reply>& refusals) override {
    done_ += batch.size();
    progress_(fmt::format("looking for a fault of fusion: {} ops", done_));
    const std::vector<const Slot*> inner = only_used_within(batch);
    if (inner.empty() || !refusals.empty()) return;
    const Piece closed = piece_of(device_.model(), batch, {inner.begin(), inner.end()});
    if (!unsupported_in(closed.program).empty()) return;
    Suspicion suspicion(closed.program, closed.inputs, tensors_in(closed.outputs), device_);
    const auto is_bad = [&](const SlotSet& hidden) {
      const Piece piece = piece_of(device_.model(), batch, hidden);
      const Reply reply = device_.run(batch, piece);
      if (reply.kind != Reply::Kind::outputs) return false;
      Tensors answers;
      for (const SlotPointer& output : closed.outputs)
        answers.push_back(
            reply.outputs[std::ranges::find(piece.outputs, output) - piece.outputs.begin()]);
      return suspicion.falls_on(answers);
    };
    if (!is_bad({inner.begin(), inner.end()})) return;
    const SlotSet hidden = fewest_to_hide(inner, is_bad);
    const auto is_hidden = [&](const SlotPointer& slot) { return hidden.contains(slot.get()); };
    Steps group;
    for (const Step* step : batch) {
      if (std::ranges::any_of(step->operands, is_hidden) ||
          std::ranges::any_of(step->results, is_hidden))
        group.push_back(step);
    }
    if (group.empty()) return;
    if (std::optional<Finding> finding = device_.try_in_context(batch, group, hidden))
      throw Found(without_idle_users(*std::move(finding), group, hidden));
  }

  // A hidden value may have several users, of which one is wrong.
  Finding without_idle_users(Finding finding, Steps group, const SlotSet& hidden) {
    if (finding.group.size() != group.size()) return finding;
    for (std::size_t i = group.size(); i-- > 0 && group.size() > 2;) {
      Steps fewer = group;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (std::optional<Finding> smaller = device_.try_case(fewer, hidden, false))
        std::tie(finding, group) = std::pair(*std::move(smaller), std::move(fewer));
    }
    return finding;
  }

  static std::vector<const Slot*> only_used_within(const Steps& batch) {
    std::map<const Slot*, std::int64_t> uses;
    for (const Step* step : batch) {
      for (const SlotPointer& operand : step->operands) ++uses[operand.get()];
    }
    std::vector<const Slot*> inner;
    for (const Step* step : batch) {
      for (const SlotPointer& result : step->results) {
        if (uses[result.get()] > 0 && result.use_count() == 1 + uses[result.get()])
          inner.push_back(result.get());
      }
    }
    return inner;
  }

  // The shortest start of the list that is bad ends in a value that must be hidden. The others that
  // must be lie before it.
  static SlotSet fewest_to_hide(const std::vector<const Slot*>& values,
                                const std::function<bool(const SlotSet&)>& is_bad) {
    SlotSet needed;
    for (std::ptrdiff_t high = std::ssize(values); high > 0 && !is_bad(needed); --high) {
      for (std::ptrdiff_t low = 0; low + 1 < high;) {
        const std::ptrdiff_t middle = (low + high) / 2;
        SlotSet tried = needed;
        tried.insert(values.begin(), values.begin() + middle);
        (is_bad(tried) ? high : low) = middle;
      }
      needed.insert(values[high - 1]);
    }
    return needed;
  }

  const Progress& progress_;
  std::size_t done_ = 0;
  std::optional<Finding> whole_;
};

}  // namespace

bool Suspicion::falls_on(const Tensors& answers) {
  if (answers == opened_) return false;
  const auto run = [&](const std::optional<legal::PlainRun>& plain) {
    return legal::run_widely(program_, inputs_, device_.freedoms(), plain,
                             device_.judging().limits);
  };
  const auto widen_explained = [&](const Tensors& others) {
    for (std::size_t i = 0; i < others.size(); ++i)
      explained_[i] = std::max(explained_[i], distance(others[i], exact_[i]));
  };
  if (exact_.empty()) {
    for (const Tensor& result : opened_) explained_.push_back(one_rounding_of(result));
    try {
      const legal::WideResults exact = run({});
      exact_ = exact.values;
      widen_explained(opened_);
      widen_explained(
          run(legal::PlainRun{.disturbs_inputs = false, .most_steps = 4 * exact.steps + 1000})
              .values);
    } catch (const Error&) {
      // With an op that optruth does not know, the opened results are all that there is to go by.
      if (exact_.empty()) exact_ = opened_;
    }
  }
  for (std::size_t i = 0; i < opened_.size(); ++i) {
    if (distance(answers[i], exact_[i]) > kSuspiciousRatio * explained_[i]) return true;
  }
  return false;
}

std::optional<Finding> find_fused_fault(const Model& model, Device& device,
                                        const Progress& progress) try {
  std::optional<Finding> whole;
  // A group that the end of one batch cuts lies within a shifted one.
  for (const bool is_shifted : {false, true}) {
    FusionFollower follower(device, is_shifted, progress);
    const Slots results = trace(model.program, model.inputs, device.judging().limits, follower);
    follower.flush();
    if (!whole) whole = follower.wrong_as_a_whole();
  }
  return whole;
} catch (const Found& found) {
  return std::move(*found.finding);
}

}  // namespace optruth::locate
