#include "fuzz/campaign/located_cases.h"

#include <chrono>

#include "conformance/backends/interruption.h"
#include "conformance/format/case_writer.h"
#include "conformance/model/locate/piece.h"
#include "fuzz/campaign/reproduction.h"

namespace optruth::fuzz {
namespace {

constexpr std::chrono::seconds kTimeToShrink{40};

void write_located(const std::filesystem::path& file, const Case& test, const Outcome& outcome,
                   const LocationReport& report) {
  const locate::Place& blamed = report.search.first.value().group.back();
  const Tensors inputs = make_tensors(test.inputs);
  WrittenCase written{
      .name = fmt::format("{}/{}", blamed.op, file.stem().string()),
      .semantics = test.semantics,
      .subject = test.subject,
      .inputs = {inputs.begin(), inputs.end()},
      .notes = {{"verdict", std::string(name_of(outcome.verdict))},
                {"detail", outcome.detail},
                {"backend", report.backend.name},
                {"version", report.backend.version},
                {"source", fmt::format("{}: {}", report.model, to_string(blamed))}}};
  if (outcome.mismatch)
    written.notes.emplace(written.notes.begin(), "observed", outcome.mismatch->actual);
  write_case_file(file, {written});
}

// Puts each program that it is asked to run into a loop.
class Looping final : public Backend {
 public:
  explicit Looping(Backend& inner) : inner_(inner) {}

  const Declarations& declarations() const override { return inner_.declarations(); }
  Reply run(const Request& request) override {
    if (request.program == nullptr) return {.kind = Reply::Kind::withheld};
    Tensors inputs = request.inputs;
    const Program program = locate::in_loop(*request.program, inputs);
    return inner_.run({locate::case_for(program, inputs, false, declarations()), inputs, &program,
                       nullptr, request.limits});
  }

 private:
  Backend& inner_;
};

}  // namespace

void save_located_case(LocationReport& report, const std::filesystem::path& folder) {
  const locate::Finding& finding = report.search.first.value();
  const locate::Place& blamed = finding.group.back();
  const std::string stem = fmt::format("{}-line-{}", blamed.op, blamed.from.position.line);
  std::filesystem::path file = folder / (stem + ".yaml");
  for (int copy = 2; std::filesystem::exists(file); ++copy)
    file = folder / fmt::format("{}-{}.yaml", stem, copy);
  write_located(
      file, locate::case_for(finding.program, finding.inputs, finding.needs_loop, report.backend),
      finding.outcome, report);
  report.case_file = file.string();
}

void save_shrunk_case(LocationReport& report, Backend& backend, const Judging& judging) try {
  const locate::Finding& finding = report.search.first.value();
  const std::optional<Trial> trial =
      trial_of(finding.program, finding.inputs, report.backend.freedoms.semantics);
  report.why_not_shrunk = "only a chain of ops without computations of their own can be shrunk";
  if (!trial) return;
  report.why_not_shrunk = "no simpler case failed in the same way";
  Looping looping(backend);
  const auto end = std::chrono::steady_clock::now() + kTimeToShrink;
  Reproduction reproduction(finding.needs_loop ? looping : backend, judging, [&] {
    return interruption() != 0 || std::chrono::steady_clock::now() > end;
  });
  const Failure shrunk = reproduction.shrunk({*trial, features_of(*trial), finding.outcome},
                                             [](const Trial&, const Features&) { return true; });
  const bool is_smaller =
      shrunk.trial.parameters() != trial->parameters() || shrunk.trial.ops() != trial->ops();
  if (!is_smaller) return;
  const std::filesystem::path file =
      std::filesystem::path(report.case_file).replace_extension().string() + "-shrunk.yaml";
  write_located(file,
                locate::case_for(shrunk.trial.program(), shrunk.trial.parameters(),
                                 finding.needs_loop, report.backend),
                shrunk.outcome, report);
  report.shrunk_file = file.string();
} catch (const Error& error) {
  report.why_not_shrunk = fmt::format("the shrinker does not take it: {}", error.message());
}

}  // namespace optruth::fuzz
