#include "fuzz/campaign/campaign.h"

#include "conformance/backends/interruption.h"
#include "fuzz/campaign/finding_file.h"
#include "fuzz/campaign/reproduction.h"

namespace optruth::fuzz {
namespace {

// So many cases are planned ahead of the answers, which also bounds the threads that have work.
constexpr std::size_t kAhead = 32;
constexpr std::size_t kAheadOfCompiler = 128;
constexpr std::size_t kUsualBatch = 32;
constexpr int kSiblings = 7;
// The finding that is being shrunk when time is up gets this much longer.
constexpr std::chrono::seconds kGrace(5);

// It is sent each case as text, and most likely takes many milliseconds for one.
bool is_compiler(const Declarations& declared) { return !declared.reads_op; }

std::size_t cases_ahead(const Declarations& declared) {
  return is_compiler(declared) ? kAheadOfCompiler : kAhead;
}

std::string run_of(const CampaignOptions& options) {
  std::string text = fmt::format("seed {}", options.seed);
  for (const std::string& op : options.ops) text += ", " + op;
  for (const DType dtype : options.dtypes) text += fmt::format(", {}", dtype);
  return text + (options.judging.strict ? ", strict" : "");
}

std::size_t batch_size(const Declarations& declared, const CampaignOptions& options) {
  if (declared.is_built_in || declared.dialects.empty() || options.judging.repeat > 1) return 1;
  const std::size_t wanted = options.batch > 0       ? options.batch
                             : is_compiler(declared) ? kUsualBatch
                                                     : 1;
  return std::clamp<std::size_t>(cases_ahead(declared) / options.threads, 1, wanted);
}

}  // namespace

Campaign::Campaign(const Declarations& declared, CampaignOptions options, Listener listener)
    : declared_(declared),
      options_(std::move(options)),
      listener_(std::move(listener)),
      planner_(declared, options_.ops, options_.dtypes),
      batch_size_(batch_size(declared, options_)) {
  for (const OpDefinition* op : planner_.ops()) tally_.ops[op->name] = {};
  experience_.set_troubles(findings_.troubles());
  for (std::size_t i = 0; i < cases_ahead(declared); ++i) issue_ticket();
}

CampaignRecord Campaign::record() const {
  return {.backend = declared_,
          .seeds = {options_.seed},
          .shards = {options_.stride, {options_.first}, run_of(options_)},
          .tally = tally_,
          .findings = {findings().begin(), findings().end()},
          .known = {findings_.earlier().begin(), findings_.earlier().end()},
          .known_left_out = options_.known.left_out};
}

bool Campaign::is_over() const {
  return interruption() != 0 ||
         (options_.time && std::chrono::steady_clock::now() - start_ > *options_.time);
}

void Campaign::issue_ticket() {
  if (next_to_issue_ >= options_.end) return;
  tickets_.push_back(planner_.ticket(options_.seed, next_to_issue_, experience_));
  next_to_issue_ += options_.stride;
}

bool Campaign::step(Backend& backend) try {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] {
    return has_stopped_ || tickets_.size() >= batch_size_ || next_to_issue_ >= options_.end;
  });
  has_stopped_ |= is_over();
  if (has_stopped_ || tickets_.empty()) {
    changed_.notify_all();
    return false;
  }
  std::vector<Ticket> taken;
  for (; taken.size() < batch_size_ && !tickets_.empty(); tickets_.pop_front())
    taken.push_back(std::move(tickets_.front()));
  lock.unlock();

  std::vector<Planned> cases;
  for (const Ticket& ticket : taken) {
    Planned& planned = cases.emplace_back(planner_.plan(ticket));
    // Where the cases are counted, a new program is worth more than new inputs.
    if (declared_.caches_programs && options_.end == INT64_MAX)
      planned.siblings = planner_.siblings(ticket, planned, kSiblings);
  }
  Batches::Result result = batches_.run(cases, backend);
  lock.lock();
  for (std::size_t i = 0; i < taken.size(); ++i) {
    waiting_.emplace(taken[i].number, Answered{taken[i].op, taken[i].number, std::move(cases[i]),
                                               std::move(result.outcomes[i]),
                                               std::exchange(result.joint_failures, {})});
  }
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

