// What a campaign has learnt of its back end: which forms it answers, and which meet a known fault.
#pragma once

#include <map>

#include "fuzz/features/anatomy.h"
#include "fuzz/generate/steering.h"

namespace optruth::fuzz {

// How often something was tried, and how often it had the outcome in question.
struct Rate {
  std::int64_t tried = 0;
  std::int64_t hit = 0;

  void count(bool hits) {
    ++tried;
    hit += hits ? 1 : 0;
  }
  // What has not been tried is taken to hit.
  double estimate() const {
    return (static_cast<double>(hit) + 1) / (static_cast<double>(tried) + 1);
  }
};

// A drawn case.
struct Planned {
  Trial trial;
  Features features;
  bool is_admitted = true;  // If not, no draw of the op kept to the declarations.
  Anatomy anatomy{};
  std::shared_ptr<const ChoiceList> choices{};
  bool was_steered = false;
  bool is_risky = false;            // It is likely to get no results.
  std::vector<Planned> siblings{};  // The same program, with other inputs.
};

struct KnownTrouble {
  Pattern pattern;
  bool is_avoided;       // It nearly always meets the fault.
  bool costs_an_answer;  // The fault is no wrong value, but an error, a crash or a time-out.
};

// A copy is cheap, and does not change when the original learns more.
class Experience {
 public:
  void learn(const OpDefinition& op, const Planned& planned, bool was_answered);
  void set_troubles(std::vector<KnownTrouble> troubles);

  // Of the op's usual share of the cases.
  double share_of(const OpDefinition& op) const;
  // The way to draw the op next.
  Course steering_for(const OpDefinition& op) const;
  // What the back end refuses, and what meets a known fault, is still tried now and then.
  double chance_to_send(const Planned& planned) const;
  bool is_risky(const Planned& planned) const;

 private:
  struct OfOp {
    Rate answered;
    Rate answered_unsteered;
    std::map<Feature, Rate> answered_by_feature;
    std::vector<std::shared_ptr<const ChoiceList>> models;

    // Of its least answered feature.
    double lowest_rate(const Features& features) const;
  };

  const OfOp& of(const OpDefinition& op) const;
  OfOp& changing(const OpDefinition& op);

  std::map<const OpDefinition*, std::shared_ptr<const OfOp>> ops_;
  Rate programs_answered_;
  std::shared_ptr<const std::vector<KnownTrouble>> troubles_ =
      std::make_shared<std::vector<KnownTrouble>>();
};

}  // namespace optruth::fuzz
