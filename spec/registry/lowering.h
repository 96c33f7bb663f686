// An op's definition as a small program of other ops. The interpreter runs that program, the
// writers print it, and a fast path runs it directly where it comes down to one op.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "spec/registry/definition.h"

namespace optruth {

class Lowering {
 public:
  // The inputs come first, and then the results of each node in turn.
  using Value = std::size_t;
  using Values = std::vector<Value>;

  // A node is an op or one of these, which say what an op is for, so that a fast path can do
  // without a copy. A node's shape is that of its result.
  struct Zeros {};
  struct Integers {
    Dims values;  // Of s64.
  };
  struct View {};     // The same elements in other extents.
  struct Stretch {};  // The operand has the result's rank, and repeats along axes of extent 1.
  struct Nonzero {};  // Whether each element is not zero.
  // No result. It refuses any row of its operand that is not an index into `target`.
  struct RequireInRange {
    std::string_view rule;
    Shape target;
  };

  struct Node {
    std::variant<AnyOp, Zeros, Integers, View, Stretch, Nonzero, RequireInRange> action;
    Values operands;
    Value first_result;
    std::size_t result_count;
  };

  Lowering(InputShapes inputs, InputShapes results);

  // Of the op that is being defined.
  InputShapes inputs() const { return inputs_; }
  InputShapes result_shapes() const { return result_shapes_; }

  Values all_inputs() const;

  const Shape& shape(Value value) const;
  const std::vector<Node>& nodes() const { return nodes_; }
  // Null for an input.
  const Node* node_of(Value value) const;
  const std::optional<Values>& results() const { return results_; }

  Values apply(AnyOp op, Values operands);
  Value op(AnyOp op, Values operands) { return apply(std::move(op), std::move(operands))[0]; }
  Value zeros(const Shape& shape) { return add(Zeros{}, {}, shape); }
  Value integers(const Dims& dims, Dims values);
  // These three give the value itself where there is nothing to do.
  Value view(Value value, const Dims& dims);
  Value stretch(Value value, const Dims& dims);
  Value nonzero(Value value);

  // The rows of `indices` address the first axes of `target`. Returns them as the rule leaves them.
  // With `skip` they are unchanged, so they must go to an op that skips. An error cites `rule_id`.
  Value bounded(Value indices, const Shape& target, IndexRule rule, std::string_view rule_id);

  // Each is viewed in the extents of its result. A hook that returns nothing declines the inputs.
  void return_values(Values values);

 private:
  Value add(decltype(Node::action) action, Values operands, Shape result);
  Value per_axis(const Shape& indices, Dims values);

  InputShapes inputs_;
  InputShapes result_shapes_;
  Shapes made_;
  std::vector<Node> nodes_;
  std::optional<Values> results_;
};

// For an op that has passed resolve_op(). Empty if other ops do not define it on these inputs. The
// shapes must outlive it.
std::optional<Lowering> lowering_of(const AnyOp& op, InputShapes inputs, InputShapes results);

}  // namespace optruth
