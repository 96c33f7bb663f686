// A sort without `is_stable` may put ties in any order. Where the comparator is not a strict weak
// order on a line, the algorithm decides, so nothing but a permutation of the line is required.
#include <map>
#include <unordered_map>

#include <set>
#include "interpreter/legal/selection/line_grouper.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/tensor/lines.h"

namespace optruth::legal {
namespace {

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
    const auto [entry, is_new] = surplus_.try_emplace({group, seen});
    if (is_new) entry->second = surplus_rows(groups_[group], observed, seen);
    if (entry->second.contains(row(seen, [&](std::size_t i) { return *observed.at(i, offset); })))
      return {Legality::wrong, "no order of the ties gives it"};
    return groups_[group].if_permuted;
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

  // The rows that the back end gives more often than the group has them.
  std::set<Row> surplus_rows(const Group& group, const Observed& observed,
                             const std::vector<std::size_t>& results) const {
    std::map<Row, std::int64_t> unused;
    std::set<Row> surplus;
    for (const std::int64_t offset : group.offsets)
      ++unused[row(results, [&](std::size_t i) { return canonical_[i].at(offset); })];
    for (const std::int64_t offset : group.offsets) {
      const bool is_seen = std::ranges::all_of(
          results, [&](std::size_t i) { return observed.at(i, offset).has_value(); });
      if (!is_seen) continue;
      const Row given = row(results, [&](std::size_t i) { return *observed.at(i, offset); });
      if (--unused[given] < 0) surplus.insert(given);
    }
    return surplus;
  }

  Tensors canonical_;
  const Freedoms& freedoms_;
  std::vector<Group> groups_;
  bool any_nan_ = false;
  std::unordered_map<std::int64_t, std::size_t> group_of_;
  std::map<std::pair<std::size_t, std::vector<std::size_t>>, std::set<Row>> surplus_;
};

}  // namespace

std::vector<Tags> tag_selection(const Tagging& at) {
  const AnyOp& op = at.step.op;
  const Dims order = implementation_of(op).selection.order(op, at.step.call);
  const Tensors results = reordered(at.step.call.inputs, order);
  std::vector<Tags> tags = at.all(kFixed);
  const LineGrouper grouper(at.step, at.program, at.freedoms, results);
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
