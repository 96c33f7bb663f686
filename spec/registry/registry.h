// The table of ops, and validation, which the interpreter and the fast paths share.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "optruth/ops.h"
#include "spec/registry/attributes.h"

namespace optruth {

using Shapes = std::vector<Shape>;
using InputShapes = std::span<const Shape>;

struct OpRow {
  std::string_view name;
  std::string_view hlo_name;  // Empty where HLO has no such opcode.
  std::string_view page;      // Its rules are in spec/ops/<page>.md.
  Op prototype;               // With every attribute at its default.

  // Any other is defined by core ops, and has no program text of its own.
  bool is_core() const { return !name.starts_with("nd4j."); }
};

// An op that only program text has, since it takes computations or layouts.
struct TextOpRow {
  std::string_view name;
  std::string_view page;
};
inline constexpr auto kTextOps = std::to_array<TextOpRow>({{"while", "while"},
                                                           {"if", "case"},
                                                           {"case", "case"},
                                                           {"call", "call"},
                                                           {"map", "map"},
                                                           {"bitcast", "bitcast"}});

std::span<const OpRow> op_table();
// Those of the table, and then those that only program text has.
std::span<const std::string_view> op_names();
const OpRow* find_op(std::string_view name);
// Throws `malformed`, with the nearest name.
const OpRow& op_named(std::string_view name);
const OpRow& row_of(const Op& op);

// Checks every constraint, spells out defaults that depend on shapes (strides, padding), and
// returns the shapes of the results.
Shapes resolve_op(Op& op, InputShapes inputs);

// Each op's file in spec/ops specializes these two for its struct.
template <class T>
Fields fields(T& op);
template <class T>
Shapes resolve(T& op, InputShapes inputs);

}  // namespace optruth
