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
    const Trial* trial;
    std::size_t results;
    Outcome* outcome;
  };

  Run(Backend& backend, const Judging& judging, std::vector<Failure>& joint_failures)
      : backend_(backend), judging_(judging), joint_failures_(joint_failures) {}

  Outcome alone(const Trial& trial) {
    return run_and_confirm(case_of(trial, backend_.declarations()), backend_, judging_);
  }

  // Returns whether the program of them all got results.
  bool together(std::span<const Member> members) {
    if (members.size() == 1) {
      *members[0].outcome = alone(*members[0].trial);
      return true;
    }
    std::vector<const Trial*> trials;
    std::size_t results = 0;
    for (const Member& member : members) {
      trials.push_back(member.trial);
      results += member.results;
    }
    const Trial all = side_by_side(trials);
    const Program program = all.program();
    const Reply reply = backend_.run({case_of(all, backend_.declarations()), all.parameters(),
                                      &program, nullptr, judging_.limits});
    const bool has_results = reply.kind == Reply::Kind::outputs && reply.outputs.size() == results;
    const std::size_t known = joint_failures_.size();
    const std::vector<Outcome> doubts =
        has_results ? judge(members, reply.outputs) : split(members, reply.kind);

    // A limit on the size of programs or on time is no fault.
    const bool went_wrong = has_results ? !doubts.empty()
                                        : reply.kind != Reply::Kind::unsupported &&
                                              reply.kind != Reply::Kind::withheld &&
                                              reply.kind != Reply::Kind::timeout;
    const auto is_to_blame = [](const Member& member) {
      return symptom_of(*member.outcome).has_value();
    };
    if (!went_wrong || joint_failures_.size() > known || std::ranges::any_of(members, is_to_blame))
      return has_results;
    if (Outcome again = alone(all); symptom_of(again)) {
      joint_failures_.push_back({all, features_of(all), std::move(again)});
      return has_results;
    }
    // A wrong result that does not come again is still one.
    for (std::size_t i = 0; i < doubts.size(); ++i) {
      if (doubts[i].fault == Fault::wrong_values) *members[i].outcome = doubts[i];
    }
    return has_results;
  }

 private:
  // Returns each one's outcome within the batch, or nothing if none failed there.
  std::vector<Outcome> judge(std::span<const Member> members, std::span<const Tensor> outputs) {
    std::vector<Outcome> within;
    bool some_failed = false;
    for (const Member& member : members) {
      const Declarations& declared = backend_.declarations();
      Replay replay(declared, {outputs.begin(), outputs.begin() + member.results});
      outputs = outputs.subspan(member.results);
      *member.outcome =
          within.emplace_back(run_case(case_of(*member.trial, declared), replay, judging_));
      if (!symptom_of(*member.outcome)) continue;
      some_failed = true;
      backend_.distrust();
      *member.outcome = alone(*member.trial);
    }
    return some_failed ? within : std::vector<Outcome>();
  }

  // Each crash costs a new process, and each time-out the whole time limit, so these are not
  // halved.
  std::vector<Outcome> split(std::span<const Member> members, Reply::Kind kind) {
    const bool is_costly = kind == Reply::Kind::crash || kind == Reply::Kind::timeout;
    const std::size_t size = is_costly || members.size() <= 4 ? 1 : (members.size() + 1) / 2;
    for (std::size_t first = 0; first < members.size(); first += size)
      together(members.subspan(first, std::min(size, members.size() - first)));
    return {};
  }

  Backend& backend_;
  const Judging& judging_;
  std::vector<Failure>& joint_failures_;
};

Batches::Result Batches::run(std::span<const Planned> cases, Backend& backend) {
  Result result{std::vector(cases.size(), Outcome{Verdict::unsupported})};
  Run run(backend, judging_, result.joint_failures);
  std::vector<Run::Member> members;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!cases[i].is_admitted) continue;
    const std::size_t results =
        most_ > 1 ? results_in_a_batch(cases[i], backend.declarations()) : 0;
    if (results > 0) {
      members.push_back({&cases[i].trial, results, &result.outcomes[i]});
    } else {
      result.outcomes[i] = run.alone(cases[i].trial);
    }
  }
  for (std::span rest(members); !rest.empty();) {
    const std::size_t size = size_;
    const std::size_t batches = (rest.size() + size - 1) / size;
    const std::size_t taken = (rest.size() + batches - 1) / batches;
    size_ = run.together(rest.first(taken)) ? std::min(most_, size + 2)
                                            : std::max<std::size_t>(size * 3 / 4, 2);
    rest = rest.subspan(taken);
  }
  return result;
}

}  // namespace optruth::fuzz
