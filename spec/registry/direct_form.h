// A lowering that comes down to one op on views of the inputs, which a fast path can run as it is.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "optruth/ops.h"
#include "spec/types/shapes.h"

namespace optruth {

class AnyOp;

struct Argument {
  enum class Source : std::uint8_t {
    input,    // An input's elements, read in this shape.
    zeros,    // All bits zero.
    integers  // The s64 `values`.
  };
  Source source;
  Shape shape;
  std::size_t input = 0;
  Dims values{};
};

// The op's one result holds the elements of the lowered op's.
struct DirectForm {
  Op op;
  std::vector<Argument> arguments;
  // The arguments have the result's rank, and repeat along their axes of extent 1. A select's mask
  // may have any type, and counts where it is not zero.
  bool broadcasts = false;
  // If set, the rule that a scatter's index breaks by lying outside the operand. Its indices then
  // have rank 2, and component c of each addresses axis c.
  std::string_view checked_by{};
};

// For an op that has passed resolve_op(). Empty if it has no lowering, or a longer one.
std::optional<DirectForm> direct_form_of(const AnyOp& op, InputShapes inputs, InputShapes results);

// The error of a check on indices: component `axis` of index number `position` is `value`.
[[noreturn]] void fail_out_of_range(std::string_view rule, std::int64_t position, std::int64_t axis,
                                    std::string_view value, const Shape& operand);

}  // namespace optruth
