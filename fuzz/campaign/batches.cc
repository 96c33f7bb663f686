#include "fuzz/campaign/batches.h"

#include <algorithm>

#include "fuzz/campaign/confirmation.h"

namespace optruth::fuzz {
namespace {

// Gives the runner the results that a case got within a batch.
class Replay final : public Backend {
 public:
  Replay(const Declarations& declared, Tensors outputs)
      : declared_(declared), outputs_(std::move(outputs)) {}

  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& /*request*/) override { return {.outputs = outputs_}; }

 private:
  const Declarations& declared_;
  Tensors outputs_;
};

// The number of its results; none if it should go alone. A single op goes to a back end as an op
// if it can, since that may take another path than text does.
std::size_t results_in_a_batch(const Planned& planned, const Declarations& declared) {
  constexpr std::size_t kMostInputs = 40;
  const Trial& trial = planned.trial;
  if (declared.is_built_in || declared.dialects.empty() || planned.is_risky || trial.refusal ||
      (declared.reads_op && !trial.is_program()) || trial.parameters().size() > kMostInputs)
    return 0;
  const std::size_t count = trial.program().main().results.size();
  return count > kMostInputs ? 0 : count;
}

}  // namespace

class Batches::Run {
 public:
  struct Member {
    const Planned* planned;
    std::size_t results;
    std::vector<Outcome>* outcomes;

    // In round 0 it is the case itself, and then each of its siblings, while all is well.
    bool takes_part(std::size_t round) const {
      return outcomes->size() == round && round <= planned->siblings.size() &&
             (round == 0 || outcomes->back().verdict == Verdict::pass ||
              outcomes->back().verdict == Verdict::undecided);
    }
    // One that no longer takes part repeats its first inputs, so that the program stays the same.
    const Trial& trial(std::size_t round) const {
      return round > 0 && takes_part(round) ? planned->siblings[round - 1].trial : planned->trial;
    }
  };
  using Members = std::span<const Member>;

  Run(const Batches& batches, Backend& backend, std::vector<Failure>& joint_failures)
      : backend_(backend),
        judging_(batches.judging_),
        is_over_(batches.is_over_),
        joint_failures_(joint_failures) {}

  // Returns whether the program of them all got results.
  bool run(Members members) {
    const bool has_results = run_round(members, 0);
    for (std::size_t round = 1; has_results && !is_over_(); ++round) {
      const auto takes_part = [&](const Member& member) { return member.takes_part(round); };
      if (std::ranges::none_of(members, takes_part) || !run_round(members, round)) break;
    }
    return has_results;
  }

 private:
  // The members that failed within the batch, and how.
  using Doubts = std::vector<std::pair<const Member*, Outcome>>;

  Outcome alone(const Trial& trial) {
    return run_and_confirm(case_of(trial, backend_.declarations()), backend_, judging_);
  }

  static bool has_failed(const Member& member) {
    return !member.outcomes->empty() && symptom_of(member.outcomes->back()).has_value();
  }

  bool run_round(Members members, std::size_t round) {
    if (members.size() == 1) {
      members[0].outcomes->push_back(alone(members[0].trial(round)));
      return true;
    }
    std::vector<const Trial*> trials;
    std::size_t results = 0;
    for (const Member& member : members) {
      trials.push_back(&member.trial(round));
      results += member.results;
    }
    const Trial all = side_by_side(trials);
    const Program program = all.program();
    const Reply reply = backend_.run({case_of(all, backend_.declarations()), all.parameters(),
                                      &program, nullptr, judging_.limits});
    const bool has_results = reply.kind == Reply::Kind::outputs && reply.outputs.size() == results;
    const std::size_t known = joint_failures_.size();
    const Doubts doubts = has_results ? judge(members, round, reply.outputs) : Doubts();
    if (!has_results) split(members, round, reply.kind);

    // A limit on the size of programs, or on time, is no fault.
    const bool is_declined = reply.kind == Reply::Kind::unsupported ||
                             reply.kind == Reply::Kind::withheld ||
                             reply.kind == Reply::Kind::timeout;
    const bool is_explained =
        joint_failures_.size() > known || std::ranges::any_of(members, has_failed);
    if (is_declined || is_explained || (has_results && doubts.empty())) return has_results;
    if (Outcome again = alone(all); symptom_of(again)) {
      joint_failures_.push_back({all, features_of(all), std::move(again)});
      return false;
    }
    // A wrong result that does not come again is still one.
    for (const auto& [member, outcome] : doubts) {
      if (outcome.fault == Fault::wrong_values) member->outcomes->back() = outcome;
    }
    return has_results;
  }

  Doubts judge(Members members, std::size_t round, std::span<const Tensor> outputs) {
    const Declarations& declared = backend_.declarations();
    Doubts doubts;
    for (const Member& member : members) {
      Replay replay(declared, {outputs.begin(), outputs.begin() + member.results});
      outputs = outputs.subspan(member.results);
      if (!member.takes_part(round)) continue;
      const Trial& trial = member.trial(round);
      Outcome outcome = run_case(case_of(trial, declared), replay, judging_);
      if (symptom_of(outcome)) {
        backend_.distrust();
        doubts.emplace_back(&member, std::exchange(outcome, alone(trial)));
      }
      member.outcomes->push_back(std::move(outcome));
    }
    return doubts;
  }

  // Each crash costs a new process, and each time-out the whole time limit, so those are not
  // halved.
  void split(Members members, std::size_t round, Reply::Kind kind) {
    const bool is_costly = kind == Reply::Kind::crash || kind == Reply::Kind::timeout;
    const std::size_t size =
        round > 0 || is_costly || members.size() <= 4 ? 1 : (members.size() + 1) / 2;
    for (std::size_t first = 0; first < members.size(); first += size) {
      if (round == 0) {
        run(members.subspan(first, std::min(size, members.size() - first)));
      } else if (members[first].takes_part(round)) {
        run_round(members.subspan(first, 1), round);
      }
    }
  }

  Backend& backend_;
  const Judging& judging_;
  const std::function<bool()>& is_over_;
  std::vector<Failure>& joint_failures_;
};

Batches::Result Batches::run(std::span<const Planned> cases, Backend& backend) {
  Result result{std::vector<std::vector<Outcome>>(cases.size())};
  Run run(*this, backend, result.joint_failures);
  std::vector<Run::Member> members;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!cases[i].is_admitted) {
      result.outcomes[i] = {{Verdict::unsupported}};
      continue;
    }
    const Run::Member member{&cases[i],
                             most_ > 1 ? results_in_a_batch(cases[i], backend.declarations()) : 0,
                             &result.outcomes[i]};
    if (member.results > 0) {
      members.push_back(member);
    } else {
      run.run({&member, 1});
    }
  }
  for (std::span rest(members); !rest.empty();) {
    const std::size_t size = size_;
    const std::size_t batches = (rest.size() + size - 1) / size;
    const std::size_t taken = (rest.size() + batches - 1) / batches;
    size_ = run.run(rest.first(taken)) ? std::min(most_, size + 2)
                                       : std::max<std::size_t>(size * 3 / 4, 2);
    rest = rest.subspan(taken);
  }
  return result;
}

}  // namespace optruth::fuzz
