// A sort without `is_stable` may put ties in any order. Where the comparator is not a strict weak
// order on a line, the algorithm decides, so nothing but a permutation of the line is required.
#include <map>
#include <unordered_map>

#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/tensor/lines.h"

namespace optruth::legal {
namespace {

// Elements of one line of the results that may change places.
struct Group {
  Dims offsets;
  Ruling if_permuted;
};

class TieSite final : public FreedomSite {
 public:
  TieSite(const Tagging& at, Tensors results, std::vector<Group> groups)
      : canonical_(std::move(results)), freedoms_(at.freedoms), groups_(std::move(groups)) {
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      for (const std::int64_t offset : groups_[g].offsets) group_of_[offset] = g;
    }
    for (const Tags& tags : at.inputs) any_nan_ |= !tags.all_fixed();
  }

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& /*budget*/) override {
    std::vector<std::size_t> seen;
    for (std::size_t i = 0; i < canonical_.size(); ++i) {
      if (observed.at(i, offset)) seen.push_back(i);
    }
    const std::size_t group = group_of_.at(offset);
    const auto [entry, is_new] = rulings_.try_emplace({group, seen});
    if (is_new) entry->second = rule_group(groups_[group], observed, seen);
    return entry->second;
  }

 private:
  using Row = std::vector<std::uint64_t>;

  template <class Element>
  Row row(const std::vector<std::size_t>& results, const Element& element_of_result) const {
    Row bits;
    for (const std::size_t i : results) {
      const Scalar x = element_of_result(i);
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
    for (const std::int64_t offset : group.offsets)
      ++unused[row(results, [&](std::size_t i) { return canonical_[i].at(offset); })];
    for (const std::int64_t offset : group.offsets) {
      const bool is_seen = std::ranges::all_of(
          results, [&](std::size_t i) { return observed.at(i, offset).has_value(); });
      if (is_seen &&
          --unused[row(results, [&](std::size_t i) { return *observed.at(i, offset); })] < 0) {
        return {Legality::wrong, "no order of the ties gives it"};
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
  LineGrouper(const Tagging& at, const Tensors& results)
      : at_(at),
        results_(results),
        named_(Compare{named_comparison_of(at.step.op)}),
        is_stable_(
            holds_for(at.step.op, implementation_of(at.step.op).selection.keeps_ties_in_order)) {
    if (at.step.predicate != nullptr) custom_ = at.inspected(*at.step.predicate);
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
           {Legality::undecided,
            "the comparator is not a strict weak order on its line, or has a freedom"}});
      return;
    }
    for (std::size_t begin = 0, end = 0; !is_stable_ && begin < line.size(); begin = end) {
      while (end < line.size() && ranks[end] == ranks[begin]) ++end;
      if (end - begin > 1) groups.push_back({{line.begin() + begin, line.begin() + end}, kLegal});
    }
  }

 private:
  Tuple arguments(std::int64_t a, std::int64_t b) const {
    Tuple pairs;
    for (const Tensor& result : results_) pairs.insert(pairs.end(), {result.at(a), result.at(b)});
    return pairs;
  }

  bool precedes(std::int64_t a, std::int64_t b) const {
    if (!custom_) return element_of(named_, {results_[0].at(a), results_[0].at(b)}).bits != 0;
    Scalar holds;
    at_.step.call.predicate(arguments(a, b), {&holds, 1});
    return holds.bits != 0;
  }

  bool is_open(std::int64_t a, std::int64_t b, bool any_nan) const {
    if (custom_) return (*custom_)(arguments(a, b), any_nan).is_open;
    return !legal_results_of(named_, {results_[0].at(a), results_[0].at(b)}, at_.freedoms)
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
  const Tensors& results_;
  AnyOp named_;
  bool is_stable_;
  std::optional<InspectedComputation> custom_;
};

}  // namespace

std::vector<Tags> tag_selection(const Tagging& at) {
  const AnyOp& op = at.step.op;
  const Dims order = implementation_of(op).selection.order(op, at.step.call);
  const Tensors results = reordered(at.step.call.inputs, order);
  std::vector<Tags> tags = at.all(kFixed);
  const LineGrouper grouper(at, results);
  std::vector<Group> groups;
  for_each_line(results[0].dims(), *find_attribute<std::int64_t>(op, Meaning::axis),
                [&](const Dims& line) {
                  Tag highest = kFixed;
                  for (const std::int64_t offset : line) {
                    for (const Tags& input : at.inputs)
                      highest = std::max(highest, input.at(offset));
                  }
                  for (const std::int64_t offset : line) {
                    for (std::size_t i = 0; i < tags.size(); ++i)
                      tags[i].set(offset, highest >= kRounded ? at.sites.after_freedom()
                                                              : at.inputs[i].at(order[offset]));
                  }
                  if (highest < kRounded) grouper.append_groups(line, highest == kComputed, groups);
                });
  if (groups.empty()) return tags;
  const std::vector<Tag> firsts =
      at.sites.add(std::make_shared<TieSite>(at, results, groups), at.results());
  for (const Group& group : groups) {
    for (const std::int64_t offset : group.offsets) {
      for (std::size_t i = 0; i < tags.size(); ++i) tags[i].set(offset, firsts[i] + offset);
    }
  }
  return tags;
}

}  // namespace optruth::legal
