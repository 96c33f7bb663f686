#include "fuzz/features/feature.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "spec/types/element_type.h"
#include "spec/types/errors.h"

namespace optruth::fuzz {
namespace {

struct TraitRow {
  Trait trait;
  std::string_view label;
  Measure measure = Measure::nothing;
  bool is_incidental = false;
};

constexpr bool kIncidental = true;

constexpr auto kTraits = std::to_array<TraitRow>({
    {Trait::rank_0, "rank 0", Measure::nothing, kIncidental},
    {Trait::rank_over_1, "rank over 1", Measure::rank},
    {Trait::rank_over_3, "rank over 3", Measure::rank},
    {Trait::extent_1, "extent 1", Measure::nothing, kIncidental},
    {Trait::extent_over_4, "extent over 4", Measure::extent},
    {Trait::extent_over_16, "extent over 16", Measure::extent},
    {Trait::extent_over_100, "extent over 100", Measure::extent},
    {Trait::extent_over_8192, "extent over 8,192", Measure::extent},
    {Trait::empty_tensor, "empty tensor"},
    {Trait::over_1000_elements, "over 1,000 elements", Measure::count},
    {Trait::over_100000_elements, "over 100,000 elements", Measure::count},
    {Trait::one_operand, "one operand", Measure::nothing, kIncidental},
    {Trait::several_operands, "several operands"},
    {Trait::over_30_operands, "over 30 operands", Measure::count},
    {Trait::over_100_operands, "over 100 operands", Measure::count},
    {Trait::floats, "floats"},
    {Trait::nan, "NaN"},
    {Trait::infinity, "infinity"},
    {Trait::negative_zero, "-0"},
    {Trait::subnormal, "subnormal"},
    {Trait::may_round, "data that may round"},
    {Trait::ties, "ties", Measure::nothing, kIncidental},
    {Trait::negative_axis, "negative axis"},
    {Trait::axes_out_of_order, "axes out of order"},
    {Trait::strides, "strides"},
    {Trait::padding, "padding"},
    {Trait::negative_padding, "negative padding"},
    {Trait::interior_padding, "interior padding"},
    {Trait::same_padding, "same padding"},
    {Trait::dilated_window, "dilated window"},
    {Trait::window_over_4, "window over 4", Measure::extent},
    {Trait::one_window, "one window", Measure::nothing, kIncidental},
    {Trait::several_windows, "several windows"},
    {Trait::over_100_windows, "over 100 windows", Measure::count},
    {Trait::overlapping_windows, "overlapping windows"},
    {Trait::window_of_padding, "window of padding alone"},
    {Trait::empty_index_vector, "empty index vector"},
    {Trait::several_index_components, "several index components"},
    {Trait::index_map_not_identity, "index map not the identity"},
    {Trait::implicit_index_vector, "implicit index vector", Measure::nothing, kIncidental},
    {Trait::index_vector_not_last, "index vector not last"},
    {Trait::batching_axes, "batching axes"},
    {Trait::window_axes_not_last, "window axes not last"},
    {Trait::window_along_indexed_axis, "window along an indexed axis"},
    {Trait::partial_window, "partial window"},
    {Trait::index_out_of_range, "index out of range"},
    {Trait::negative_index, "negative index"},
    {Trait::index_minus_1, "index -1", Measure::nothing, kIncidental},
    {Trait::last_valid_start, "last valid start", Measure::nothing, kIncidental},
    {Trait::one_past_last_start, "one past the last start", Measure::nothing, kIncidental},
    {Trait::index_at_type_limit, "index at its type's limit"},
    {Trait::index_past_32_bits, "index past 2^32"},
    {Trait::window_partly_outside, "window partly outside", Measure::nothing, kIncidental},
    {Trait::extent_past_index_type, "extent past the index type"},
    {Trait::collisions, "collisions"},
    {Trait::over_1000_collisions, "over 1,000 collisions", Measure::count},
    {Trait::chain, "chain"},
    {Trait::constant_indices, "constant indices"},
    {Trait::constant_operands, "constant operands"},
    {Trait::input_read_from_operand, "input read from the operand"},
    {Trait::loop, "loop"},
    {Trait::no_trips, "loop of no trips"},
    {Trait::over_16_trips, "loop of over 16 trips", Measure::count},
    {Trait::counter_steps_over, "counter with a stride"},
    {Trait::counter_overshoots, "counter overshoots"},
    {Trait::counter_falls, "counter falls"},
    {Trait::counter_wraps, "counter wraps"},
    {Trait::counter_moves_starts, "counter as an index"},
    {Trait::branch, "branch"},
    {Trait::branch_out_of_range, "branch index out of range"},
    {Trait::constant_control, "constant bounds or branch"},
    {Trait::invalid, "invalid"},
    {Trait::narrow_signed_index, "narrow signed indices"},
    {Trait::narrow_unsigned_index, "narrow unsigned indices"},
    {Trait::flag, ""},
    {Trait::broken_rule, "breaks "},
    {Trait::data_type, "type"},
    {Trait::result_type, "result type"},
    {Trait::index_type, "index type"},
    {Trait::choice, ""},
});
static_assert(std::ranges::is_sorted(kTraits, {}, &TraitRow::trait) &&
              kTraits.size() == static_cast<std::size_t>(Trait::choice) + 1);

const TraitRow& row_of(Trait trait) { return kTraits[static_cast<std::size_t>(trait)]; }

Feature named(Trait trait, std::string_view name, std::string_view word = {}) {
  Feature feature(trait);
  feature.name = name;
  feature.word = word;
  return feature;
}

Feature parse_feature(std::string_view text) {
  const std::size_t colon = text.find(": ");
  const auto* const row = std::ranges::find(kTraits, text.substr(0, colon), &TraitRow::label);
  const std::string_view breaks = row_of(Trait::broken_rule).label;
  if (text.starts_with(breaks)) return Feature::broken_rule(text.substr(breaks.size()));
  if (colon == std::string_view::npos)
    return row == kTraits.end() ? Feature::flag(text) : row->trait;
  const std::string_view word = text.substr(colon + 2);
  return row == kTraits.end() ? Feature::choice(text.substr(0, colon), word)
                              : Feature(row->trait, parse_dtype(word));
}

}  // namespace

Feature Feature::flag(std::string_view attribute) { return named(Trait::flag, attribute); }

Feature Feature::choice(std::string_view attribute, std::string_view word) {
  return named(Trait::choice, attribute, word);
}

Feature Feature::broken_rule(std::string_view id) { return named(Trait::broken_rule, id); }

bool Feature::is_incidental() const {
  if (trait == Trait::data_type) return dtype == DType::s32 || dtype == DType::f32;
  if (trait == Trait::index_type) return dtype == DType::s32;
  return is_plainest_choice || row_of(trait).is_incidental;
}

Measure Feature::measure() const { return row_of(trait).measure; }

std::string to_string(const Feature& feature) {
  const std::string_view label = row_of(feature.trait).label;
  if (feature.names_a_type()) return fmt::format("{}: {}", label, feature.dtype);
  return fmt::format("{}{}{}{}", label, feature.name, feature.word.empty() ? "" : ": ",
                     feature.word);
}

std::string to_string(const Features& features) {
  std::set<std::string> names;
  for (const Feature& feature : features) names.insert(to_string(feature));
  return fmt::to_string(fmt::join(names, "; "));
}

Features parse_features(std::string_view text) {
  Features features;
  for (const auto name : std::views::split(text, std::string_view("; "))) {
    if (!name.empty()) features.insert(parse_feature({name.begin(), name.end()}));
  }
  return features;
}

}  // namespace optruth::fuzz
