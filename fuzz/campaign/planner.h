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
  std::map<Feature, Rate> accepted_by_feature;
  std::vector<Features> avoided;  // Cases with all of such features meet a known fault.
};

// All that a case depends on, beside the declarations.
struct Ticket {
  std::uint64_t seed;
  std::int64_t number;
  const OpDefinition* op;
  std::shared_ptr<const Experience> experience;
};

struct Planned {
  Trial trial;
  Features features;
  bool is_admitted = true;  // If not, no draw of the op kept to the declarations.
};

class Planner {
 public:
  // Empty lists mean all. Throws `malformed` if nothing is left.
  Planner(Declarations declared, const std::vector<std::string>& ops,
          const std::vector<DType>& dtypes);

  // These three are for one thread at a time.
  Ticket ticket(std::uint64_t seed, std::int64_t number) const;
  void learn(const OpDefinition& op, const Features& features, bool was_accepted);
  void avoid(const OpDefinition& op, std::vector<Features> triggers);

  Planned plan(const Ticket& ticket) const;
  // Whether the trial keeps to the declarations, and to the types that were asked for.
  bool admits(const Trial& trial) const;

 private:
  std::optional<Trial> draw_trial(const OpDefinition& op) const;
  Experience& experience_of(const OpDefinition& op);

  Declarations declared_;
  Declarations drawn_for_;  // With just the types that were asked for.
  std::vector<const OpDefinition*> ops_;
  std::vector<const OpDefinition*> links_;  // What chains are made of.
  std::map<const OpDefinition*, std::shared_ptr<Experience>> experience_;
};

}  // namespace optruth::fuzz
