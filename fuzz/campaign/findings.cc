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

std::string_view kind_of(std::string_view edge) { return edge.substr(0, edge.find(':')); }

Edges signature_of(Edges edges) {
  std::erase_if(edges, is_incidental);
  return edges;
}

// Where the shrunk case needs an unusual choice, the original's own choice stands in for it.
Edges trigger_of(const Edges& original, const Edges& shrunk) {
  Edges trigger;
  const Edges needed = signature_of(shrunk);
  for (const std::string& edge : original) {
    const bool stands_in = std::ranges::any_of(
        needed, [&](const std::string& other) { return kind_of(other) == kind_of(edge); });
    if (shrunk.contains(edge) || stands_in) trigger.insert(edge);
  }
  return trigger;
}

// A fault in narrow indices shows in each width, at the extents that go with it. One that needs
// many elements shows in any arrangement of them.
Edges generalized(Edges signature) {
  if (signature.contains("over 1,000 elements")) {
    std::erase_if(signature, [](const std::string& edge) {
      return edge.starts_with("extent over") || edge.starts_with("rank over");
    });
  }
  for (const char* sign : {"s", "u"}) {
    for (const int bits : {2, 4, 8, 16}) {
      if (signature.erase(fmt::format("index type: {}{}", sign, bits)) == 0) continue;
      signature.insert(fmt::format("index type: narrow {}", sign));
      std::erase_if(signature, [](const std::string& edge) {
        return edge.starts_with("extent ") || edge.starts_with("over ");
      });
    }
  }
  return signature;
}

// A fault in a chain is most often its last op's, whatever feeds that.
std::string_view last_op(std::string_view group) { return group.substr(group.rfind('+') + 1); }

// The unusual type that the finding needs, or nothing.
std::string_view type_of(const Finding& finding) {
  for (const std::string_view edge : finding.signature) {
    if (edge.starts_with("type: ") || edge.starts_with("result type: "))
      return edge.substr(edge.find(':'));
  }
  return {};
}

// A back end that breaks on a type tends to do so in many ops.
bool is_of_a_type(const Finding& finding) {
  return finding.verdict != Verdict::fail && !type_of(finding).empty();
}

bool is_reliable(const Finding& finding) {
  return std::ranges::any_of(finding.triggers, &Trigger::is_reliable);
}

}  // namespace

std::string symptom_of(const Outcome& outcome) {
  if (!Policy().fail_on.contains(outcome.verdict)) return {};
  std::string symptom(name_of(outcome.verdict));
  if (outcome.mismatch)
    return symptom + (outcome.mismatch->blamed.empty() ? ": shapes" : ": values");
  if (outcome.detail.starts_with("it gave a result")) return symptom + ": accepted";
  return outcome.verdict == Verdict::fail || outcome.verdict == Verdict::error
             ? symptom + gist_of(outcome.detail)
             : symptom;
}

std::string group_of(const Trial& trial, const Declarations& declared) {
  if (declared.reads_op || trial.is_program() || trial.refusal) return trial.ops();
  return std::string(row_of(core_step(trial.steps[0]).op).name);
}

void Findings::observe(const Trial& trial, const Edges& edges, const std::string& symptom) {
  if (findings_.empty()) return;
  const std::string group = group_of(trial, declared_);
  for (Finding& finding : findings_) {
    for (Trigger& trigger : finding.triggers) {
      if (!trigger.applies_to(group) || !std::ranges::includes(edges, trigger.edges)) continue;
      ++trigger.fails.tried;
      trigger.fails.hit += symptom == finding.symptom ? 1 : 0;
    }
  }
}

Finding* Findings::explaining(const Trial& trial, const Edges& edges, const std::string& symptom) {
  const std::string group = group_of(trial, declared_);
  Finding* best = nullptr;
  double best_rate = 0;
  for (Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      // A chain may fail for the sake of one of its ops.
      const bool is_within =
          trigger.group.empty() ||
          ("+" + group + "+").find("+" + trigger.group + "+") != std::string::npos;
      if (finding.symptom != symptom || !is_within || !std::ranges::includes(edges, trigger.edges))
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
  const Finding found{shrunk.trial.ops(),
                      group_of(shrunk.trial, declared_),
                      shrunk.outcome.verdict,
                      symptom_of(shrunk.outcome),
                      shrunk.outcome.detail,
                      signature_of(shrunk.edges),
                      number};
  const Edges now = generalized(found.signature);
  const auto extends = [&](const Finding& known, const Finding& other) {
    const Edges old = generalized(known.signature);
    return known.group == other.group && known.symptom == other.symptom && !old.empty() &&
           std::ranges::includes(generalized(other.signature), old);
  };
  auto same = std::ranges::find_if(findings_, [&](const Finding& known) {
    // A case with more edges than a known one may be another fault, or the same one, less well
    // shrunk. It is kept if the known edges seldom fail, and if it has few such cases already.
    const auto variants = std::ranges::count_if(
        findings_, [&](const Finding& other) { return extends(known, other); });
    const bool has_same_message = found.verdict == Verdict::error &&
                                  known.symptom == found.symptom && known.group == found.group;
    if (has_same_message) return true;
    if (extends(known, found) && (is_reliable(known) || variants > kMostVariants)) return true;
    const bool is_alike = last_op(known.group) == last_op(found.group)
                              ? generalized(known.signature) == now
                              : is_of_a_type(found) && type_of(known) == type_of(found);
    return known.symptom == found.symptom && is_alike;
  });
  const bool is_new = same == findings_.end();
  Finding& finding = is_new ? findings_.emplace_back(found) : *same;
  finding.count += is_new ? 0 : 1;
  const auto add_trigger = [&](const Edges& edges) {
    const auto is_known = [&](const Trigger& trigger) {
      return trigger.group == found.group && trigger.edges == edges;
    };
    if (std::ranges::none_of(finding.triggers, is_known))
      finding.triggers.push_back({found.group, edges, {1, 1}});
  };
  const Edges edges = trigger_of(original.edges, shrunk.edges);
  add_trigger(edges);
  if (found.verdict != Verdict::fail && !found.signature.empty()) add_trigger(signature_of(edges));
  if (is_new && is_of_a_type(found))
    finding.triggers.push_back({"", {fmt::format("type{}", type_of(found))}, {1, 1}});
  return is_new;
}

std::vector<Edges> Findings::to_avoid(const std::string& group) const {
  constexpr std::int64_t kEnough = 4;
  std::vector<Edges> avoided;
  for (const Finding& finding : findings_) {
    for (const Trigger& trigger : finding.triggers) {
      // A crash or a time-out costs a new process, so it is worth avoiding even if less certain.
      const bool is_costly = finding.verdict >= Verdict::crash && !trigger.edges.empty();
      const double rate = trigger.fails.estimate();
      if (trigger.applies_to(group) &&
          (is_costly ? rate >= 0.4 : trigger.fails.hit >= kEnough && rate >= 0.8))
        avoided.push_back(trigger.edges);
    }
  }
  return avoided;
}

}  // namespace optruth::fuzz
