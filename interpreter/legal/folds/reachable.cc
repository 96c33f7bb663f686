// The results of a multiset of terms follow from those of its parts, so each part is worked out
// once. Equal terms are counted, not told apart, which keeps a thousand ones as cheap as a few.
#include "interpreter/legal/folds/reachable.h"

#include <algorithm>
#include <tuple>

namespace optruth::legal {
namespace {

bool precedes(const Tuple& a, const Tuple& b) {
  return std::ranges::lexicographical_compare(
      a, b, {}, [](const Scalar& x) { return std::tie(x.bits, x.imag_bits); },
      [](const Scalar& x) { return std::tie(x.bits, x.imag_bits); });
}

void drop_repeats(Tuples& tuples) {
  std::ranges::sort(tuples, precedes);
  tuples.erase(std::unique(tuples.begin(), tuples.end()), tuples.end());
}

class Search {
 public:
  Search(const Orders& orders, std::int64_t& budget) : orders_(orders), budget_(budget) {}

  std::optional<Tuples> run() {
    if (!count_terms()) return std::nullopt;
    // A part is an index within extents_: how many of each distinct term it has.
    results_.resize(1);
    if (!orders_.regroups) results_[0] = {orders_.term(0)};
    if (orders_.repeated) {
      results_[0] = {*orders_.repeated};
      close(results_[0]);
    }
    for (Dims part(extents_.size()); budget_ >= 0 && advance(part, extents_);) {
      results_.push_back(orders_.regroups ? from_splits(part) : from_last_terms(part));
    }
    if (budget_ < 0) return std::nullopt;
    return std::move(results_.back());
  }

 private:
  // False if the search is sure to pass the budget.
  bool count_terms() {
    double least_work = 1;
    for (std::int64_t number = orders_.regroups ? 0 : 1; number < orders_.count; ++number) {
      const Tuple term = orders_.term(number);
      const auto kind = std::ranges::find(distinct_, term) - distinct_.begin();
      if (kind == std::ssize(distinct_)) {
        distinct_.push_back(term);
        extents_.push_back(1);
      }
      const auto extent = static_cast<double>(++extents_[kind]);
      least_work *= (orders_.regroups ? extent + 1 : extent) / (extent - 1);
      if (least_work > static_cast<double>(budget_)) return false;
    }
    return true;
  }

  void join(const Tuples& currents, const Tuples& updates, Tuples& out) {
    budget_ -= std::ssize(currents) * std::ssize(updates);
    if (budget_ < 0) return;
    for (const Tuple& current : currents) {
      for (const Tuple& update : updates) orders_.combine(current, update, out);
    }
  }

  // Folds the repeated term in, on either side, until nothing new comes.
  void close(Tuples& tuples) {
    for (std::size_t known = 0; tuples.size() > known && budget_ >= 0;) {
      known = tuples.size();
      Tuples more = tuples;
      join(tuples, results_[0], more);
      join(results_[0], tuples, more);
      drop_repeats(more);
      tuples = std::move(more);
    }
  }

  Tuples from_last_terms(Dims part) {
    Tuples found;
    for (std::size_t kind = 0; kind < part.size(); ++kind) {
      if (part[kind]-- > 0) join(results_[offset_of(part, extents_)], {distinct_[kind]}, found);
      ++part[kind];
    }
    drop_repeats(found);
    return found;
  }

  Tuples from_splits(const Dims& part) {
    Tuples found;
    const std::int64_t whole = offset_of(part, extents_);
    Dims choices = part;
    for (std::int64_t& choice : choices) ++choice;
    for (Dims left(part.size()); budget_ >= 0 && advance(left, choices);) {
      const std::int64_t offset = offset_of(left, extents_);
      if (offset != whole) join(results_[offset], results_[whole - offset], found);
    }
    // Only a single term has no split.
    if (found.empty()) found = {distinct_[std::ranges::max_element(part) - part.begin()]};
    drop_repeats(found);
    if (orders_.repeated) close(found);
    return found;
  }

  const Orders& orders_;
  std::int64_t& budget_;
  Tuples distinct_;
  Dims extents_;
  std::vector<Tuples> results_;
};

}  // namespace

std::optional<Tuples> reachable(const Orders& orders, std::int64_t& budget) {
  return Search(orders, budget).run();
}

}  // namespace optruth::legal
