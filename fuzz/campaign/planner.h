// Decides what each case of a campaign is.
#pragma once

#include <string>
#include <vector>

#include "fuzz/campaign/experience.h"
#include "fuzz/generate/variations.h"

namespace optruth::fuzz {

// All that a case depends on, beside the declarations.
struct Ticket {
  std::uint64_t seed;
  std::int64_t number;
  const OpDefinition* op;
  Experience experience;
};

// One that `--op` may name. Throws `malformed`, with the nearest name.
const OpDefinition& op_to_fuzz(std::string_view name);

class Planner {
 public:
  // Empty lists mean all. Throws `malformed` if nothing is left.
  Planner(Declarations declared, const std::vector<std::string>& ops,
          const std::vector<DType>& dtypes);

  const OpChain& ops() const { return ops_; }

  Ticket ticket(std::uint64_t seed, std::int64_t number, const Experience& experience) const;
  Planned plan(const Ticket& ticket) const;
  // The same program with other inputs, up to `count` times. `planned` is the ticket's.
  std::vector<Planned> siblings(const Ticket& ticket, const Planned& planned, int count) const;
  // Whether the trial keeps to the declarations, and to the types that were asked for.
  bool admits(const Trial& trial) const;

 private:
  std::optional<Trial> draw_trial(const OpDefinition& op, bool as_program) const;

  Declarations declared_;
  Declarations drawn_for_;  // With just the types that were asked for.
  OpChain ops_;
  Repertoire repertoire_;
};

}  // namespace optruth::fuzz
