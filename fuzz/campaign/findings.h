// Tells faults apart, so that one is not reported many times and does not hide the next.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fuzz/campaign/planner.h"

namespace optruth::fuzz {

// A case that went wrong.
struct Failure {
  Trial trial;
  Features features;
  Outcome outcome;
};

// The same for two cases that went wrong in the same way.
struct Symptom {
  Verdict verdict;
  Fault fault;
  std::string gist{};  // Of the message, where that is all that tells two causes apart.

  bool operator==(const Symptom&) const = default;
};

// Empty for a case that did not go wrong.
std::optional<Symptom> symptom_of(const Outcome& outcome);

// The ops under which a trial's faults are grouped. A back end that reads text sees no lowered op.
OpChain group_of(const Trial& trial, const Declarations& declared);

// Features that a failing case had before and after it was shrunk, and so may have set the fault
// off.
struct Trigger {
  OpChain group;  // Empty for every op.
  Features features;
  Rate fails{};  // Among the cases of the group that have them all.

  bool applies_to(const OpChain& other) const { return group.empty() || group == other; }
  bool is_reliable() const { return 2 * fails.hit > fails.tried; }
};

struct Finding {
  std::string op;
  OpChain group;
  Verdict verdict;
  Symptom symptom;
  std::string detail;
  Features signature;  // The features of the shrunk case, but for incidental ones.
  std::int64_t first_seen_at;
  std::int64_t count = 1;
  std::filesystem::path file{};
  std::vector<Trigger> triggers{};
};

class Findings {
 public:
  explicit Findings(const Declarations& declared) : declared_(declared) {}

  const std::vector<Finding>& all() const { return findings_; }
  Finding& last() { return findings_.back(); }

  // Every case that got an answer comes here first.
  void observe(const Trial& trial, const Features& features, const std::optional<Symptom>& symptom);

  // The finding that a case with this symptom seems to repeat, or null.
  Finding* explaining(const Trial& trial, const Features& features, const Symptom& symptom);
  // Whether a seeming repeat should be shrunk all the same, to see if it is one.
  static bool deserves_a_look(const Finding& finding);

  // Returns whether it is a new finding.
  bool add(const Failure& original, const Failure& shrunk, std::int64_t number);

  // The triggers of a group that nearly always lead to a known fault.
  std::vector<Features> to_avoid(const OpChain& group) const;

 private:
  const Declarations& declared_;
  std::vector<Finding> findings_;
};

}  // namespace optruth::fuzz
