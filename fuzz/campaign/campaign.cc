#include "fuzz/campaign/campaign.h"

#include "conformance/backends/interruption.h"
#include "fuzz/campaign/confirmation.h"
#include "fuzz/campaign/finding_file.h"
#include "fuzz/campaign/reproduction.h"

namespace optruth::fuzz {
namespace {

// So many cases are planned ahead of the answers, which also bounds the threads that have work.
constexpr int kAhead = 32;
// The finding that is being shrunk when time is up gets this much longer.
constexpr std::chrono::seconds kGrace(5);

}  // namespace

Campaign::Campaign(const Declarations& declared, CampaignOptions options, Listener listener)
    : declared_(declared),
      options_(std::move(options)),
      listener_(std::move(listener)),
      planner_(declared, options_.ops, options_.dtypes) {
  for (int i = 0; i < kAhead; ++i) issue_ticket();
}

bool Campaign::is_over() const {
  return interruption() != 0 ||
         (options_.time && std::chrono::steady_clock::now() - start_ > *options_.time);
}

void Campaign::issue_ticket() {
  if (next_to_issue_ >= options_.end) return;
  tickets_.push_back(planner_.ticket(options_.seed, next_to_issue_));
  next_to_issue_ += options_.stride;
}

bool Campaign::step(Backend& backend) try {
  std::unique_lock lock(mutex_);
  changed_.wait(
      lock, [&] { return has_stopped_ || !tickets_.empty() || next_to_issue_ >= options_.end; });
  has_stopped_ |= is_over();
  if (has_stopped_ || tickets_.empty()) {
    changed_.notify_all();
    return false;
  }
  const Ticket ticket = std::move(tickets_.front());
  tickets_.pop_front();
  lock.unlock();

  Planned planned = planner_.plan(ticket);
  Outcome outcome = planned.is_admitted ? run_and_confirm(case_of(planned.trial, declared_),
                                                          backend, options_.judging)
                                        : Outcome{Verdict::unsupported};
  lock.lock();
  waiting_.emplace(ticket.number, Answered{ticket.op,
                                           ticket.number,
                                           {std::move(planned.trial), std::move(planned.features),
                                            std::move(outcome)}});
  if (!is_taking_) take_in_order(backend, lock);
  return true;
} catch (...) {
  const std::scoped_lock lock(mutex_);
  has_stopped_ = true;
  changed_.notify_all();
  throw;
}

void Campaign::take_in_order(Backend& backend, std::unique_lock<std::mutex>& lock) {
  is_taking_ = true;
  while (const auto next = waiting_.extract(next_to_take_)) {
    lock.unlock();
    take_in(next.mapped(), backend);
    lock.lock();
    next_to_take_ += options_.stride;
    issue_ticket();
    changed_.notify_all();
  }
  is_taking_ = false;
}

void Campaign::take_in(const Answered& answered, Backend& backend) {
  const auto& [trial, features, outcome] = answered.result;
  const bool has_answer = outcome.verdict != Verdict::unsupported;
  ++tally_.cases;
  ++tally_.verdicts[outcome.verdict];
  if (outcome.grade) ++tally_.grades[*outcome.grade];
  Rate& op = tally_.ops[answered.op->name];
  ++op.tried;
  // What it refuses in a chain may be any of the ops.
  if (trial.steps.size() == 1) planner_.learn(*answered.op, features, has_answer);
  if (trial.steps.size() > 1) planner_.learn(*answered.op, {Trait::chain}, has_answer);

  bool is_new = false;
  if (has_answer) {
    ++op.hit;
    for (const Feature& feature : features) {
      if (feature.trait != Trait::broken_rule) ++tally_.features[to_string(feature)];
    }
    for (const std::string& rule : rules_reached(trial, features, true)) ++tally_.rules[rule];
    const std::optional<Symptom> symptom = symptom_of(outcome);
    findings_.observe(trial, features, symptom);
    is_new = symptom && investigate(answered, *symptom, backend);
    if (!findings().empty() && !trial.is_program())
      planner_.avoid(*answered.op, findings_.to_avoid(group_of(trial, declared_)));
  }
  if (listener_) listener_(*this, is_new ? &findings().back() : nullptr);
}

bool Campaign::investigate(const Answered& answered, const Symptom& symptom, Backend& backend) {
  const Failure& failure = answered.result;
  Finding* const known = findings_.explaining(failure.trial, failure.features, symptom);
  if (known != nullptr && (!Findings::deserves_a_look(*known) || is_over())) {
    ++known->count;
    return false;
  }
  // It is saved before it is shrunk, which may take long, or take the machine down.
  Discovery from{declared_, options_.seed, answered.number, options_.judging.strict};
  const std::vector unshrunk = known == nullptr ? save_finding(options_.folder, failure, from)
                                                : std::vector<std::filesystem::path>();

  Reproduction reproduction(backend, options_.judging, [&] {
    return interruption() != 0 ||
           (options_.time && std::chrono::steady_clock::now() - start_ > *options_.time + kGrace);
  });
  // Shrinking adds no features but incidental ones. So it can slide only into a known fault that
  // needs no others, such as one with a single window, and it is kept away from those.
  const Failure shrunk =
      reproduction.shrunk(failure, [&](const Trial& trial, const Features& features) {
        const Finding* other = findings_.explaining(trial, features, symptom);
        return (other == nullptr || other == known || !other->signature.empty()) &&
               planner_.admits(trial);
      });
  const bool is_new = findings_.add(failure, shrunk, answered.number);
  from.is_shrunk = true;
  from.remark = reproduction.remark();
  if (is_new) findings_.last().file = save_finding(options_.folder, shrunk, from).back();
  for (const std::filesystem::path& file : unshrunk) std::filesystem::remove(file);
  return is_new;
}

}  // namespace optruth::fuzz
