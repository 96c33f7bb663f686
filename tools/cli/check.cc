#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "conformance/backends/interruption.h"
#include "conformance/reports/groups.h"
#include "conformance/reports/new_expectations.h"
#include "conformance/runner/workers.h"
#include "interpreter/formats/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/progress.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

Policy policy_of(const CheckOptions& options) {
  Policy policy;
  std::set<Verdict> named;
  for (const std::string& word : options.fail_on)
    named.insert(parse_name<Verdict>("verdict", word));
  if (named.contains(Verdict::pass)) fail(ErrorKind::malformed, "--fail-on does not take pass");
  // Asking to fail on `undecided` as well must not let a crash through.
  if (std::ranges::any_of(named, [&](Verdict v) { return policy.fail_on.contains(v); }))
    policy.fail_on.clear();
  policy.fail_on.merge(named);
  if (!options.expectations.empty()) policy.expectations = read_expectations(options.expectations);
  return policy;
}

// Runs the cases on any number of threads, and prints in the cases' order what cannot wait.
class Checker {
 public:
  Checker(const CheckOptions& options, const Suite& suite, const Policy& policy)
      : options_(options), cases_(suite.cases), policy_(policy), results_(cases_.size()) {}

  bool run_next(Backend& backend) {
    const std::size_t number = next_++;
    if (number >= cases_.size()) return false;
    const Case& test = cases_[number];
    const auto start = std::chrono::steady_clock::now();
    CaseResult result{&test, run_case(test, backend, options_.driving.judging)};
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.appraisal = policy_.appraise(test.name, result.outcome.verdict);
    const bool went_wrong =
        result.outcome.verdict != Verdict::pass && result.outcome.verdict != Verdict::unsupported;
    if (went_wrong && !options_.html.empty())
      result.evidence = gather_evidence(test, result.outcome);
    result.explain = explain_command(test, result.outcome);
    for (const LazyTensor& input : test.inputs)
      result.input_elements += result.outcome.verdict == Verdict::pass ? 0 : input.shape.elements();
    result.outcome.mismatch.reset();

    const std::scoped_lock lock(mutex_);
    surprises_ += result.is_surprise() ? 1 : 0;
    ++done_;
    results_[number] = std::move(result);
    for (; printed_ < results_.size() && results_[printed_]; ++printed_) print(*results_[printed_]);
    if (progress_.is_due())
      progress_.show(
          fmt::format("{} of {} cases, {} unexpected", done_, cases_.size(), surprises_));
    return true;
  }

  std::vector<CaseResult> finish() {
    progress_.clear();
    std::vector<CaseResult> finished;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (results_[i] && i >= printed_) print(*results_[i]);
      if (results_[i]) finished.push_back(std::move(*results_[i]));
    }
    return finished;
  }

 private:
  void print(const CaseResult& result) {
    const Outcome& outcome = result.outcome;
    const bool is_notable = outcome.verdict != Verdict::pass || result.is_surprise();
    if (!outcome.bad_input && !(options_.verbose && is_notable)) return;
    progress_.clear();
    std::fputs(describe(result).c_str(), outcome.bad_input ? stderr : stdout);
    std::fflush(stdout);
  }

  const CheckOptions& options_;
  const std::vector<Case>& cases_;
  const Policy& policy_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::vector<std::optional<CaseResult>> results_;
  std::size_t printed_ = 0;
  std::size_t done_ = 0;
  std::size_t surprises_ = 0;
  Progress progress_;
};

// Paths may differ from machine to machine, so they are not part of it.
std::string run_of(const CheckOptions& options, const Suite& suite) {
  std::string text = fmt::format("{} cases", suite.cases.size());
  for (const std::string& filter : options.selection.filters) text += ", " + filter;
  return text + (options.driving.judging.strict ? ", strict" : "");
}

bool has_text(const Path& path) {
  return std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path);
}

// What the file that is written starts from. The reasons that someone wrote into it outlive its
// rewriting, and a run of a part of the suite leaves the other parts as they are.
Expectations previous_expectations(const CheckOptions& options, const Policy& policy) {
  const Selection& selection = options.selection;
  const bool is_partial =
      options.driving.shard.count > 1 || !selection.filters.empty() || !selection.function.empty();
  const Path& written = options.write_expectations;
  const bool builds_on_it =
      options.expectations.empty() || is_partial || is_among(written, {options.expectations});
  return builds_on_it && has_text(written) ? read_expectations(written) : policy.expectations;
}

void require_free_reports(const CheckOptions& options, const Suite& suite) {
  std::vector<Path> inputs = files_named_by(options.driving.backend, options.driving.profile);
  inputs.insert(inputs.end(), suite.files.begin(), suite.files.end());
  require_free_outputs({options.json, options.junit, options.html, options.write_expectations});
  // An expectations file may lie among the cases, but nothing else may be taken for one.
  if (is_among(options.write_expectations, inputs)) {
    try {
      read_expectations(options.write_expectations);
    } catch (const Error&) {
      require_free_outputs({options.write_expectations}, inputs);
    }
  }
  inputs.push_back(options.expectations);
  require_free_outputs({options.json, options.junit, options.html}, inputs);
}

bool write_reports(const CheckOptions& options, const Report& report, const Policy& policy,
                   const Suite& suite) {
  // Other shards may write the same file, so it is read only now, and under a lock.
  std::optional<FileLock> lock;
  const auto expectations = [&] {
    lock.emplace(options.write_expectations);
    return to_yaml(updated(previous_expectations(options, policy), policy, report, suite.names));
  };
  return write_outputs({{options.json, [&] { return to_json(report); }},
                        {options.junit, [&] { return to_junit(report); }},
                        {options.html, [&] { return to_html(report, summarize(report)); }},
                        {options.write_expectations, expectations}});
}

}  // namespace

int check(const CheckOptions& options) {
  const Policy policy = policy_of(options);
  Suite suite = select_cases(options.selection, options.driving.judging.limits);
  require_free_reports(options, suite);
  // A file that cannot be updated is refused before the run.
  previous_expectations(options, policy);
  const Shard& shard = options.driving.shard;
  const Shards shards{shard.count, {shard.index}, run_of(options, suite)};
  std::vector<Case> share;
  for (std::int64_t i = options.driving.shard.index; i < std::ssize(suite.cases);
       i += options.driving.shard.count) {
    share.push_back(std::move(suite.cases[i]));
  }
  suite.cases = std::move(share);

  catch_interruptions();
  Workers workers(options.driving.backend,
                  std::min<std::int64_t>(options.driving.jobs, std::ssize(suite.cases)));
  Checker checker(options, suite, policy);
  Report report{.backend = as_judged(workers.declarations(), options.driving.judging),
                .input_errors = suite.errors,
                .unmatched_expectations = unmatched_globs(policy.expectations, suite.names),
                .shards = shards};
  report.cut_short = workers.run([&](Backend& backend) { return checker.run_next(backend); });
  report.results = checker.finish();
  if (interruption() != 0) {
    report.cut_short =
        fmt::format("interrupted after {} of {} cases", report.results.size(), suite.cases.size());
  }
  const bool all_written = write_reports(options, report, policy, suite);
  say("{}{}", options.verbose ? "" : describe_news(report), summarize(report));
  if (!report.results.empty() && report.count(Verdict::unsupported) == std::ssize(report.results)) {
    warn("No case got a result. Of the first: {}\n", report.results[0].outcome.detail);
  }
  return all_written ? exit_status(report) : 2;
}

}  // namespace optruth::cli
