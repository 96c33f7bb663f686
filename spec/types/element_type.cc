#include "spec/types/element_type.h"

#include <algorithm>
#include <vector>

namespace optruth {

static_assert(std::ranges::all_of(kElementTypes,
                                  [](const ElementType& row) { return &info(row.dtype) == &row; }),
              "the rows must stand in the order of DType");

std::string_view name(DType dtype) { return info(dtype).name; }

std::int64_t byte_width(DType dtype) { return info(dtype).bytes(); }

DType parse_dtype(std::string_view name) {
  for (const ElementType& row : kElementTypes) {
    if (row.name == name) return row.dtype;
  }
  std::vector<std::string_view> names(kElementTypes.size());
  std::ranges::transform(kElementTypes, names.begin(), &ElementType::name);
  throw Error(ErrorKind::malformed, unknown_word("element type", name, names));
}

bool is_promotable(DType from, DType to) {
  const ElementType& narrow = info(from);
  const ElementType& wide = info(to);
  const bool same_kind = narrow.kind == wide.kind || (narrow.is(kInteger) && wide.is(kInteger));
  return same_kind && narrow.bits <= wide.bits;
}

}  // namespace optruth
