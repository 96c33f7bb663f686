#include "spec/registry/operands.h"

#include <algorithm>

namespace optruth {

Operands::Operands(const std::vector<OperandGroup>& groups, std::size_t count)
    : groups_(groups),
      count_(count),
      run_count_(std::ranges::count_if(groups, &OperandGroup::repeats)) {
  const std::size_t single = groups.size() - run_count_;
  if (run_count_ > 0 && count > single)
    run_length_ = (count - single + run_count_ - 1) / run_count_;
}

Operand Operands::operator[](std::size_t input) const {
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (input < length_of(groups_[group])) return {groups_[group].role, group, input};
    input -= length_of(groups_[group]);
  }
  return {Role::data, groups_.size(), input};
}

std::optional<std::size_t> Operands::find(Role role, std::size_t place) const {
  const auto group = std::ranges::find(groups_, role, &OperandGroup::role);
  if (group == groups_.end() || place >= length_of(*group)) return std::nullopt;
  const std::size_t input = first_of_group(group - groups_.begin()) + place;
  return input < count_ ? std::optional(input) : std::nullopt;
}

std::size_t Operands::first_of_group(std::size_t group) const {
  std::size_t first = 0;
  for (std::size_t earlier = 0; earlier < group; ++earlier) first += length_of(groups_[earlier]);
  return first;
}

}  // namespace optruth
