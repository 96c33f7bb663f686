// A sort without `is_stable` may put ties in any order. Where the comparator is not a strict weak
// order on a line, the algorithm decides, so nothing but a permutation of the line is required.
#include <map>
#include <unordered_map>

#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

// Elements of one line of the results that may change places.
struct Group {
  Dims offsets;
  Ruling if_permuted;
};

class TieSite final : public Site {
 public:
  TieSite(const Tagging& at, std::vector<Group> groups)
      : canonical_(at.results), freedoms_(at.freedoms), groups_(std::move(groups)) {
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      for (const std::int64_t offset : groups_[g].offsets) group_of_[offset] = g;
    }
    for (const Tags& tags : at.inputs) any_nan_ |= !tags.all_fixed();
  }

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& /*budget*/) override {
    std::vector<std::size_t> seen;
    for (std::size_t i = 0; i < canonical_.size(); ++i) {
      if (observed.seen[i][offset]) seen.push_back(i);
    }
    const std::size_t group = group_of_.at(offset);
    const auto [entry, is_new] = rulings_.try_emplace({group, seen});
    if (is_new) entry->second = rule_group(groups_[group], observed, seen);
    return entry->second;
  }

 private:
  using Row = std::vector<std::uint64_t>;

  Row row(const Tensors& tensors, const std::vector<std::size_t>& results,
          std::int64_t offset) const {
    Row bits;
    for (const std::size_t i : results) {
      const Scalar x = tensors[i].at(offset);
      for (const Scalar& part : {real_part(x), imag_part(x)}) {
        const bool is_any = is_nan(part) && (any_nan_ || declares(freedoms_.rewrites_nan, x.dtype));
        bits.push_back(is_any ? quiet_nan(part.dtype).bits : part.bits);
      }
    }
    return bits;
  }

  Ruling rule_group(const Group& group, const Observed& observed,
                    const std::vector<std::size_t>& results) const {
    std::map<Row, std::int64_t> unused;
    for (const std::int64_t offset : group.offsets) ++unused[row(canonical_, results, offset)];
    for (const std::int64_t offset : group.offsets) {
      const bool is_seen =
          std::ranges::all_of(results, [&](std::size_t i) { return observed.seen[i][offset]; });
      if (is_seen && --unused[row(observed.values, results, offset)] < 0) {
        return {Standing::wrong, "no order of the ties gives it"};
      }
    }
    return group.if_permuted;
  }

  Tensors canonical_;
  const Freedoms& freedoms_;
  std::vector<Group> groups_;
  bool any_nan_ = false;
  std::unordered_map<std::int64_t, std::size_t> group_of_;
  std::map<std::pair<std::size_t, std::vector<std::size_t>>, Ruling> rulings_;
};

class LineGrouper {
 public:
  explicit LineGrouper(const Tagging& at) : at_(at), op_(std::get<Sort>(at.step.op)) {
    if (at.step.predicate != nullptr) custom_.emplace(at.program, *at.step.predicate, at.freedoms);
  }

  // `line` has the offsets of one line of the results.
  void append_groups(const Dims& line, bool any_nan, std::vector<Group>& groups) const {
    Dims ranks(line.size());
    bool is_order = true;
    for (std::size_t k = 1; k < line.size(); ++k) {
      ranks[k] = ranks[k - 1] + (precedes(line[k - 1], line[k]) ? 1 : 0);
      is_order &=
          !is_open(line[k - 1], line[k], any_nan) && !is_open(line[k], line[k - 1], any_nan);
    }
    if (!is_order || !agrees_with(line, ranks)) {
      groups.push_back(
          {line,
           {Standing::undecided,
            "the comparator is not a strict weak order on its line, or has a freedom"}});
      return;
    }
    for (std::size_t begin = 0, end = 0; !op_.is_stable && begin < line.size(); begin = end) {
      while (end < line.size() && ranks[end] == ranks[begin]) ++end;
      if (end - begin > 1) groups.push_back({{line.begin() + begin, line.begin() + end}, kLegal});
    }
  }

 private:
  Tuple arguments(std::int64_t a, std::int64_t b) const {
    Tuple pairs;
    for (const Tensor& result : at_.results)
      pairs.insert(pairs.end(), {result.at(a), result.at(b)});
    return pairs;
  }

  bool precedes(std::int64_t a, std::int64_t b) const {
    if (!custom_) return compare({op_.comparator}, at_.results[0].at(a), at_.results[0].at(b));
    Scalar holds;
    at_.step.call.predicate(arguments(a, b), {&holds, 1});
    return holds.bits != 0;
  }

  bool is_open(std::int64_t a, std::int64_t b, bool any_nan) const {
    if (custom_) return (*custom_)(arguments(a, b), any_nan).is_open;
    return !latitude_of(Compare{op_.comparator}, {at_.results[0].at(a), at_.results[0].at(b)},
                        at_.freedoms)
                .is_settled();
  }

  // Each element is held to its neighbour and to pivots spread over the line: to all of a short
  // one.
  bool agrees_with(const Dims& line, const Dims& ranks) const {
    constexpr std::size_t kPivots = 16;
    const auto agrees = [&](std::size_t a, std::size_t b) {
      return a == b || (precedes(line[a], line[b]) == (ranks[a] < ranks[b]) &&
                        precedes(line[b], line[a]) == (ranks[b] < ranks[a]));
    };
    const std::size_t pivots = std::min(kPivots, line.size());
    for (std::size_t k = 1; k < line.size(); ++k) {
      if (!agrees(k - 1, k)) return false;
      for (std::size_t p = 0; p < pivots; ++p) {
        if (!agrees(k, p * (line.size() - 1) / (pivots - 1))) return false;
      }
    }
    return true;
  }

  const Tagging& at_;
  const Sort& op_;
  std::optional<Watched> custom_;
};

}  // namespace

std::vector<Tags> tag_sort(const Tagging& at) {
  std::vector<Tags> tags = at.all(kFixed);
  const LineGrouper grouper(at);
  std::vector<Group> groups;
  const std::int64_t length = at.results[0].dims()[std::get<Sort>(at.step.op).dimension];
  for (std::span links(at.log.links); !links.empty(); links = links.subspan(length)) {
    Dims line;
    Tag highest = kFixed;
    for (const Link& link : links.first(length)) {
      line.push_back(link.target);
      for (const Tags& input : at.inputs) highest = std::max(highest, input.at(link.source));
    }
    for (const Link& link : links.first(length)) {
      for (std::size_t i = 0; i < tags.size(); ++i)
        tags[i].set(link.target,
                    highest >= kRounded ? at.sites.after_freedom() : at.inputs[i].at(link.source));
    }
    if (highest < kRounded) grouper.append_groups(line, highest == kComputed, groups);
  }
  if (groups.empty()) return tags;
  const std::vector<Tag> firsts = at.sites.add(std::make_shared<TieSite>(at, groups), at.results);
  for (const Group& group : groups) {
    for (const std::int64_t offset : group.offsets) {
      for (std::size_t i = 0; i < tags.size(); ++i) tags[i].set(offset, firsts[i] + offset);
    }
  }
  return tags;
}

}  // namespace optruth::legal
