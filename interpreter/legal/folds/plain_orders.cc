#include "interpreter/legal/folds/plain_orders.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace optruth::legal {
namespace {

class PlainSum {
 public:
  explicit PlainSum(DType accumulator) : accumulator_(accumulator) {}

  void add(double term) {
    if (term == 0) return;
    // A double has over twice the bits of any narrower type, so rounding twice does no harm.
    total_ += term;
    if (accumulator_ == DType::f32 && std::abs(total_) < 0x1p127) {
      total_ = static_cast<float>(total_);
    } else if (accumulator_ != DType::f64) {
      total_ = static_cast<double>(nearest_in(accumulator_, total_));
    }
    squares_ += total_ * total_;
    largest_ = std::max(largest_, std::abs(total_));
  }
  void add(const PlainSum& part) {
    squares_ += part.squares_;
    largest_ = std::max(largest_, part.largest_);
    add(part.total_);
  }

  Real total() const { return total_; }
  Real largest() const { return largest_; }

  // A rounding errs evenly within the unit times the partial sum, at most.
  void note(Real exact, PlainErrors& errors) const {
    errors.worst = std::max(errors.worst, std::abs(total_ - exact));
    errors.spread = std::max(errors.spread, limits_of(accumulator_).unit * std::sqrt(squares_ / 3));
    errors.largest_partial = std::max<Real>(errors.largest_partial, largest_);
  }

 private:
  DType accumulator_;
  double total_ = 0;
  double squares_ = 0;
  double largest_ = 0;
};

// The least distance at which the terms repeat, or 0.
std::size_t period_of(std::span<const double> terms) {
  constexpr std::size_t kLongest = 4096;
  for (std::size_t period = 1; period <= kLongest && 2 * period <= terms.size(); ++period) {
    if (std::ranges::equal(terms.subspan(period), terms.first(terms.size() - period)))
      return period;
  }
  return 0;
}

// A lane that matches a pattern in the data meets terms of one sign, and so large partial sums.
std::set<std::size_t> lane_counts(std::span<const double> terms) {
  constexpr std::size_t kShort = 20'000;
  const std::size_t count = terms.size();
  std::set<std::size_t> lanes;
  for (std::size_t small = 2; small <= (count < kShort ? 64 : 8); ++small) lanes.insert(small);
  for (std::size_t power = 2; power < count; power *= 2) lanes.insert({power, 3 * power});
  // A sum over several axes may go along any of them first.
  for (std::size_t divisor = 2; divisor * divisor <= count; ++divisor) {
    if (count % divisor == 0) lanes.insert({divisor, count / divisor});
  }
  const std::size_t period = period_of(terms);
  for (std::size_t divisor = 2; divisor <= 4 * period; ++divisor) {
    if (period % divisor == 0 || divisor % period == 0) lanes.insert(divisor);
  }
  lanes.erase(lanes.lower_bound(count), lanes.end());
  return lanes;
}

PlainSum in_lanes(std::span<const double> terms, std::size_t lanes, DType accumulator) {
  std::vector<PlainSum> sums(lanes, PlainSum(accumulator));
  for (std::size_t first = 0; first < terms.size(); first += lanes) {
    for (std::size_t lane = 0; lane < std::min(lanes, terms.size() - first); ++lane)
      sums[lane].add(terms[first + lane]);
  }
  PlainSum all(accumulator);
  for (const PlainSum& lane : sums) all.add(lane);
  return all;
}

PlainSum transposed(std::span<const double> terms, std::size_t columns, DType accumulator) {
  PlainSum all(accumulator);
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t k = column; k < terms.size(); k += columns) all.add(terms[k]);
  }
  return all;
}

// While a partial sum stays between two powers of two, the error of adding a term depends on that
// term alone. So those errors have one total in every order.
Real bias_at(std::span<const double> terms, double last_place) {
  if (!std::isnormal(last_place)) return 0;
  double total = 0;
  double of_ties = 0;  // A tie may go either way, and the same way each time.
  for (const double term : terms) {
    const double error = std::rint(term / last_place) * last_place - term;
    (2 * std::abs(error) == last_place ? of_ties : total) += error;
  }
  return std::abs(total) + std::abs(of_ties);
}

Real bias_of(std::span<const double> terms, DType accumulator, Real reach) {
  constexpr int kBinades = 6;
  Real worst = 0;
  for (int binade = 0; binade < kBinades && reach > 0; ++binade) {
    const Real place = std::ldexp(limits_of(accumulator).unit, std::ilogb(reach) + 1 - binade);
    worst = std::max(worst, bias_at(terms, static_cast<double>(place)));
  }
  return worst;
}

}  // namespace

PlainErrors plain_errors(std::span<const double> terms, DType accumulator, Real reach) {
  if (terms.front() == 0) terms = terms.subspan(1);
  const Real exact = std::accumulate(terms.begin(), terms.end(), 0.0L);
  PlainErrors errors;
  PlainSum forwards(accumulator);
  PlainSum backwards(accumulator);
  for (std::size_t k = 0; k < terms.size(); ++k) {
    forwards.add(terms[k]);
    backwards.add(terms[terms.size() - 1 - k]);
  }
  forwards.note(exact, errors);
  backwards.note(exact, errors);
  errors.bias = bias_of(terms, accumulator, std::max(reach, errors.largest_partial));

  for (const std::size_t lanes : lane_counts(terms)) {
    in_lanes(terms, lanes, accumulator).note(exact, errors);
    if (terms.size() % lanes == 0) transposed(terms, lanes, accumulator).note(exact, errors);
  }
  return errors;
}

bool often_repeat(std::vector<double> terms) {
  std::erase(terms, 0);
  std::ranges::sort(terms);
  return 8 * std::ranges::unique(terms).size() > terms.size();
}

bool has_pattern(std::span<const double> terms) {
  const Real total = std::abs(std::accumulate(terms.begin(), terms.end(), 0.0L));
  const Real squares = std::inner_product(terms.begin(), terms.end(), terms.begin(), 0.0L);
  return std::ranges::any_of(lane_counts(terms), [&](std::size_t lanes) {
    return in_lanes(terms, lanes, DType::f64).largest() > total + 6 * std::sqrt(squares);
  });
}

// Few terms tell little of it, but what chance adds errs on the safe side.
Real lean_of(std::span<const double> terms, Real finest, Real coarsest) {
  // A sum that may overflow has no places to lean in.
  if (!std::isfinite(coarsest)) return 0;
  Real worst = 0;
  for (int exponent = coarsest > 0 ? std::ilogb(coarsest) : 0;
       coarsest > 0 && std::ldexp(2.0L, exponent) >= finest; --exponent) {
    const double error = std::ldexp(1.0, exponent);
    if (error == 0) break;
    worst = std::max(worst, bias_at(terms, 2 * error) / error);
  }
  return worst / static_cast<Real>(terms.size());
}

Real sorted_sum(std::vector<double> terms, DType accumulator, Rigor order, bool keeps_first) {
  const bool by_size = order == Rigor::smallest_first || order == Rigor::largest_first;
  const double sign = order == Rigor::descending || order == Rigor::largest_first ? -1 : 1;
  std::ranges::stable_sort(std::span(terms).subspan(keeps_first ? 1 : 0), {},
                           [&](double x) { return sign * (by_size ? std::abs(x) : x); });
  PlainSum sum(accumulator);
  for (const double term : terms) {
    sum.add(term);
    if (std::abs(sum.total()) > limits_of(accumulator).largest) return sum.total() * kInfinity;
  }
  return sum.total();
}

}  // namespace optruth::legal
