// A window of a select_and_scatter may have several legal picks. Its source still goes to just one
// of them, so windows that share elements are decided together, by backtracking.
#include <set>
#include <unordered_map>

#include "interpreter/legal/folds/fold_step.h"
#include "interpreter/legal/selection/picks.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

struct OpenWindow {
  std::int64_t source;
  Dims picks;
};

class PickSite final : public FreedomSite {
 public:
  PickSite(std::shared_ptr<const Folds> folds, std::vector<OpenWindow> windows)
      : folds_(std::move(folds)), windows_(std::move(windows)) {
    for (std::size_t w = 0; w < windows_.size(); ++w) {
      for (const std::int64_t pick : windows_[w].picks) reaching_[pick].push_back(w);
    }
    chosen_.resize(windows_.size());
  }

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& budget) override {
    if (!rulings_.contains(offset)) {
      const std::set<std::size_t> group = group_of(offset);
      checks_left_ = budget.allowance() / kCheckCost + std::ssize(group);
      const Ruling ruling = group.size() > kMostWindows
                                ? kTooMany
                                : choose({group.begin(), group.end()}, 0, observed, budget);
      for (const std::size_t w : group) {
        for (const std::int64_t pick : windows_[w].picks) rulings_[pick] = ruling;
      }
    }
    return rulings_[offset];
  }

 private:
  static constexpr Ruling kTooMany{Legality::undecided,
                                   "its windows have too many legal picks to try"};
  static constexpr std::size_t kMostWindows = 2000;
  static constexpr std::int64_t kCheckCost = 4;

  std::set<std::size_t> group_of(std::int64_t target) const {
    std::set<std::size_t> group;
    std::set<std::int64_t> met = {target};
    for (Dims pending = {target}; !pending.empty();) {
      const std::int64_t next = pending.back();
      pending.pop_back();
      for (const std::size_t w : reaching_.at(next)) {
        if (!group.insert(w).second) continue;
        std::ranges::copy_if(windows_[w].picks, std::back_inserter(pending),
                             [&](std::int64_t pick) { return met.insert(pick).second; });
      }
    }
    return group;
  }

  // Once every window that may reach it has chosen.
  Ruling check(std::int64_t target, const Observed& observed, Budget& budget) {
    if (!observed.at(0, target)) return kLegal;
    --checks_left_;
    budget.spend(kCheckCost);
    Dims sources = folds_->terms().of(target).list();
    for (const std::size_t w : reaching_[target]) {
      std::erase(sources, windows_[w].source);
      if (chosen_[w] == target) sources.push_back(windows_[w].source);
    }
    std::ranges::sort(sources);
    return folds_->rule(observed, target, TermOffsets(std::move(sources)), budget);
  }

  Ruling choose(const std::vector<std::size_t>& group, std::size_t depth, const Observed& observed,
                Budget& budget) {
    if (depth == group.size()) return kLegal;
    const std::size_t w = group[depth];
    Ruling best{Legality::wrong, "no choice among the legal picks gives it"};
    for (const std::int64_t pick : windows_[w].picks) {
      if (checks_left_ < 0) return better(best, kTooMany);
      chosen_[w] = pick;
      Ruling ruling = kLegal;
      for (const std::int64_t target : windows_[w].picks) {
        if (ruling.legality < best.legality && reaching_[target].back() == w)
          ruling = worse(ruling, check(target, observed, budget));
      }
      if (ruling.legality < best.legality) {
        --checks_left_;
        best = better(best, worse(ruling, choose(group, depth + 1, observed, budget)));
      }
      if (best.passes()) break;
    }
    return best;
  }

  std::shared_ptr<const Folds> folds_;
  std::vector<OpenWindow> windows_;
  std::unordered_map<std::int64_t, std::vector<std::size_t>> reaching_;
  std::unordered_map<std::int64_t, Ruling> rulings_;
  Dims chosen_;
  std::int64_t checks_left_ = 0;
};

}  // namespace

PickFinder::PickFinder(const Application& step, const Program& program, const Freedoms& freedoms,
                       bool any_nan)
    : freedoms_(freedoms),
      any_nan_(any_nan),
      named_(Compare{named_comparison_of(step.op)}),
      operand_(step.call.inputs[*operands_of(step.op, step.call.inputs.size()).find(Role::keys)]) {
  if (step.predicate != nullptr)
    custom_.emplace(program, *step.predicate, freedoms, step.call.limits);
}

Dims PickFinder::picks(const Dims& window) const {
  // Past this the scan would be quadratic.
  constexpr std::size_t kMostPicks = 64;
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(window, [&](std::int64_t k) { return holds(operand_.at(k)); });
  };
  if (freedoms_.semantics == Semantics::stablehlo && any(is_nan)) return window;
  if (!custom_ && !any([&](const Scalar& x) { return x.is(kComplex) || may_flush(x, freedoms_); }))
    return {};
  Dims picks;
  for (const std::int64_t candidate : window) {
    bool takes = picks.empty();
    std::erase_if(picks, [&](std::int64_t pick) {
      const auto [keeps, is_open] = select(pick, candidate);
      takes |= is_open || !keeps;
      return !is_open && !keeps;
    });
    if (takes) picks.push_back(candidate);
    if (picks.size() > kMostPicks) return window;
  }
  return picks;
}

std::pair<bool, bool> PickFinder::select(std::int64_t pick, std::int64_t candidate) const {
  const PointwiseOperands x = {operand_.at(pick), operand_.at(candidate)};
  if (!custom_)
    return {element_of(named_, x).bits != 0, !legal_results_of(named_, x, freedoms_).is_settled()};
  const InspectedComputation::Result result = (*custom_)({x[0], x[1]}, any_nan_);
  return {result.values[0].bits != 0, result.is_open};
}

void tag_open_picks(const Tagging& at, const std::shared_ptr<const Folds>& folds, Tags& tags) {
  const auto tags_of = [&](Role role) -> const Tags& {
    return at.inputs[*at.operands().find(role)];
  };
  const Tags& keys = tags_of(Role::keys);
  const Tensor& source = at.step.call.inputs[*at.operands().find(Role::terms)];
  const PickFinder finder(at.step, at.program, at.freedoms, !keys.all_fixed());
  std::vector<OpenWindow> open;
  Dims unknown;
  for_each_index(source.dims(), [&](const Dims& index) {
    const Dims window =
        implementation_of(at.step.op).fold.candidates(at.step.op, at.results()[0].dims(), index);
    if (std::ranges::any_of(window, [&](std::int64_t k) { return keys.at(k) >= kRounded; })) {
      unknown.insert(unknown.end(), window.begin(), window.end());
    } else if (Dims picks = finder.picks(window); picks.size() > 1) {
      open.push_back({offset_of(index, source.dims()), std::move(picks)});
    }
  });
  const bool follows_freedom =
      !unknown.empty() ||
      std::max(tags_of(Role::terms).highest(), tags_of(Role::init).highest()) >= kRounded;
  const Tag first = open.empty()
                        ? kFixed
                        : at.sites.add(std::make_shared<PickSite>(folds, open), at.results())[0];
  for (const OpenWindow& window : open) {
    for (const std::int64_t pick : window.picks)
      tags.set(pick, follows_freedom ? at.sites.after_freedom() : first + pick);
  }
  for (const std::int64_t offset : unknown) tags.set(offset, at.sites.after_freedom());
}

}  // namespace optruth::legal
