#include "fuzz/campaign/findings.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "conformance/runner/expectations.h"

namespace optruth::fuzz {
namespace {

constexpr std::int64_t kMostVariants = 2;

// The words of a message, without the numbers, shapes and names that differ from case to case.
std::string gist_of(std::string_view message) {
  constexpr std::size_t kMostWords = 12;
  message = message.substr(0, message.find('\n'));
  std::string gist;
  std::size_t words = 0;
  for (std::size_t start = 0; start < message.size() && words < kMostWords;) {
    const std::string_view word = message.substr(start, message.find(' ', start) - start);
    start += word.size() + 1;
    if (word.empty() || std::ranges::any_of(word, [](unsigned char c) {
          return std::isdigit(c) != 0 ||
                 std::string_view("[<'\"").find(c) != std::string_view::npos;
        }))
      continue;
    gist.append(" ").append(word);
    ++words;
  }
  return gist;
}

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
    if (shrunk.contains(feature) || stands_in) trigger.insert(feature);
  }
  return trigger;
}

// A fault in narrow indices shows in each width, at the extents that go with it. One that needs
// many elements shows in any arrangement of them.
Features generalized(Features signature) {
  if (signature.contains(Trait::over_1000_elements)) {
    std::erase_if(signature, [](const Feature& feature) {
      return feature.measure() == Measure::extent || feature.measure() == Measure::rank;
    });
  }
  for (const ElementType& type : kElementTypes) {
    if (type.bits > 16 || signature.erase({Trait::index_type, type.dtype}) == 0) continue;
    signature.insert(type.is(kSigned) ? Trait::narrow_signed_index : Trait::narrow_unsigned_index);
    signature.erase(Trait::extent_past_index_type);
    std::erase_if(signature, [](const Feature& feature) {
      return feature.measure() == Measure::extent || feature.measure() == Measure::count;
    });
  }
  return signature;
}

// The unusual type that the finding needs, if any.
std::optional<DType> type_of(const Finding& finding) {
  for (const Trait trait : {Trait::result_type, Trait::data_type}) {
    const auto found = std::ranges::find(finding.signature, trait, &Feature::trait);
    if (found != finding.signature.end()) return found->dtype;
  }
  return std::nullopt;
}

// A back end that breaks on a type tends to do so in many ops.
bool is_of_a_type(const Finding& finding) {
  return finding.verdict != Verdict::fail && type_of(finding);
}

bool is_reliable(const Finding& finding) {
  return std::ranges::any_of(finding.triggers, &Trigger::is_reliable);
}

}  // namespace

std::optional<Symptom> symptom_of(const Outcome& outcome) {
  if (!Policy().fail_on.contains(outcome.verdict)) return std::nullopt;
  const bool has_telling_message =
      outcome.verdict < Verdict::crash &&
      (outcome.fault == Fault::none || outcome.fault == Fault::rejected_valid);
  return Symptom{outcome.verdict, outcome.fault,
                 has_telling_message ? gist_of(outcome.detail) : ""};
}

OpChain group_of(const Trial& trial, const Declarations& declared) {
  if (declared.reads_op || trial.is_program() || trial.refusal) return trial.ops();
  return {&direct_step(trial.steps[0]).op.definition()};
}

void Findings::observe(const Trial& trial, const Features& features,
                       const std::optional<Symptom>& symptom) {
  if (findings_.empty()) return;
  const OpChain group = group_of(trial, declared_);
  for (Finding& finding : findings_) {
    for (Trigger& trigger : finding.triggers) {
      if (!trigger.applies_to(group) || !std::ranges::includes(features, trigger.features))
        continue;
      ++trigger.fails.tried;
      trigger.fails.hit += symptom == finding.symptom ? 1 : 0;
    }
  }
}

Finding* Findings::explaining(const Trial& trial, const Features& features,
                              const Symptom& symptom) {
  const OpChain group = group_of(trial, declared_);
  Finding* best = nullptr;
  double best_rate = 0;
  for (Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      // A chain may fail for the sake of one of its ops.
      const bool is_within =
          trigger.group.empty() || !std::ranges::search(group, trigger.group).empty();
      if (finding.symptom != symptom || !is_within ||
          !std::ranges::includes(features, trigger.features))
        continue;
      if (trigger.fails.estimate() <= best_rate) continue;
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

bool Findings::add(const Failure& original, const Failure& shrunk, std::int64_t number) {
  const Finding found{names_of(shrunk.trial.ops()),
                      group_of(shrunk.trial, declared_),
                      shrunk.outcome.verdict,
                      *symptom_of(shrunk.outcome),
                      shrunk.outcome.detail,
                      signature_of(shrunk.features),
                      number};
  const Features now = generalized(found.signature);
  const auto extends = [&](const Finding& known, const Finding& other) {
    const Features old = generalized(known.signature);
    return known.group == other.group && known.symptom == other.symptom && !old.empty() &&
           std::ranges::includes(generalized(other.signature), old);
  };
  auto same = std::ranges::find_if(findings_, [&](const Finding& known) {
    // A case with more features than a known one may be another fault, or the same one, less well
    // shrunk. It is kept if the known features seldom fail, and if it has few such cases already.
    const auto variants = std::ranges::count_if(
        findings_, [&](const Finding& other) { return extends(known, other); });
    const bool has_same_message = found.verdict == Verdict::error &&
                                  known.symptom == found.symptom && known.group == found.group;
    if (has_same_message) return true;
    if (extends(known, found) && (is_reliable(known) || variants > kMostVariants)) return true;
    // A fault in a chain is most often its last op's, whatever feeds that.
    const bool is_alike = known.group.back() == found.group.back()
                              ? generalized(known.signature) == now
                              : is_of_a_type(found) && type_of(known) == type_of(found);
    return known.symptom == found.symptom && is_alike;
  });
  const bool is_new = same == findings_.end();
  Finding& finding = is_new ? findings_.emplace_back(found) : *same;
  finding.count += is_new ? 0 : 1;
  const auto add_trigger = [&](const Features& features) {
    const auto is_known = [&](const Trigger& trigger) {
      return trigger.group == found.group && trigger.features == features;
    };
    if (std::ranges::none_of(finding.triggers, is_known))
      finding.triggers.push_back({found.group, features, {1, 1}});
  };
  const Features features = trigger_of(original.features, shrunk.features);
  add_trigger(features);
  if (found.verdict != Verdict::fail && !found.signature.empty())
    add_trigger(signature_of(features));
  if (is_new && is_of_a_type(found))
    finding.triggers.push_back({{}, {Feature(Trait::data_type, *type_of(found))}, {1, 1}});
  return is_new;
}

std::vector<Features> Findings::to_avoid(const OpChain& group) const {
  constexpr std::int64_t kEnough = 4;
  std::vector<Features> avoided;
  for (const Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      // A crash or a time-out costs a new process, so it is worth avoiding even if less certain.
      const bool is_costly = finding.verdict >= Verdict::crash && !trigger.features.empty();
      const double rate = trigger.fails.estimate();
      if (trigger.applies_to(group) &&
          (is_costly ? rate >= 0.4 : trigger.fails.hit >= kEnough && rate >= 0.8))
        avoided.push_back(trigger.features);
    }
  }
  return avoided;
}

}  // namespace optruth::fuzz
