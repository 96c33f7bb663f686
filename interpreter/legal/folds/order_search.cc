// Float arithmetic of a named combiner is held in f64, so that each step may round to any type from
// f64 down to the operand's own.
#include "interpreter/legal/folds/order_search.h"

#include <cmath>

#include "interpreter/legal/folds/named_combiners.h"
#include "interpreter/legal/folds/reachable.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

// Descending, so that a value may be narrowed more than once.
std::vector<DType> precisions_of(DType dtype) {
  std::vector<DType> precisions;
  for (const DType wider : {DType::f64, DType::f32, DType::f16, DType::bf16}) {
    if (info(wider).bits > info(dtype).bits) precisions.push_back(wider);
  }
  precisions.push_back(dtype);
  return precisions;
}

class OrderFinder {
 public:
  explicit OrderFinder(const Fold& fold) : fold_(fold), count_(fold.operands[0].terms.size()) {
    orders_.regroups =
        fold.reduces || (fold.custom == nullptr &&
                         std::ranges::all_of(fold.operands, regroups, &OperandTerms::combiner));

    for (const OperandTerms& operand : fold.operands) {
      const bool rounds = fold.custom == nullptr && operand.terms[0].is(kFloat) &&
                          operand.combiner != Combiner::replace;
      const bool negates =
          !fold.reduces && orders_.regroups && operand.combiner == Combiner::subtract;
      lanes_.push_back({negates ? Combiner::add : operand.combiner, operand.terms[0].dtype,
                        rounds ? precisions_of(operand.terms[0].dtype) : std::vector<DType>()});
    }
    orders_.combine = [this](const Tuple& a, const Tuple& b, Tuples& out) { step(a, b, out); };
  }

  Found run(Budget& budget) {
    if (try_likely_orders()) return Found::yes;
    if (fold_.reduces) orders_.repeated = term(0);
    const std::int64_t first = fold_.reduces && count_ > 1 ? 1 : 0;
    orders_.count = count_ - first;
    orders_.term = [this, first](std::int64_t number) { return term(first + number); };
    // Most back ends keep to one precision, and that search is far smaller.
    for (const bool mixes : {false, true}) {
      mixes_precisions_ = mixes;
      const std::int64_t cost = fold_.custom != nullptr ? kCustomCost : 1;
      const std::int64_t allowed = budget.allowance() / cost;
      std::int64_t left = allowed;
      const std::optional<Tuples> results = reachable(orders_, left);
      budget.spend(cost * (allowed - std::max<std::int64_t>(left, 0)));
      if (!results) return Found::too_many;
      if (std::ranges::any_of(*results, [&](const Tuple& t) { return matches(t); }))
        return Found::yes;
      if (std::ranges::all_of(lanes_, [](const Lane& l) { return l.precisions.size() <= 1; }))
        break;
    }
    return is_open_ ? Found::open : Found::no;
  }

 private:
  // A step of a custom combiner takes about as long as this many of a named one.
  static constexpr std::int64_t kCustomCost = 8;

  // The terms from `first` on, each `step` after the last, and going round at the ends.
  struct Order {
    std::int64_t first;
    std::int64_t step;
    std::int64_t length;
  };

  struct Lane {
    Combiner combiner;
    DType dtype;
    std::vector<DType> precisions;  // Empty unless it is held in f64.
  };

  // As the search holds it. An update that is subtracted in any tree is negated, and added.
  Scalar lane_term(std::size_t i, std::int64_t number) const {
    const OperandTerms& operand = fold_.operands[i];
    const Scalar own = operand.terms[number];
    const Scalar held = lanes_[i].precisions.empty() ? own : convert(own, DType::f64);
    if (number == 0 || lanes_[i].combiner == operand.combiner) return held;
    return apply(Function::multiply, held, from_integer(held.dtype, -1));
  }

  Tuple term(std::int64_t number) const {
    Tuple tuple(lanes_.size());
    for (std::size_t i = 0; i < tuple.size(); ++i) tuple[i] = lane_term(i, number);
    return tuple;
  }

  bool matches(const Tuple& result) const {
    for (std::size_t i = 0; i < result.size(); ++i) {
      const OperandTerms& operand = fold_.operands[i];
      const bool computes = fold_.custom == nullptr && operand.combiner != Combiner::replace;
      const bool any_nan = fold_.any_nan || made_nan_ || computes ||
                           declares(fold_.freedoms->rewrites_nan, lanes_[i].dtype);
      if (operand.actual &&
          !same_value(convert(result[i], lanes_[i].dtype), *operand.actual, any_nan) &&
          !keeps_negative_zero(operand, lanes_[i], result[i]))
        return false;
    }
    return true;
  }

  // Adding the negated updates gives +0 where they cancel, but -0 - (u + v) gives -0 there.
  bool keeps_negative_zero(const OperandTerms& operand, const Lane& lane,
                           const Scalar& result) const {
    if (lane.precisions.empty() || lane.combiner == operand.combiner) return false;
    const auto is_negative_zero = [](const Scalar& x) {
      return to_double(x) == 0 && std::signbit(to_double(x));
    };
    const Scalar first = operand.terms[0];
    return to_double(result) == 0 && is_negative_zero(*operand.actual) &&
           acts_as_zero(first, *fold_.freedoms) && std::signbit(to_double(first)) &&
           !std::ranges::all_of(operand.terms.updates(), is_negative_zero);
  }

