#include "interpreter/eval/fold_terms.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace optruth {

TermOffsets::TermOffsets(std::int64_t first, std::vector<Axis> axes)
    : first_(first), axes_(std::move(axes)) {
  for (const Axis& axis : axes_) size_ *= axis.extent;
}

std::int64_t TermOffsets::operator[](std::int64_t number) const {
  if (!listed_.empty()) return listed_[number];
  std::int64_t offset = first_;
  for (std::size_t i = axes_.size(); i-- > 1; number /= axes_[i].extent)
    offset += number % axes_[i].extent * axes_[i].stride;
  return axes_.empty() ? offset : offset + number * axes_[0].stride;
}

Dims TermOffsets::list() const {
  Dims offsets(size_);
  for (std::int64_t number = 0; number < size_; ++number) offsets[number] = (*this)[number];
  return offsets;
}

// A counting sort. A bitmap numbers the reached elements, which may be few in a large table.
ScatteredTerms::ScatteredTerms(std::int64_t elements, const std::function<void(const Visit&)>& walk,
                               bool init_repeats)
    : FoldTerms(init_repeats) {
  constexpr std::int64_t kBitsPerWord = 64;
  std::vector<std::uint64_t> words(elements / kBitsPerWord + 1);
  const auto bit_of = [](std::int64_t element) {
    return std::uint64_t{1} << element % kBitsPerWord;
  };
  std::int64_t count = 0;
  walk([&](std::int64_t element, std::int64_t /*term*/) {
    words[element / kBitsPerWord] |= bit_of(element);
    ++count;
  });

  Dims reached_before(words.size());
  for (std::int64_t w = 0; w < std::ssize(words); ++w) {
    reached_before[w] = std::ssize(reached_);
    for (std::uint64_t bits = words[w]; bits != 0; bits &= bits - 1)
      reached_.push_back(w * kBitsPerWord + std::countr_zero(bits));
  }
  const auto place_of = [&](std::int64_t element) {
    const std::int64_t w = element / kBitsPerWord;
    return reached_before[w] + std::popcount(words[w] & (bit_of(element) - 1));
  };

  ends_.resize(reached_.size());
  walk([&](std::int64_t element, std::int64_t /*term*/) { ++ends_[place_of(element)]; });
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::int64_t{0});
  terms_.resize(count);
  walk([&](std::int64_t element, std::int64_t term) { terms_[ends_[place_of(element)]++] = term; });
}

TermOffsets ScatteredTerms::of(std::int64_t element) const {
  const auto found = std::ranges::lower_bound(reached_, element);
  if (found == reached_.end() || *found != element) return TermOffsets(Dims{});
  const auto place = found - reached_.begin();
  return TermOffsets(
      Dims(terms_.begin() + (place == 0 ? 0 : ends_[place - 1]), terms_.begin() + ends_[place]));
}

}  // namespace optruth
