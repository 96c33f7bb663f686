#include <algorithm>

#include "interpreter/legal/values/tags.h"

namespace optruth::legal {

std::vector<Tags> tag_map(const Tagging& at) {
  const InspectedComputation function = at.inspected(*at.step.combiner);
  const Shape& result = at.results()[0];
  const Tag settled = info(result.dtype()).is(kBits) ? kFixed : kComputed;
  Tags tags(result.dims());
  for (std::int64_t k = 0; k < result.elements(); ++k) {
    Tuple arguments;
    Tag highest = kFixed;
    for (std::size_t i = 0; i < at.inputs.size(); ++i) {
      arguments.push_back(at.step.call.inputs[i].at(k));
      highest = std::max(highest, at.inputs[i].at(k));
    }
    const bool is_open = highest >= kRounded || function(arguments, highest == kComputed).is_open;
    tags.set(k, is_open ? at.sites.after_freedom() : settled);
  }
  return {tags};
}

}  // namespace optruth::legal
