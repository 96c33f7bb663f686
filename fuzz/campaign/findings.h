// Tells faults apart, so that one is not reported many times and does not hide the next.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/runner.h"
#include "fuzz/campaign/experience.h"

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
  // Values that are only known to be inaccurate may be provably wrong in a simpler case.
  bool may_be(const Symptom& other) const {
    return *this == other || (fault == Fault::inaccurate && other.fault == Fault::wrong_values);
  }
};

// Empty for a case that did not go wrong.
std::optional<Symptom> symptom_of(const Outcome& outcome);

// Ops and features that a failing case had before and after it was shrunk, and so may have set the
// fault off.
struct Trigger {
  Pattern pattern;
  Rate fails{};  // Among the cases that have it.

  bool is_reliable() const { return 2 * fails.hit > fails.tried; }
};

struct Finding {
  std::string op;
  OpChain group;  // The ops under which it is grouped.
  Verdict verdict;
  Symptom symptom;
  std::string detail;
  Features signature;  // The features of the shrunk case, but for incidental ones.
  std::int64_t first_seen_at;
  std::int64_t count = 1;
  std::filesystem::path file{};
  std::vector<Trigger> triggers{};
  std::vector<std::string> duplicates{};  // Other files that seem to show the same fault.
};

Finding finding_of(const Failure& shrunk, const Declarations& declared, std::int64_t number);

class Findings {
 public:
  Findings(const Declarations& declared, std::vector<Finding> earlier);

  std::span<const Finding> earlier() const { return std::span(findings_).first(earlier_count_); }
  std::span<const Finding> fresh() const { return std::span(findings_).subspan(earlier_count_); }
  Finding& last() { return findings_.back(); }

  // Every case that got an answer comes here first.
  void observe(const Anatomy& anatomy, const std::optional<Symptom>& symptom);

  // The finding that a case with this symptom seems to repeat, or null.
  Finding* explaining(const Anatomy& anatomy, const Symptom& symptom);
  // Whether a seeming repeat should be shrunk all the same, to see if it is one.
  static bool deserves_a_look(const Finding& finding);

  // Returns whether it is a new finding. That absorbs those which need all its features, and more.
  // `was_held_back`: its shrinking was kept away from another fault, and so may have stopped early.
  bool add(const Failure& original, const Failure& shrunk, std::int64_t number, bool was_held_back);

  std::vector<KnownTrouble> troubles() const;

 private:
  const Declarations& declared_;
  std::vector<Finding> findings_;
  std::size_t earlier_count_;
};

}  // namespace optruth::fuzz