void Campaign::count(const OpDefinition& drawn_for, const Planned& planned,
                     const Outcome& outcome) {
  ++tally_.cases;
  ++tally_.verdicts[outcome.verdict];
  if (outcome.grade) ++tally_.grades[*outcome.grade];
  tally_.ops[drawn_for.name].count(outcome.verdict != Verdict::unsupported);
  if (outcome.verdict == Verdict::unsupported) return;
  const OpChain ops = planned.trial.ops();
  for (const OpDefinition* op : std::set(ops.begin(), ops.end())) {
    if (op != &drawn_for) tally_.ops[op->name].count(true);
  }
  for (const Feature& feature : planned.features) {
    if (feature.trait != Trait::broken_rule) ++tally_.features[to_string(feature)];
  }
  for (const std::string& rule : rules_reached(planned.trial, planned.features, true))
    ++tally_.rules[rule];
}

void Campaign::take_in(const Answered& answered, Backend& backend) {
  const bool has_answer = answered.outcomes[0].verdict != Verdict::unsupported;
  if (!declared_.is_built_in) experience_.learn(*answered.op, answered.planned, has_answer);
  tally_.reruns += std::ssize(answered.outcomes) - 1;
  for (std::size_t i = 0; i < answered.outcomes.size(); ++i) {
    const Planned& planned = i == 0 ? answered.planned : answered.planned.siblings[i - 1];
    const Outcome& outcome = answered.outcomes[i];
    count(*answered.op, planned, outcome);
    if (has_answer) findings_.observe(planned.anatomy, symptom_of(outcome));
    if (symptom_of(outcome))
      investigate({planned.trial, planned.features, outcome}, answered.number, backend);
  }
  for (const Failure& failure : answered.joint_failures)
    investigate(failure, answered.number, backend);
  if (has_answer) experience_.set_troubles(findings_.troubles());
  if (listener_) listener_(*this, nullptr);
}

bool Campaign::is_repeat(Finding* known) {
  // On a compiler, such looks would soon take all the time.
  constexpr std::int64_t kCasesForEachRun = 4;
  const bool has_time =
      !is_over() && (!is_compiler(declared_) ||
                     cost_of_looks_ * kCasesForEachRun <= tally_.cases - tally_.reruns);
  if (known == nullptr || (has_time && Findings::deserves_a_look(*known))) return false;
  ++known->count;
  return true;
}

void Campaign::investigate(const Failure& failure, std::int64_t number, Backend& backend) {
  const Symptom symptom = symptom_of(failure.outcome).value();
  const auto explaining = [&](const Trial& trial, const Features& features) {
    return findings_.explaining(anatomy_of(trial, features, declared_), symptom);
  };
  Finding* known = explaining(failure.trial, failure.features);
  if (is_repeat(known)) return;
  // It is saved before it is shrunk, which may take long, or take the machine down.
  Discovery from{declared_, options_.seed, number, options_.judging.strict};
  const std::vector unshrunk = known == nullptr ? save_finding(options_.folder, failure, from)
                                                : std::vector<std::filesystem::path>();

  Reproduction reproduction(backend, options_.judging, [&] {
    return interruption() != 0 ||
           (options_.time && std::chrono::steady_clock::now() - start_ > *options_.time + kGrace);
  });
  const Failure isolated = reproduction.isolated(
      failure, [&](const Trial& trial, const Features&) { return planner_.admits(trial); });
  known = explaining(isolated.trial, isolated.features);
  if (!is_repeat(known)) {
    // Shrinking adds no features but incidental ones. So it can slide only into a known fault that
    // needs no others, such as one with a single window, and it is kept away from those.
    bool was_held_back = false;
    const Failure shrunk =
        reproduction.shrunk(isolated, [&](const Trial& trial, const Features& features) {
          const Finding* other = explaining(trial, features);
          const bool would_slide = other != nullptr && other != known && other->signature.empty();
          was_held_back |= would_slide;
          return !would_slide && planner_.admits(trial);
        });
    if (known != nullptr) cost_of_looks_ += reproduction.cost();
    from.is_shrunk = true;
    from.remark = reproduction.remark();
    if (findings_.add(isolated, shrunk, number, was_held_back)) {
      findings_.last().file = save_finding(options_.folder, shrunk, from).back();
      if (listener_) listener_(*this, &findings_.last());
    }
  }
  for (const std::filesystem::path& file : unshrunk) std::filesystem::remove(file);
}

}  // namespace optruth::fuzz
