#include "interpreter/legal/values/tags.h"

#include <utility>

#include "interpreter/legal/transfer/scalars.h"

namespace optruth::legal {

Tag Tags::highest() const {
  Tag highest = kFixed;
  for (std::int64_t i = 0; i < labels_.elements(); ++i) highest = std::max(highest, at(i));
  return highest;
}

void Tags::set(std::int64_t offset, Tag tag) {
  if (all_fixed() && tag == kFixed) return;
  if (all_fixed()) labels_ = labels();
  labels_.set(offset, from_bits(DType::s64, tag));
}

std::vector<Tag> Sites::add(std::shared_ptr<Site> site, const Tensors& results) {
  Entry& entry = entries_.emplace_back(Entry{next_, std::move(site)});
  entry.observed.values = results;
  std::vector<Tag> firsts;
  for (const Tensor& result : results) {
    entry.observed.seen.emplace_back(result.elements());
    firsts.push_back(std::exchange(next_, next_ + result.elements()));
  }
  return firsts;
}

Tag Sites::always(const Ruling& ruling) {
  for (const auto& [known, tag] : constant_tags_) {
    if (known.standing == ruling.standing && known.why == ruling.why) return tag;
  }
  entries_.push_back({next_, nullptr, ruling});
  return constant_tags_.emplace_back(ruling, next_++).second;
}

Sites::Place Sites::find(Tag tag) {
  Entry& entry = *std::prev(std::ranges::upper_bound(entries_, tag, {}, &Entry::first));
  const std::int64_t size = entry.site ? entry.observed.values[0].elements() : 1;
  return {entry, static_cast<std::size_t>((tag - entry.first) / size), (tag - entry.first) % size};
}

void Sites::observe(Tag tag, const Scalar& actual) {
  if (tag <= kRounded) return;
  const auto [entry, result, offset] = find(tag);
  if (!entry.site || entry.observed.seen[result][offset]) return;
  entry.observed.seen[result][offset] = true;
  entry.observed.values[result].set(offset, actual);
}

Ruling Sites::rule(Tag tag, const Scalar& actual) {
  const auto [entry, result, offset] = find(tag);
  if (!entry.site) return entry.ruling;
  // A compiler may evaluate an op once for each of its uses.
  if (!same_value(entry.observed.values[result].at(offset), actual, true)) {
    return {Standing::undecided, "the program returns this element twice, with different values"};
  }
  return entry.site->rule(entry.observed, result, offset, budget_);
}

std::vector<Tags> Tagging::all(Tag tag) const {
  std::vector<Tags> tags;
  for (const Tensor& result : results) {
    tags.push_back(tag == kFixed
                       ? Tags(result.dims())
                       : Tags(Tensor({DType::s64, result.dims()}, from_bits(DType::s64, tag))));
  }
  return tags;
}

}  // namespace optruth::legal
