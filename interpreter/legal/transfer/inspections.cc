// A size, a bitcast or the positions in a mask are certain as a whole, or not at all.
#include "interpreter/eval/implementation.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {

std::vector<Tags> tag_inspection(const Tagging& at) {
  for (std::size_t i = 0; i < at.inputs.size(); ++i) {
    if (at.operands()[i].role == Role::shape_only) continue;
    const Tensor& input = at.step.call.inputs[i];
    const Tag highest = at.inputs[i].highest();
    const bool any_nan = highest == kComputed || declares(at.freedoms.rewrites_nan, input.dtype());
    if (highest >= kRounded ||
        (reads_nan_bits(at.step.op) && any_nan && any_element(input, is_nan)))
      return at.all(at.sites.after_freedom());
  }
  return at.all(kFixed);
}

}  // namespace optruth::legal
