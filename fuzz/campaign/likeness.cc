#include "fuzz/campaign/likeness.h"

#include <algorithm>

namespace optruth::fuzz {
namespace {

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

// What it takes to bring two numbers together, and so says nothing of the fault.
bool is_plumbing(const Feature& feature) {
  constexpr auto kPlumbing = std::to_array(
      {Trait::floats, Trait::may_round, Trait::collisions, Trait::several_windows,
       Trait::rank_over_1, Trait::several_index_components, Trait::empty_index_vector});
  return std::ranges::count(kPlumbing, feature.trait) > 0 ||
         feature == Feature(Trait::index_type, DType::s64);
}

// A fault in one function on one type, which shows in every op that applies the function.
struct Arithmetic {
  std::string function;
  DType dtype;
  bool needs_special_value = false;

  bool operator==(const Arithmetic&) const = default;
};

std::optional<Arithmetic> arithmetic_of(const Finding& finding) {
  const std::optional<DType> dtype = unusual_type_of(finding);
  if (finding.symptom.fault != Fault::wrong_values || finding.group.size() > 1 || !dtype)
    return std::nullopt;
  const OpDefinition& op = *finding.group[0];
  Arithmetic found{op.op_class == OpClass::pointwise ? std::string(op.name) : "", *dtype};
  for (const Feature& feature : finding.signature) {
    if (feature.has_kind_of(Feature::choice("combiner", {}))) {
      found.function = feature.word;
    } else if (feature.trait >= Trait::nan && feature.trait <= Trait::subnormal) {
      found.needs_special_value = true;
    } else if (!is_plumbing(feature) && feature.trait != Trait::data_type) {
      return std::nullopt;
    }
  }
  // These pairs share their code.
  if (found.function.ends_with("subtract")) found.function = "add";
  if (found.function == "minimum") found.function = "maximum";
  return found.function.empty() ? std::nullopt : std::optional(found);
}

bool share_a_cause(const Finding& a, const Finding& b) {
  return std::ranges::any_of(a.signature, [&](const Feature& feature) {
    return !is_plumbing(feature) && feature.measure() == Measure::nothing &&
           b.signature.contains(feature);
  });
}

}  // namespace

std::optional<DType> unusual_type_of(const Finding& finding) {
  for (const Trait trait : {Trait::result_type, Trait::data_type}) {
    const auto found = std::ranges::find(finding.signature, trait, &Feature::trait);
    if (found != finding.signature.end()) return found->dtype;
  }
  return std::nullopt;
}

bool is_of_a_type(const Finding& finding) {
  return finding.verdict != Verdict::fail && unusual_type_of(finding);
}

bool extends(const Finding& known, const Finding& other) {
  const Features old = generalized(known.signature);
  return known.group == other.group && known.symptom == other.symptom && !old.empty() &&
         std::ranges::includes(generalized(other.signature), old);
}

bool is_alike(const Finding& a, const Finding& b) {
  if (a.symptom != b.symptom) return false;
  if (a.verdict == Verdict::error && (a.group == b.group || share_a_cause(a, b))) return true;
  // Where it takes so many ops, their number matters more than their kinds.
  constexpr std::size_t kManyOps = 5;
  if (a.group.size() >= kManyOps && b.group.size() >= kManyOps) return true;
  if (arithmetic_of(a) && arithmetic_of(a) == arithmetic_of(b)) return true;
  // A fault in a chain is most often its last op's, whatever feeds that.
  if (a.group.back() == b.group.back() && (a.group.size() > 1) == (b.group.size() > 1))
    return generalized(a.signature) == generalized(b.signature);
  return is_of_a_type(b) && unusual_type_of(a) == unusual_type_of(b);
}

}  // namespace optruth::fuzz
