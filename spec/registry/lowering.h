// The nd4j ops that are a core op with particular attributes. The interpreter, the writers of
// program text and the fast paths all take them from here.
#pragma once

#include <optional>
#include <vector>

#include "spec/registry/registry.h"

namespace optruth {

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

  static Argument reading(InputShapes inputs, std::size_t input, Dims dims) {
    return {Source::input, {inputs[input].dtype(), std::move(dims)}, input};
  }
};

// The op's one result holds the elements of the nd4j op's.
struct CoreForm {
  Op op;
  std::vector<Argument> arguments;
  // The arguments have the result's rank, and repeat along their axes of extent 1. A select's mask
  // may have any type, and counts where it is not zero.
  bool broadcasts = false;
  // If set, the rule that a scatter's index breaks by lying outside the operand. Its indices then
  // have rank 2, and component c of each addresses axis c.
  std::string_view checked_by{};
};

// For an op that has passed resolve_op(). Empty if it is not defined by a core op.
std::optional<CoreForm> core_form_of(const Op& op, InputShapes inputs, InputShapes results);

CoreForm core_form(const nd4j::ZerosAs& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::ShapeOf& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::ExpandDims& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::Reshape& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::Stack& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::BiasAdd& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::Pairwise& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::Select& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::Scatter& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::ScatterNdInto& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::ScatterNd& op, InputShapes inputs, const Shape& result);
CoreForm core_form(const nd4j::ScatterUpdate& op, InputShapes inputs, const Shape& result);

template <class T>
concept HasCoreForm =
    requires(const T& op, InputShapes inputs) { core_form(op, inputs, inputs[0]); };

// Scatters whole slices at `count` indices of the first `length` axes of `operand`. The indices
// are input `indices_input`, and the updates the one after it.
struct SliceScatter {
  Combiner combiner;
  Argument operand;
  std::size_t indices_input;
  std::int64_t count;
  std::int64_t length;
};
CoreForm slice_scatter_form(const SliceScatter& scatter, InputShapes inputs);

// The error of a CoreForm's check: component `axis` of index number `position` is `value`.
[[noreturn]] void fail_out_of_range(std::string_view rule, std::int64_t position, std::int64_t axis,
                                    std::string_view value, const Shape& operand);

// An unstack is the tear that keeps every other axis.
nd4j::Tear as_tear(const nd4j::Unstack& op, const Shape& x);

}  // namespace optruth
