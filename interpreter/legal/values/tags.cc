#include "interpreter/legal/values/tags.h"

#include <utility>

#include "interpreter/legal/transfer/scalars.h"

namespace optruth::legal {

std::optional<Scalar> Observed::at(std::size_t result, std::int64_t offset) const {
  const auto page = pages_.find({result, offset / kPageSize});
  if (page == pages_.end() || (page->second.seen >> offset % kPageSize & 1) == 0)
    return std::nullopt;
  return page->second.values.at(offset % kPageSize);
}

void Observed::note(std::size_t result, std::int64_t offset, const Scalar& value) {
  Page& page = pages_[{result, offset / kPageSize}];
  const std::uint64_t bit = std::uint64_t{1} << offset % kPageSize;
  if ((page.seen & bit) != 0) return;
  if (page.seen == 0) page.values = Tensor(Shape(value.dtype, {kPageSize}));
  page.seen |= bit;
  page.values.set(offset % kPageSize, value);
}

Tag Tags::highest() const {
  Tag highest = is_uniform() ? each_ : kFixed;
  for (std::int64_t i = 0; i < labels_.elements(); ++i) highest = std::max(highest, at(i));
  return highest;
}

void Tags::set(std::int64_t offset, Tag tag) {
  if (is_uniform() && tag == each_) return;
  if (is_uniform()) labels_ = take_labels();
  labels_.set(offset, from_bits(DType::s64, tag));
}

std::vector<Tag> FreedomSites::add(std::shared_ptr<FreedomSite> site, InputShapes results) {
  Entry& entry = entries_.emplace_back(Entry{next_, std::move(site)});
  for (const Shape& result : results)
    entry.firsts.push_back(std::exchange(next_, next_ + result.elements()));
  return entry.firsts;
}

Tag FreedomSites::always(const Ruling& ruling) {
  for (const auto& [known, tag] : constant_tags_) {
    if (known.legality == ruling.legality && known.why == ruling.why) return tag;
  }
  entries_.push_back({next_, nullptr, ruling});
  return constant_tags_.emplace_back(ruling, next_++).second;
}

FreedomSites::Place FreedomSites::find(Tag tag) {
  Entry& entry = *std::prev(std::ranges::upper_bound(entries_, tag, {}, &Entry::first));
  if (!entry.site) return {entry, 0, 0};
  const auto first = std::prev(std::ranges::upper_bound(entry.firsts, tag));
  return {entry, static_cast<std::size_t>(first - entry.firsts.begin()), tag - *first};
}

void FreedomSites::observe(Tag tag, const Scalar& actual) {
  if (tag <= kRounded) return;
  const auto [entry, result, offset] = find(tag);
  if (entry.site) entry.observed.note(result, offset, actual);
}

Ruling FreedomSites::rule(Tag tag, const Scalar& actual) {
  const auto [entry, result, offset] = find(tag);
  if (!entry.site) return entry.ruling;
  // A compiler may evaluate an op once for each of its uses.
  if (!same_value(*entry.observed.at(result, offset), actual, true)) {
    return {Legality::undecided, "the program returns this element twice, with different values"};
  }
  return entry.site->rule(entry.observed, result, offset, budget_);
}

std::vector<Tags> Tagging::all(Tag tag) const {
  std::vector<Tags> tags;
  for (const Shape& result : results())
    tags.emplace_back(result.dims(), result.elements() == 0 ? kFixed : tag);
  return tags;
}

}  // namespace optruth::legal
