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

#include "fuzz/campaign/batches.h"
#include "fuzz/campaign/known_faults.h"
#include "fuzz/campaign/planner.h"
#include "fuzz/campaign/record.h"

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
  KnownFaults known{};
  std::size_t batch = 0;  // The most cases in one program; 0 leaves it to the campaign.
  int threads = 1;
};

class Campaign {
 public:
  // It is called by one thread at a time, after each case, and with each new finding.
  using Listener = std::function<void(const Campaign&, const Finding*)>;

  Campaign(const Declarations& declared, CampaignOptions options, Listener listener = {});

  // Runs a case or a batch of them, and returns whether there may be more. Threads may call it at
  // once, each with a back end of its own.
  bool step(Backend& backend);

  const Declarations& backend() const { return declared_; }
  const CampaignOptions& options() const { return options_; }
  const Tally& tally() const { return tally_; }
  std::span<const Finding> findings() const { return findings_.fresh(); }
  CampaignRecord record() const;

 private:
  struct Answered {
    const OpDefinition* op;
    std::int64_t number;
    Planned planned;
    std::vector<Outcome> outcomes;          // Its own, and those of its first siblings.
    std::vector<Failure> joint_failures{};  // Of the batch that it starts.
  };

  bool is_over() const;
  void issue_ticket();
  void take_in_order(Backend& backend, std::unique_lock<std::mutex>& lock);
  void take_in(const Answered& answered, Backend& backend);
  void count(const OpDefinition& drawn_for, const Planned& planned, const Outcome& outcome);
  void investigate(const Failure& failure, std::int64_t number, Backend& backend);
  // Counts the failure as a known finding's, unless it is new or worth a look.
  bool is_repeat(Finding* known);

  Declarations declared_;
  CampaignOptions options_;
  Listener listener_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  Planner planner_;
  std::size_t batch_size_;
  Batches batches_{batch_size_, options_.judging, [this] { return is_over(); }};

  // Of the one thread that is taking answers in.
  Experience experience_;
  Findings findings_{declared_, options_.known.findings};
  Tally tally_;
  std::int64_t cost_of_looks_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Ticket> tickets_;
  std::map<std::int64_t, Answered> waiting_;
  std::int64_t next_to_issue_ = options_.first;
  std::int64_t next_to_take_ = options_.first;
  bool is_taking_ = false;
  bool has_stopped_ = false;
};

inline std::string summarize(const Campaign& campaign) { return summarize(campaign.record()); }

}  // namespace optruth::fuzz
