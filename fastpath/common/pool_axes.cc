#include "fastpath/common/pool_axes.h"

namespace optruth::fast {

std::vector<PoolAxis> pool_axes(const SelectAndScatter& op, const Shape& operand,
                                const Shape& source) {
  std::vector<PoolAxis> axes;
  for (std::int64_t i = 0; i < operand.rank(); ++i) {
    PoolAxis axis{operand.dim(i), source.dim(i), op.window_dimensions[i], op.window_strides[i],
                  std::get<PaddingPairs>(op.padding)[i][0]};
    if (axis.windows <= 1) axis.stride = 1;
    if (axis.extent == 1 && axis.windows == 1 && !axis.inside(0).empty()) continue;
    if (!axes.empty() && axes.back().is_plain() && axis.is_plain()) {
      axes.back().windows = axes.back().extent *= axis.extent;
    } else {
      axes.push_back(axis);
    }
  }
  while (axes.size() < 2) axes.insert(axes.begin(), PoolAxis{});
  for (std::size_t i = axes.size() - 1; i > 0; --i)
    axes[i - 1].step = axes[i].step * axes[i].extent;
  return axes;
}

}  // namespace optruth::fast
