#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "conformance/backends/interruption.h"
#include "conformance/format/printable.h"
#include "conformance/reports/report.h"
#include "conformance/runner/workers.h"
#include "interpreter/formats/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"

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

// Runs the cases on any number of threads, and prints their results in the cases' order.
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
    const bool is_routine = outcome.declined || result.appraisal.status == Status::expected;
    const bool is_news = outcome.verdict != Verdict::pass && (options_.verbose || !is_routine);
    if (!is_news && !result.is_surprise() && !outcome.bad_input) return;
    progress_.clear();
    fmt::print(outcome.bad_input ? stderr : stdout, "{}", describe(result));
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

void require_writable_reports(const CheckOptions& options) {
  std::set<Path> taken;
  for (const Path& path : {options.json, options.junit, options.html, options.write_expectations}) {
    if (path.empty()) continue;
    require_writable_file(path);
    if (!taken.insert(std::filesystem::absolute(path).lexically_normal()).second)
      fail(ErrorKind::malformed, "{}: two reports would be written there", path.string());
  }
}

// Returns whether all could be written. One that cannot does not cost the others.
bool write_reports(const CheckOptions& options, const Report& report, const Policy& previous,
                   std::set<std::string> not_run) {
  const auto to_expectations = [&](const Report& /*report*/) {
    std::vector<NamedOutcome> outcomes;
    for (const CaseResult& result : report.results) {
      outcomes.push_back({result.test->name, &result.outcome});
      not_run.erase(result.test->name);
    }
    for (const std::string& name : not_run) outcomes.push_back({name, nullptr});
    return to_yaml(updated(previous, outcomes));
  };
  using Writer = std::pair<Path, std::function<std::string(const Report&)>>;
  bool all_written = true;
  for (const auto& [path, format] :
       {Writer{options.json, to_json}, Writer{options.junit, to_junit},
        Writer{options.html, to_html}, Writer{options.write_expectations, to_expectations}}) {
    try {
      if (!path.empty()) write_file(path, format(report));
    } catch (const Error& error) {
      fmt::print(stderr, "{}\n", error.what());
      all_written = false;
    }
  }
  return all_written;
}

}  // namespace

int check(const CheckOptions& options) {
  require_writable_reports(options);
  const Policy policy = policy_of(options);
  // The reasons that someone wrote into the file outlive its rewriting.
  Policy previous = policy;
  const Path& rewritten = options.write_expectations;
  if (options.expectations.empty() && std::filesystem::is_regular_file(rewritten) &&
      !std::filesystem::is_empty(rewritten)) {
    previous.expectations = read_expectations(rewritten);
  }
  Suite suite = select_cases(options.selection, options.driving.judging.limits);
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
                .input_errors = suite.errors};
  report.cut_short = workers.run([&](Backend& backend) { return checker.run_next(backend); });
  report.results = checker.finish();
  if (interruption() != 0) {
    report.cut_short =
        fmt::format("interrupted after {} of {} cases", report.results.size(), suite.cases.size());
  }
  const bool all_written = write_reports(options, report, previous, suite.names);
  fmt::print("{}", summarize(report));
  if (!report.results.empty() && report.count(Verdict::unsupported) == std::ssize(report.results)) {
    fmt::print(stderr, "No case got a result. Of the first: {}\n",
               printable(report.results[0].outcome.detail));
  }
  return all_written ? exit_status(report) : 2;
}

}  // namespace optruth::cli
