// Many generated cases on one back end. Answers are taken in the order of the cases' numbers, and a
// case is planned from the answers up to a fixed distance before it. So a campaign goes the same
// way on any number of threads.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "fuzz/campaign/findings.h"

namespace optruth::fuzz {

struct CampaignOptions {
  std::uint64_t seed = 0;
  std::vector<std::string> ops{};
  std::vector<DType> dtypes{};
  std::int64_t first = 0;  // The cases are numbers first, first + stride, ... below `end`.
  std::int64_t stride = 1;
  std::int64_t end = INT64_MAX;
  std::optional<std::chrono::duration<double>> time{};
  std::filesystem::path folder{};
  Judging judging{};
};

// What a campaign has done. A feature or a rule counts where the back end answered.
struct Tally {
  using Counts = std::map<std::string, std::int64_t, std::less<>>;  // By their names in the table.

  std::int64_t cases = 0;
  std::map<Verdict, std::int64_t> verdicts;
  std::map<Grade, std::int64_t> grades;
  std::map<std::string_view, Rate> ops;  // Tried, and answered.
  Counts features;
  Counts rules;

  std::int64_t count(Verdict verdict) const {
    return verdicts.contains(verdict) ? verdicts.at(verdict) : 0;
  }
  std::int64_t count(Grade grade) const { return grades.contains(grade) ? grades.at(grade) : 0; }
};

class Campaign {
 public:
  // It is called by one thread at a time, after each case; with the finding, if that is new.
  using Listener = std::function<void(const Campaign&, const Finding*)>;

  Campaign(const Declarations& declared, CampaignOptions options, Listener listener = {});

  // Runs one case, and returns whether there may be more. Threads may call it at once, each with a
  // back end of its own.
  bool step(Backend& backend);

  const Declarations& backend() const { return declared_; }
  const CampaignOptions& options() const { return options_; }
  const Tally& tally() const { return tally_; }
  const std::vector<Finding>& findings() const { return findings_.all(); }

 private:
  struct Answered {
    const OpDefinition* op;
    std::int64_t number;
    Failure result;
  };

  bool is_over() const;
  void issue_ticket();
  void take_in_order(Backend& backend, std::unique_lock<std::mutex>& lock);
  void take_in(const Answered& answered, Backend& backend);
  bool investigate(const Answered& answered, const Symptom& symptom, Backend& backend);

  Declarations declared_;
  CampaignOptions options_;
  Listener listener_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  // Of the one thread that is taking answers in.
  Planner planner_;
  Findings findings_{declared_};
  Tally tally_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Ticket> tickets_;
  std::map<std::int64_t, Answered> waiting_;
  std::int64_t next_to_issue_ = options_.first;
  std::int64_t next_to_take_ = options_.first;
  bool is_taking_ = false;
  bool has_stopped_ = false;
};

// The table of ops, features and rules, and the findings.
std::string summarize(const Campaign& campaign);
std::string describe(const Finding& finding);
std::string to_json(const Campaign& campaign);
// 0, nothing found; 1, a finding; 2, no case got a result.
int exit_status(const Campaign& campaign);

}  // namespace optruth::fuzz
