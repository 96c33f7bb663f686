#include "fuzz/campaign/findings.h"

#include <algorithm>
#include <bit>

#include "conformance/runner/expectations.h"
#include "conformance/runner/gist.h"
#include "fuzz/campaign/likeness.h"

namespace optruth::fuzz {
namespace {

constexpr std::int64_t kMostVariants = 2;

Features signature_of(Features features) {
  std::erase_if(features, std::mem_fn(&Feature::is_incidental));
  return features;
}

// Where the shrunk case needs an unusual choice, the original's own choice stands in for it.
Features trigger_of(const Features& original, const Features& shrunk) {
  Features trigger;
  const Features needed = signature_of(shrunk);
  for (const Feature& feature : original) {
    const bool stands_in = std::ranges::any_of(
        needed, [&](const Feature& other) { return other.has_kind_of(feature); });
    const bool is_usual_choice = feature.is_incidental() && feature.is_one_of_a_kind();
    if ((shrunk.contains(feature) && !is_usual_choice) || stands_in) trigger.insert(feature);
  }
  return trigger;
}

bool is_reliable(const Finding& finding) {
  return std::ranges::any_of(finding.triggers, &Trigger::is_reliable);
}

Trigger trigger_of_type(const Finding& finding) {
  return {{{}, {Feature(Trait::data_type, unusual_type_of(finding).value())}}, {1, 1}};
}

}  // namespace

std::optional<Symptom> symptom_of(const Outcome& outcome) {
  if (!Policy().fail_on.contains(outcome.verdict)) return std::nullopt;
  return Symptom{outcome.verdict, outcome.fault, gist_of(outcome)};
}

Finding finding_of(const Failure& shrunk, const Declarations& declared, std::int64_t number) {
  const Pattern pattern = pattern_of(anatomy_of(shrunk.trial, shrunk.features, declared));
  return {names_of(shrunk.trial.ops()),
          pattern.ops,
          shrunk.outcome.verdict,
          symptom_of(shrunk.outcome).value(),
          shrunk.outcome.detail,
          signature_of(pattern.features),
          number};
}

Findings::Findings(const Declarations& declared, std::vector<Finding> earlier)
    : declared_(declared), findings_(std::move(earlier)), earlier_count_(findings_.size()) {
  for (Finding& finding : findings_) {
    finding.count = 0;
    finding.triggers = {{{finding.group, finding.signature}}};
    if (is_of_a_type(finding)) finding.triggers.push_back(trigger_of_type(finding));
  }
}

void Findings::observe(const Anatomy& anatomy, const std::optional<Symptom>& symptom) {
  for (Finding& finding : findings_) {
    for (Trigger& trigger : finding.triggers) {
      if (trigger.pattern.is_in(anatomy)) trigger.fails.count(symptom == finding.symptom);
    }
  }
}

Finding* Findings::explaining(const Anatomy& anatomy, const Symptom& symptom) {
  Finding* best = nullptr;
  double best_rate = 0;
  for (Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      if (!symptom.may_be(finding.symptom) || trigger.fails.estimate() <= best_rate) continue;
      // Wrong values may come from any of a program's other ops, so there it takes a surer sign.
      const bool is_sure = anatomy.size() <= trigger.pattern.ops.size() || trigger.is_reliable() ||
                           !symptom.gist.empty();
      if (!is_sure || !trigger.pattern.is_in(anatomy)) continue;
      best = &finding;
      best_rate = trigger.fails.estimate();
    }
  }
  return best;
}

bool Findings::deserves_a_look(const Finding& finding) {
  constexpr std::int64_t kEarly = 12;
  const auto count = static_cast<std::uint64_t>(finding.count);
  if (is_reliable(finding))
    return count >= 4 && std::has_single_bit(count) && std::countr_zero(count) % 2 == 0;
  return finding.count <= kEarly || std::has_single_bit(count);
}

bool Findings::add(const Failure& original, const Failure& shrunk, std::int64_t number,
                   bool was_held_back) {
  Finding found = finding_of(shrunk, declared_, number);
  const auto same = std::ranges::find_if(findings_, [&](const Finding& known) {
    // One that needs less than a known fault does may be a new and wider one.
    if (&known < findings_.data() + earlier_count_)
      return is_alike(known, found) || extends(known, found);
    // A case with more features than a known one may be another fault, or the same one, less well
    // shrunk. It is kept if the known features seldom fail, and if it has few such cases already.
    const auto variants = std::ranges::count_if(
        findings_, [&](const Finding& other) { return extends(known, other); });
    return is_alike(known, found) ||
           (extends(known, found) &&
            (was_held_back || is_reliable(known) || variants > kMostVariants));
  });
  const bool is_new = same == findings_.end();
  for (std::size_t i = findings_.size(); is_new && i-- > earlier_count_;) {
    const Finding& other = findings_[i];
    if (!extends(found, other)) continue;
    found.count += other.count;
    found.duplicates.push_back(other.file.string());
    std::ranges::copy(other.duplicates, std::back_inserter(found.duplicates));
    std::ranges::copy(other.triggers, std::back_inserter(found.triggers));
    findings_.erase(findings_.begin() + i);
  }
  Finding& finding = is_new ? findings_.emplace_back(found) : *same;
  finding.count += is_new ? 0 : 1;
  const auto add_trigger = [&](const Features& features) {
    const Pattern pattern{found.group, features};
    if (std::ranges::count(finding.triggers, pattern, &Trigger::pattern) == 0)
      finding.triggers.push_back({pattern, {1, 1}});
  };
  const Features features = trigger_of(
      original.features, pattern_of(anatomy_of(shrunk.trial, shrunk.features, declared_)).features);
  add_trigger(features);
  if (found.verdict != Verdict::fail && !found.signature.empty())
    add_trigger(signature_of(features));
  if (is_new && is_of_a_type(found)) finding.triggers.push_back(trigger_of_type(found));
  return is_new;
}

std::vector<KnownTrouble> Findings::troubles() const {
  constexpr std::int64_t kEnough = 4;
  std::vector<KnownTrouble> all;
  for (const Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      // A crash or a time-out costs a new process, so it is worth avoiding even if less certain.
      const bool is_costly = finding.verdict >= Verdict::crash && !trigger.pattern.features.empty();
      const double rate = trigger.fails.estimate();
      const bool is_avoided = is_costly ? rate >= 0.4 : trigger.fails.hit >= kEnough && rate >= 0.8;
      const bool costs_an_answer = finding.symptom.fault != Fault::wrong_values && rate >= 0.1;
      if (is_avoided || costs_an_answer)
        all.push_back({trigger.pattern, is_avoided, costs_an_answer});
    }
  }
  return all;
}

}  // namespace optruth::fuzz
