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
  explicit OrderFinder(const Fold& fold) : fold_(fold) {
    orders_.regroups =
        fold.reduces ||
        (fold.custom == nullptr && std::ranges::all_of(fold.columns, regroups, &Column::combiner));
    orders_.terms.resize(fold.columns[0].terms.size());
    for (const Column& column : fold.columns) {
      const bool rounds = fold.custom == nullptr && column.terms[0].is(kFloat) &&
                          column.combiner != Combiner::replace;
      const bool negates =
          !fold.reduces && orders_.regroups && column.combiner == Combiner::subtract;
      lanes_.push_back({negates ? Combiner::add : column.combiner, column.terms[0].dtype,
                        rounds ? precisions_of(column.terms[0].dtype) : std::vector<DType>()});
      for (std::size_t i = 0; i < column.terms.size(); ++i) {
        const Scalar term = rounds ? convert(column.terms[i], DType::f64) : column.terms[i];
        orders_.terms[i].push_back(
            negates && i > 0
                ? apply(Function::multiply, term, convert(from_bits(DType::s8, -1), term.dtype))
                : term);
      }
    }
    orders_.combine = [this](const Tuple& a, const Tuple& b, Tuples& out) { step(a, b, out); };
  }

  Found run(Budget& budget) {
    if (try_likely_orders()) return Found::yes;
    if (fold_.reduces) {
      orders_.repeated = orders_.terms[0];
      if (orders_.terms.size() > 1) orders_.terms.erase(orders_.terms.begin());
    }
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

  struct Lane {
    Combiner combiner;
    DType dtype;
    std::vector<DType> precisions;  // Empty unless it is held in f64.
  };

  bool matches(const Tuple& result) const {
    for (std::size_t i = 0; i < result.size(); ++i) {
      const Column& column = fold_.columns[i];
      const bool any_nan = fold_.any_nan || made_nan_ || !lanes_[i].precisions.empty() ||
                           declares(fold_.freedoms->rewrites_nan, lanes_[i].dtype);
      if (column.actual &&
          !same_value(convert(result[i], lanes_[i].dtype), *column.actual, any_nan) &&
          !keeps_negative_zero(column, lanes_[i], result[i]))
        return false;
    }
    return true;
  }

  // Adding the negated updates gives +0 where they cancel, but -0 - (u + v) gives -0 there.
  bool keeps_negative_zero(const Column& column, const Lane& lane, const Scalar& result) const {
    if (lane.precisions.empty() || lane.combiner == column.combiner) return false;
    const auto is_negative_zero = [](const Scalar& x) {
      return to_double(x) == 0 && std::signbit(to_double(x));
    };
    const Scalar& first = column.terms[0];
    return to_double(result) == 0 && is_negative_zero(*column.actual) &&
           acts_as_zero(first, *fold_.freedoms) && std::signbit(to_double(first)) &&
           !std::ranges::all_of(std::span(column.terms).subspan(1), is_negative_zero);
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
    for (const DType precision :
         std::span(lane.precisions).last(mixes_precisions_ ? lane.precisions.size() : 1)) {
      std::vector<Scalar> narrowed;
      for (const Scalar& value : values) {
        is_open_ |= kind_of_rounding(to_double(value), precision) != Latitude::Kind::listed;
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
    is_open_ |= !step_latitude(lane.combiner, a, b, *fold_.freedoms).is_settled();
    return {combine(lane.combiner, a, b)};
  }

  Tuple custom_step(const Tuple& current, const Tuple& update) {
    Tuple arguments = current;
    arguments.insert(arguments.end(), update.begin(), update.end());
    Watched::Result result = (*fold_.custom)(arguments, fold_.any_nan || made_nan_);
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
  Tuple fold_once(const std::vector<const Tuple*>& order, std::size_t widening) {
    Tuple current = *order[0];
    for (const Tuple* update : std::span(order).subspan(1)) {
      if (fold_.custom != nullptr) current = custom_step(current, *update);
      for (std::size_t i = 0; fold_.custom == nullptr && i < lanes_.size(); ++i) {
        const std::vector<DType>& precisions = lanes_[i].precisions;
        current[i] = combine(lanes_[i].combiner, current[i], (*update)[i]);
        if (precisions.empty()) continue;
        const DType precision =
            precisions[precisions.size() - 1 - std::min(widening, precisions.size() - 1)];
        current[i] = convert(convert(current[i], precision), DType::f64);
      }
    }
    return current;
  }

  bool try_likely_orders() {
    std::vector<std::vector<const Tuple*>> likely(1);
    for (const Tuple& term : orders_.terms) likely[0].push_back(&term);
    likely.push_back(likely[0]);
    std::reverse(likely[1].begin() + 1, likely[1].end());
    if (orders_.regroups) {
      likely.push_back(likely[0]);
      std::rotate(likely[2].begin(), likely[2].begin() + 1, likely[2].end());
    }
    if (fold_.reduces && likely[0].size() > 1)
      likely.emplace_back(likely[0].begin() + 1, likely[0].end());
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
  std::vector<Lane> lanes_;
  Orders orders_;
  bool mixes_precisions_ = false;
  bool is_open_ = false;
  bool made_nan_ = false;
};

}  // namespace

Found find_order(const Fold& fold, Budget& budget) { return OrderFinder(fold).run(budget); }

}  // namespace optruth::legal
