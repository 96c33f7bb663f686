// Decides what each case of a campaign is, and learns from the back end's answers what to ask.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "conformance/runner/runner.h"
#include "fuzz/features/features.h"

namespace optruth::fuzz {

// How often something was tried, and how often it had the outcome in question.
struct Rate {
  std::int64_t tried = 0;
  std::int64_t hit = 0;

  // What has not been tried is taken to hit.
  double estimate() const {
    return (static_cast<double>(hit) + 1) / (static_cast<double>(tried) + 1);
  }
};

// What is known of one op on this back end.
struct Experience {
  Rate accepted;
  std::map<std::string, Rate, std::less<>> accepted_by_edge;
  std::vector<Edges> avoided;  // Cases with all of such edges meet a known fault.
};

// All that a case depends on, beside the declarations.
struct Ticket {
  std::uint64_t seed;
  std::int64_t number;
  const OpRow* row;
  std::shared_ptr<const Experience> experience;
};

struct Planned {
  Trial trial;
  Edges edges;
  bool is_admitted = true;  // If not, no draw of the op kept to the declarations.
};

class Planner {
 public:
  // Empty lists mean all. Throws `malformed` for an op without a generator, or if nothing is left.
  Planner(Declarations declared, const std::vector<std::string>& ops,
          const std::vector<DType>& dtypes);

  // These three are for one thread at a time.
  Ticket ticket(std::uint64_t seed, std::int64_t number) const;
  void learn(const OpRow& row, const Edges& edges, bool was_accepted);
  void avoid(const OpRow& row, std::vector<Edges> triggers);

  Planned plan(const Ticket& ticket) const;
  // Whether the trial keeps to the declarations, and to the types that were asked for.
  bool admits(const Trial& trial) const;

 private:
  std::optional<Trial> draw_trial(const OpRow& row) const;
  Experience& experience_of(const OpRow& row);

  Declarations declared_;
  Declarations drawn_for_;  // With just the types that were asked for.
  std::vector<const OpRow*> rows_;
  std::vector<const OpRow*> links_;  // What chains are made of.
  std::map<const OpRow*, std::shared_ptr<Experience>> experience_;
};

}  // namespace optruth::fuzz
