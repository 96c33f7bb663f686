// A computation that only compares like with like, and selects, cannot tell two pairs of terms
// apart if each operand stands in the same relation in both. So trying one pair for each
// combination of relations shows all that it does.
#include "interpreter/legal/folds/picker.h"

#include "interpreter/eval/pointwise.h"
#include "interpreter/eval/scalar_computation.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::legal {
namespace {

// Of the left term's operand to the right one's. Only floats have the last three.
enum class Relation : std::uint8_t { less, greater, both_0, both_1, left_nan, right_nan, both_nan };

using Key = Picker::Key;
using OperandSet = unsigned;  // A bit for each.

constexpr std::size_t kMostOperands = 5;
constexpr Real kNanRank = std::numeric_limits<Real>::max();

// Whether each value is a truth value, or a copy of one operand of either term.
bool only_compares_and_selects(const Computation& computation) {
  const std::size_t count = computation.results.size();
  std::vector<std::optional<std::size_t>> operand_of(computation.values.size());
  for (std::size_t i = 0; i < 2 * count; ++i) operand_of[computation.parameters[i]] = i % count;
  const auto is_truth = [&](ValueId value) {
    return computation.values[value] == Shape(DType::pred, {});
  };
  for (const Instruction& instruction : computation.instructions) {
    const auto* apply = std::get_if<Apply>(&instruction.action);
    const ValueIds& operands = instruction.operands;
    if (instruction.results.size() != 1 ||
        (apply == nullptr ? !std::holds_alternative<Constant>(instruction.action)
                          : !has_element_hook(apply->op)))
      return false;
    if (std::ranges::all_of(operands, is_truth) && is_truth(instruction.results[0])) continue;
    if (apply == nullptr || operands.size() < 2 || reads_nan_bits(apply->op)) return false;
    const OpDefinition& op = apply->op.definition();
    const bool compares = has_attribute(op, Meaning::direction);
    const bool selects = op.op_class == OpClass::move || function_of(op) == Function::maximum ||
                         function_of(op) == Function::minimum;
    const std::optional<std::size_t> own = operand_of[operands.back()];
    if (!(compares || selects) || !own || own != operand_of[operands[operands.size() - 2]])
      return false;
    if (selects) operand_of[instruction.results[0]] = own;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_truth(computation.results[i]) && operand_of[computation.results[i]] != i) return false;
  }
  return true;
}

class Prober {
 public:
  Prober(const Computation& computation, const ScalarFunction& combine) {
    Dims relations;
    for (const ValueId result : computation.results) {
      const ElementType& type = info(dtypes_.emplace_back(computation.values[result].dtype()));
      relations.push_back(type.specials != Specials::none ? 7 : 4);
    }
    const std::size_t count = dtypes_.size();
    std::vector<Scalar> arguments(2 * count);
    std::vector<Scalar> results(count);
    for_each_index(relations, [&](const Dims& chosen) {
      for (std::size_t i = 0; i < count; ++i)
        std::tie(arguments[i], arguments[count + i]) =
            pair_in(static_cast<Relation>(chosen[i]), dtypes_[i]);
      combine(arguments, results);
      Probe& probe = probes_.emplace_back(Probe{chosen});
      for (std::size_t i = 0; i < count; ++i) {
        probe.from_left |= same_value(results[i], arguments[i], true) ? 1U << i : 0;
        probe.from_right |= same_value(results[i], arguments[count + i], true) ? 1U << i : 0;
      }
    });
  }

  std::shared_ptr<const Key> first_key(std::size_t result) const {
    return key_among(probes_, result, (1U << dtypes_.size()) - 1);
  }

  bool always_copies() const {
    return std::ranges::all_of(probes_, [&](const Probe& probe) {
      return (probe.from_left | probe.from_right) + 1 == 1U << dtypes_.size();
    });
  }

 private:
  struct Probe {
    Dims relations;
    OperandSet from_left = 0;  // The results that equal the left term's operands.
    OperandSet from_right = 0;
  };
  using Probes = std::vector<Probe>;

  static std::pair<Scalar, Scalar> pair_in(Relation relation, DType dtype) {
    const Scalar zero = from_integer(dtype, 0);
    const Scalar one = from_integer(dtype, 1);
    const Scalar nan = info(dtype).is(kFloat) ? quiet_nan(dtype) : zero;
    const std::array<std::pair<Scalar, Scalar>, 7> pairs = {
        {{zero, one}, {one, zero}, {zero, zero}, {one, one}, {nan, one}, {one, nan}, {nan, nan}}};
    return pairs[static_cast<std::size_t>(relation)];
  }

  // The results that come from the left term under one relation, and from the right under the
  // other.
  static OperandSet following(const Probes& probes, std::size_t operand, Relation left_wins,
                              Relation right_wins) {
    OperandSet follow = ~0U;
    for (const Probe& probe : probes) {
      const auto relation = static_cast<Relation>(probe.relations[operand]);
      if (relation == left_wins) follow &= probe.from_left;
      if (relation == right_wins) follow &= probe.from_right;
    }
    return follow;
  }