  std::vector<Scalar> float_step(const Lane& lane, const Scalar& a, const Scalar& b) {
    const Freedoms& freedoms = *fold_.freedoms;
    const auto readings = [&](const Scalar& x) {
      std::vector<Scalar> all = {x};
      if (declares(freedoms.flushes_subnormals, lane.dtype) &&
          std::abs(to_double(x)) < smallest_normal(lane.dtype))
        all.push_back(from_double(DType::f64, std::copysign(0.0, to_double(x))));
      return all;
    };
    std::vector<Scalar> values;
    for (const Scalar& x : readings(a)) {
      for (const Scalar& y : readings(b)) values.push_back(combine(lane.combiner, x, y));
    }
    // A step that rounds even in f64 gives another value in a wider type. In a product of a
    // narrower type, that all but never shows.
    const bool may_be_wider =
        count_ > 2 && (lane.dtype == DType::f64 || lane.combiner == Combiner::add);
    is_open_ |= may_be_wider && legal_results_of_step(lane.combiner, a, b, freedoms).rounds;
    for (const DType precision :
         std::span(lane.precisions).last(mixes_precisions_ ? lane.precisions.size() : 1)) {
      std::vector<Scalar> narrowed;
      for (const Scalar& value : values) {
        is_open_ |= kind_of_rounding(to_double(value), precision) != LegalResults::Kind::listed;
        append_roundings(to_double(value), precision, freedoms, narrowed);
      }
      if (!mixes_precisions_) values.clear();
      for (const Scalar& value : narrowed) {
        const Scalar held = convert(value, DType::f64);
        if (std::ranges::count(values, held) == 0) values.push_back(held);
      }
    }
    return values;
  }

  std::vector<Scalar> lane_step(const Lane& lane, const Scalar& a, const Scalar& b) {
    if (!lane.precisions.empty()) return float_step(lane, a, b);
    is_open_ |= !legal_results_of_step(lane.combiner, a, b, *fold_.freedoms).is_settled();
    return {combine(lane.combiner, a, b)};
  }

  Tuple custom_step(const Tuple& current, const Tuple& update) {
    Tuple arguments = current;
    arguments.insert(arguments.end(), update.begin(), update.end());
    InspectedComputation::Result result = (*fold_.custom)(arguments, fold_.any_nan || made_nan_);
    is_open_ |= result.is_open;
    made_nan_ |= result.made_nan;
    return std::move(result.values);
  }

  void step(const Tuple& current, const Tuple& update, Tuples& out) {
    if (fold_.custom != nullptr) return out.push_back(custom_step(current, update));
    const std::size_t first = out.size();
    out.push_back(current);
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      const std::vector<Scalar> values = lane_step(lanes_[i], current[i], update[i]);
      for (std::size_t k = out.size(); k-- > first;) {
        out[k][i] = values[0];
        for (const Scalar& other : std::span(values).subspan(1))
          out.emplace_back(Tuple(out[k]))[i] = other;
      }
    }
  }

  // One result of folding the terms in this order. A float steps up by `widening` precisions.
  Tuple fold_once(const Order& order, std::size_t widening) {
    Tuple current = term(order.first);
    for (std::int64_t k = 1; k < order.length; ++k) {
      const std::int64_t number = (count_ + order.first + k * order.step) % count_;
      if (fold_.custom != nullptr) current = custom_step(current, term(number));
      for (std::size_t i = 0; fold_.custom == nullptr && i < lanes_.size(); ++i) {
        const std::vector<DType>& precisions = lanes_[i].precisions;
        current[i] = combine(lanes_[i].combiner, current[i], lane_term(i, number));
        if (precisions.empty()) continue;
        const DType precision =
            precisions[precisions.size() - 1 - std::min(widening, precisions.size() - 1)];
        current[i] = convert(convert(current[i], precision), DType::f64);
      }
    }
    return current;
  }

  bool try_likely_orders() {
    // Forwards; with the updates backwards; with the first term last; and without it.
    std::vector<Order> likely = {{0, 1, count_}, {0, -1, count_}};
    if (orders_.regroups) likely.push_back({1 % count_, 1, count_});
    if (fold_.reduces && count_ > 1) likely.push_back({1, 1, count_ - 1});
    std::size_t widenings = 1;
    for (const Lane& lane : lanes_) widenings = std::max(widenings, lane.precisions.size());
    for (std::size_t widening = 0; widening < widenings; ++widening) {
      for (const auto& order : likely) {
        if (matches(fold_once(order, widening))) return true;
      }
    }
    return false;
  }

  const Fold& fold_;
  std::int64_t count_;
  std::vector<Lane> lanes_;
  Orders orders_;
  bool mixes_precisions_ = false;
  bool is_open_ = false;
  bool made_nan_ = false;
};

}  // namespace

Found find_order(const Fold& fold, Budget& budget) { return OrderFinder(fold).run(budget); }

}  // namespace optruth::legal
