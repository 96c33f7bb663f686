// Each place of a sorted line gets the union of the elements that may come to stand there.
#include <numeric>

#include "interpreter/eval/implementation.h"
#include "interpreter/legal/selection/line_grouper.h"
#include "interpreter/legal/transfer/enclosing.h"
#include "interpreter/tensor/lines.h"

namespace optruth::legal {
namespace {

// One enclosure for each operand.
using EnclosedRow = std::vector<Enclosure>;

// The operands that the comparison reads.
std::vector<bool> key_operands(const Enclosing& at) {
  std::vector<bool> is_key(at.inputs.size());
  is_key[0] = at.step.predicate == nullptr;
  if (at.step.predicate == nullptr) return is_key;
  const Computation& comparison = *at.step.predicate->computation;
  ValueIds used = comparison.results;
  for (const Instruction& instruction : comparison.instructions) {
    used.insert(used.end(), instruction.operands.begin(), instruction.operands.end());
    for (const Callee* callee : callees_of(instruction))
      used.insert(used.end(), callee->captures.begin(), callee->captures.end());
  }
  for (std::size_t i = 0; i < comparison.parameters.size(); ++i) {
    if (std::ranges::count(used, comparison.parameters[i]) > 0) is_key[i / 2] = true;
  }
  return is_key;
}

class SelectionEncloser {
 public:
  explicit SelectionEncloser(const Enclosing& at)
      : at_(at),
        order_(implementation_of(at.step.op).selection.order(at.step.op, at.step.call)),
        sorted_(reordered(at.step.call.inputs, order_)),
        is_key_(key_operands(at)),
        grouper_(at.step, at.run.program(), at.freedoms(), sorted_),
        results_(at.all(Doubt::none)) {}

  std::vector<Enclosures> run() {
    for_each_line(sorted_[0].dims(), *find_attribute<std::int64_t>(at_.step.op, Meaning::axis),
                  [&](const Dims& line) { enclose_line(line); });
    return std::move(results_);
  }

 private:
  // Of the element that the canonical order puts at that offset.
  Enclosure own(std::size_t operand, std::int64_t offset, int part = 0) const {
    return at_.at(operand, order_[offset], part);
  }

  template <class Visit>
  void for_each_part(const Visit& visit) const {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      for (int part = 0; part < results_[i].parts(); ++part) visit(i, part);
    }
  }

  void enclose_line(const Dims& line) {
    bool is_definite = true;
    bool keys_are_definite = true;
    bool keys_have_nan = false;
    bool any_nan = false;
    for_each_part([&](std::size_t i, int part) {
      for (const std::int64_t offset : line) {
        const Enclosure x = own(i, offset, part);
        results_[i].set(offset, part, x);
        is_definite &= x.is_definite();
        keys_are_definite &= x.is_definite() || !is_key_[i];
        keys_have_nan |= is_key_[i] && (x.has_nan || results_[i].parts() > 1);
        any_nan |= is_key_[i] && x.has_nan && !x.is_canonical;
      }
    });
    if (keys_are_definite) {
      std::vector<Group> groups;
      grouper_.append_groups(line, any_nan, groups);
      for (const Group& group : groups)
        share(group.offsets, group.if_permuted.passes() ? Doubt::none : Doubt::orders, is_definite);
    } else if (keys_have_nan || grouper_.precedes(line[0], line[0]) || !spread(line)) {
      share(line, Doubt::orders, false);
    }
  }

  // Any of these elements may stand in the place of any other.
  void share(const Dims& offsets, Doubt doubt, bool is_searchable) {
    for_each_part([&](std::size_t i, int part) {
      Enclosure all = own(i, offsets[0], part);
      for (const std::int64_t offset : offsets) all.include(own(i, offset, part));
      all.doubt = std::max(all.doubt, doubt);
      all.is_searchable = is_searchable;
      for (const std::int64_t offset : offsets) results_[i].set(offset, part, all);
    });
  }

  EnclosedRow row_at(std::int64_t offset) const {
    EnclosedRow row;
    for (std::size_t i = 0; i < sorted_.size(); ++i) row.push_back(own(i, offset));
    return row;
  }

  bool surely_precedes(const EnclosedRow& a, const EnclosedRow& b, std::int64_t offset) const {
    const Tuple values = grouper_.arguments(offset, offset);
    if (at_.step.predicate == nullptr) {
      const PointwiseStep step{at_.run.rounding(), a[0].dtype, DType::pred, false, 0, {a[0], b[0]}};
      const AnyOp named = Compare{named_comparison_of(at_.step.op)};
      return implementation_of(named).pointwise.enclose(named, step).low == 1;
    }
    EnclosedRow arguments;
    for (std::size_t i = 0; i < a.size(); ++i) arguments.insert(arguments.end(), {a[i], b[i]});
    return at_.run.call(*at_.step.predicate, arguments, values)[0].low == 1;
  }

  // For each element, how many at the start of the line surely stand before it. With `is_reversed`,
  // the line runs backwards.
  Dims counts_before(const Dims& line, bool is_reversed) const {
    std::vector<EnclosedRow> unions;  // Of the elements up to each.
    Dims counts;
    for (const std::int64_t offset : line) {
      const EnclosedRow row = row_at(offset);
      std::int64_t count = std::ssize(unions);
      for (std::int64_t stride = 1; count > 0; stride *= 2) {
        const EnclosedRow& earlier = unions[count - 1];
        if (is_reversed ? surely_precedes(row, earlier, offset)
                        : surely_precedes(earlier, row, offset))
          break;
        count = std::max<std::int64_t>(count - stride, 0);
      }
      counts.push_back(count);
      unions.push_back(unions.empty() ? row : unions.back());
      for (std::size_t i = 0; i < row.size(); ++i) unions.back()[i].include(row[i]);
    }
    return counts;
  }

  // Returns false if that is too much work.
  bool spread(const Dims& line) {
    const std::int64_t length = std::ssize(line);
    const Dims before = counts_before(line, false);
    Dims after = counts_before({line.rbegin(), line.rend()}, true);
    std::ranges::reverse(after);
    if (!at_.run.affords(length * length - std::reduce(before.begin(), before.end()) -
                         std::reduce(after.begin(), after.end())))
      return false;
    for_each_part([&](std::size_t i, int part) {
      for (std::int64_t k = 0; k < length; ++k) {
        const Enclosure x = own(i, line[k], part);
        for (std::int64_t place = before[k]; place < length - after[k]; ++place) {
          if (place == k) continue;
          Enclosure both = results_[i].at(sorted_[i], line[place], part);
          both.include(x);
          for (std::size_t key = 0; key < is_key_.size(); ++key)
            both.doubt = std::max(both.doubt, is_key_[key] ? own(key, line[k]).doubt : Doubt::none);
          results_[i].set(line[place], part, both);
        }
      }
    });
    return true;
  }

  const Enclosing& at_;
  Dims order_;
  Tensors sorted_;
  std::vector<bool> is_key_;
  LineGrouper grouper_;
  std::vector<Enclosures> results_;
};

}  // namespace

std::vector<Enclosures> enclose_selection(const Enclosing& at) {
  return SelectionEncloser(at).run();
}

}  // namespace optruth::legal
