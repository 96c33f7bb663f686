// What can be notable about a trial. Features are counted in the table of a campaign, tell which
// forms a back end refuses, and tell one fault from another.
#pragma once

#include <set>
#include <string>

#include "optruth/shape.h"

namespace optruth::fuzz {

// feature.cc has a row for each, in this order.
enum class Trait : std::uint8_t {
  rank_0,
  rank_over_1,
  rank_over_3,
  extent_1,
  extent_over_4,
  extent_over_16,
  extent_over_100,
  extent_over_8192,
  empty_tensor,
  over_1000_elements,
  over_100000_elements,
  one_operand,
  several_operands,
  over_30_operands,
  over_100_operands,
  floats,
  nan,
  infinity,
  negative_zero,
  subnormal,
  may_round,
  ties,
  negative_axis,
  axes_out_of_order,
  strides,
  padding,
  negative_padding,
  interior_padding,
  same_padding,
  dilated_window,
  window_over_4,
  one_window,
  several_windows,
  over_100_windows,
  overlapping_windows,
  window_of_padding,
  empty_index_vector,
  several_index_components,
  index_map_not_identity,
  implicit_index_vector,
  index_vector_not_last,
  batching_axes,
  window_axes_not_last,
  window_along_indexed_axis,
  partial_window,
  index_out_of_range,
  negative_index,
  index_minus_1,
  last_valid_start,
  one_past_last_start,
  index_at_type_limit,
  index_past_32_bits,
  window_partly_outside,
  extent_past_index_type,
  collisions,
  over_1000_collisions,
  chain,
  constant_indices,
  constant_operands,
  input_read_from_operand,
  loop,
  no_trips,
  over_16_trips,
  counter_steps_over,
  counter_overshoots,
  counter_falls,
  counter_wraps,
  counter_moves_starts,
  branch,
  branch_out_of_range,
  constant_control,
  invalid,
  narrow_signed_index,
  narrow_unsigned_index,

  // A feature of one of these also says which.
  flag,  // An attribute that is set.
  broken_rule,
  data_type,
  result_type,
  index_type,
  choice,  // An attribute that holds an enumerator.
};

// What a trait such as "rank over 3" measures.
enum class Measure : std::uint8_t { nothing, rank, extent, count };

struct Feature {
  Feature(Trait plain) : trait(plain) {}
  Feature(Trait kind, DType type) : trait(kind), dtype(type) {}
  static Feature flag(std::string_view attribute);
  static Feature choice(std::string_view attribute, std::string_view word);
  static Feature broken_rule(std::string_view id);

  // Whether every case of the op has a feature of this kind, and only its value differs.
  bool is_one_of_a_kind() const { return trait >= Trait::data_type; }
  bool has_kind_of(const Feature& other) const {
    return trait == other.trait && name == other.name;
  }
  bool names_a_type() const { return is_one_of_a_kind() && trait != Trait::choice; }
  // Whether shrinking tends to bring it about, so that it says little about a fault.
  bool is_incidental() const;
  Measure measure() const;

  auto operator<=>(const Feature&) const = default;

  Trait trait;
  DType dtype{};
  std::string name{};  // Of an attribute or a rule.
  std::string word{};  // Of a choice.
  bool is_plainest_choice = false;
};

using Features = std::set<Feature>;

// Such as "negative index" or "type: f16".
std::string to_string(const Feature& feature);
// In the order of their names, with "; " between them.
std::string to_string(const Features& features);
// The reverse, for features that are not incidental.
Features parse_features(std::string_view text);

}  // namespace optruth::fuzz
