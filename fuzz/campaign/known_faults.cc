#include "fuzz/campaign/known_faults.h"

namespace optruth::fuzz {
namespace {

// A finding of the first release has no such notes, and nor has a case that someone wrote.
std::optional<Finding> recognized(const Case& test, const Outcome& outcome,
                                  const Declarations& declared) {
  const auto ops = test.notes.find("ops");
  const auto features = test.notes.find("features");
  if (ops != test.notes.end() && features != test.notes.end())
    return Finding{ops->second,
                   parse_ops(ops->second),
                   outcome.verdict,
                   symptom_of(outcome).value(),
                   outcome.detail,
                   parse_features(features->second),
                   0};
  const Tensors inputs = make_tensors(test.inputs);
  const auto* op = std::get_if<AnyOp>(&test.subject);
  std::optional<Trial> trial = op != nullptr
                                   ? Trial{{{*op, inputs}}, test.semantics}
                                   : trial_of(program_of(test, inputs), inputs, test.semantics);
  if (!trial) return std::nullopt;
  settle(*trial);
  return finding_of({*trial, features_of(*trial), outcome}, declared, 0);
}

}  // namespace

KnownFaults replay_known(std::span<const Case> cases, Backend& backend, const Judging& judging) {
  constexpr int kRunsIfItComesAndGoes = 20;
  KnownFaults known;
  for (const Case& test : cases) {
    const auto leave_out = [&](std::string_view why) {
      known.left_out.push_back(fmt::format("{}: {}", test.location.file, why));
    };
    Judging replay = judging;
    if (test.notes.contains("remark"))
      replay.repeat = std::max(replay.repeat, kRunsIfItComesAndGoes);
    const Outcome outcome = run_case(test, backend, replay);
    if (outcome.bad_input) throw Error(ErrorKind::malformed, outcome.detail);
    if (!symptom_of(outcome)) {
      leave_out(fmt::format("its verdict is now {}", name_of(outcome.verdict)));
      continue;
    }
    try {
      if (std::optional<Finding> finding = recognized(test, outcome, backend.declarations())) {
        known.findings.emplace_back(std::move(*finding)).file = test.location.file;
      } else {
        leave_out("it has a loop, a branch or a computation, and is no finding of the fuzzer");
      }
    } catch (const Error& error) {
      leave_out(error.message());
    }
  }
  return known;
}

}  // namespace optruth::fuzz