  static Probes tied(Probes probes, std::size_t operand, Relation first, Relation last) {
    std::erase_if(probes, [&](const Probe& probe) {
      const auto relation = static_cast<Relation>(probe.relations[operand]);
      return relation < first || relation > last;
    });
    return probes;
  }

  // A later key must be among `usable`, which have come along with the winner under each earlier
  // one.
  std::shared_ptr<const Key> key_among(const Probes& probes, std::size_t result,
                                       OperandSet usable) const {
    for (std::size_t operand = 0; operand < dtypes_.size() && !probes.empty(); ++operand) {
      const OperandSet needed = 1U << operand | 1U << result;
      for (const bool greater : {true, false}) {
        OperandSet follow =
            usable & following(probes, operand, greater ? Relation::greater : Relation::less,
                               greater ? Relation::less : Relation::greater);
        if ((follow & needed) != needed) continue;
        Key key{operand, greater};
        const OperandSet with_nan =
            following(probes, operand, Relation::left_nan, Relation::right_nan);
        const OperandSet with_number =
            following(probes, operand, Relation::right_nan, Relation::left_nan);
        if ((with_number & needed) == needed) key.nan = Key::Nan::loses;
        if ((with_nan & needed) == needed) key.nan = Key::Nan::wins;
        if (key.nan != Key::Nan::varies)
          follow &= key.nan == Key::Nan::wins ? with_nan : with_number;
        // Equal keys may differ in the sign of a zero, so a key's own result may come from either.
        if (operand != result) {
          follow &= ~(1U << operand);
          key.among_equals =
              key_among(tied(probes, operand, Relation::both_0, Relation::both_1), result, follow);
          key.among_nans = key_among(tied(probes, operand, Relation::both_nan, Relation::both_nan),
                                     result, follow);
        }
        return std::make_shared<const Key>(std::move(key));
      }
    }
    return nullptr;
  }

  std::vector<DType> dtypes_;
  Probes probes_;
};

// Keeps the terms that may win under the key, and returns the key that decides among those.
const Key* keep_best(const Key& key, const EnclosedTerms& terms, const Rounding& rounding,
                     std::optional<Dims>& kept) {
  const std::int64_t count = kept ? std::ssize(*kept) : terms.size;
  const auto number = [&](std::int64_t k) { return kept ? (*kept)[k] : k; };
  // As a range of ranks, of which the greatest wins.
  const auto rank = [&](std::int64_t k) {
    Enclosure x = terms.at(number(k));
    if (info(x.dtype).is(kFloat)) x = rounding.flushed(x);
    if (!key.prefers_greater) negate_ends(x);

    // An infinity ranks below a NaN that wins, and above one that loses.
    if (x.has_numbers()) {
      for (Real* end : {&x.low, &x.high}) *end = std::clamp(*end, -kNanRank / 2, kNanRank / 2);
    }
    if (x.has_nan) x.include(key.nan == Key::Nan::wins ? kNanRank : -kNanRank);
    return x;
  };
  Real assured = -kInfinity;
  bool has_nan = false;
  for (std::int64_t k = 0; k < count; ++k) {
    const Enclosure x = rank(k);
    has_nan |= x.has_nan;
    if (!terms.is_optional(number(k))) assured = std::max(assured, x.low);
  }
  const bool keeps_all = has_nan && key.nan == Key::Nan::varies;
  Dims best;
  bool all_tie = !keeps_all;
  for (std::int64_t k = 0; k < count; ++k) {
    const Enclosure x = rank(k);
    if (!keeps_all && x.high < assured) continue;
    best.push_back(number(k));
    all_tie = all_tie && x.low == assured && x.high == assured;
  }
  kept = std::move(best);
  if (!all_tie) return nullptr;
  return (std::abs(assured) == kNanRank ? key.among_nans : key.among_equals).get();
}

}  // namespace

std::optional<Picker> Picker::recognize(const Closure& combiner) {
  const Computation& computation = *combiner.computation;
  const auto has_order = [&](ValueId value) {
    const ElementType& type = info(computation.values[value].dtype());
    return type.is(kBits) || (type.is(kFloat) && type.has_sign());
  };
  if (computation.results.size() > kMostOperands || !combiner.captures.empty() ||
      !std::ranges::all_of(computation.results, has_order) ||
      !only_compares_and_selects(computation))
    return std::nullopt;
  const ScalarFunction combine = compile_scalar_computation(computation, {});
  if (!combine) return std::nullopt;
  const Prober prober(computation, combine);
  Picker picker;
  for (std::size_t result = 0; result < computation.results.size(); ++result)
    picker.keys_.push_back(prober.first_key(result));
  if (!prober.always_copies() || std::ranges::count(picker.keys_, nullptr) > 0) return std::nullopt;
  return picker;
}

Dims Picker::candidates(std::size_t result, std::span<const EnclosedTerms> operands,
                        const Rounding& rounding) const {
  std::optional<Dims> kept;
  for (const Key* key = keys_[result].get(); key != nullptr;)
    key = keep_best(*key, operands[key->operand], rounding, kept);
  return *kept;
}

}  // namespace optruth::legal
