#include "interpreter/eval/moves.h"

#include <algorithm>

#include "interpreter/legal/values/tags.h"

namespace optruth::legal {

std::vector<Tags> tag_move(const Tagging& at) {
  if (std::ranges::all_of(at.inputs, &Tags::all_fixed)) return at.all(kFixed);
  const std::optional<std::size_t> mask = at.operands().find(Role::mask);
  Tensors labels(at.inputs.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (!at.operands()[i].steers()) labels[i] = at.inputs[i].take_labels();
  }
  std::vector<Tags> tags;
  for (Tensor& moved : move_labels(at.step.op, at.step.call, std::move(labels)))
    tags.emplace_back(std::move(moved));
  for (std::int64_t i = 0; mask && i < at.results()[0].elements(); ++i) {
    if (at.inputs[*mask].at(i) != kFixed) tags[0].set(i, at.sites.after_freedom());
  }
  return tags;
}

}  // namespace optruth::legal
