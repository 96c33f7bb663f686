#pragma once

#include <functional>

#include "fuzz/campaign/findings.h"
#include "fuzz/shrink/shrink.h"

namespace optruth::fuzz {

// Shrinks one failure on a back end, within a budget of runs.
class Reproduction {
 public:
  using Filter = std::function<bool(const Trial&, const Features&)>;

  // `is_over` ends the work early.
  Reproduction(Backend& backend, const Judging& judging, std::function<bool()> is_over)
      : backend_(backend), judging_(judging), is_over_(std::move(is_over)) {}

  // With just the steps that the failure needs, which takes few runs.
  Failure isolated(const Failure& failure, const Filter& may_offer);
  // `may_offer` rules trials out before they cost a run.
  Failure shrunk(const Failure& failure, const Filter& may_offer);

  // What a reader of the finding should know, such as that it comes and goes.
  const std::string& remark() const { return remark_; }
  // In runs, in which a crash or a time-out counts as many.
  std::int64_t cost() const { return cost_; }

 private:
  // A back end that reads text sees a lowered op as the ops that define it, which can be shrunk
  // further.
  void try_direct_op(Failure& best, int tries);
  // Each crash costs a new process. So it shrinks as if every step held, without a run, and then
  // looks for the furthest point of that path that still fails.
  void leap(Failure& best, const Filter& may_offer);
  Attempt attempt(const Trial& trial, const Features& features, const Filter& may_offer, int tries,
                  Failure& best);
  // Empty unless it fails alike within `tries` runs.
  std::optional<Outcome> rerun(const Trial& trial, int tries);

  Backend& backend_;
  Judging judging_;
  std::function<bool()> is_over_;
  std::optional<Symptom> symptom_;
  std::int64_t budget_ = 0;
  std::int64_t cost_ = 0;
  std::string remark_;
};

}  // namespace optruth::fuzz
