// The words for the enumerations that attributes and flags take.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "optruth/ops.h"

namespace optruth {

// In the order of the enumerators.
template <class Enum>
inline constexpr auto kNames = nullptr;

template <>
inline constexpr auto kNames<Semantics> = std::to_array<std::string_view>({"xla", "stablehlo"});
template <>
inline constexpr auto kNames<Combiner> = std::to_array<std::string_view>(
    {"replace", "add", "subtract", "multiply", "divide", "maximum", "minimum", "and", "or", "xor",
     "reverse_subtract", "reverse_divide"});
template <>
inline constexpr auto kNames<Direction> =
    std::to_array<std::string_view>({"eq", "ne", "ge", "gt", "le", "lt"});
template <>
inline constexpr auto kNames<CompareType> =
    std::to_array<std::string_view>({"NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"});
template <>
inline constexpr auto kNames<PaddingMode> = std::to_array<std::string_view>({"valid", "same"});

template <class Enum>
std::string_view name_of(Enum value) {
  return kNames<Enum>.at(static_cast<std::size_t>(value));
}

// The position of `word`, in either letter case. Throws `malformed`, with the nearest name.
std::size_t position_of_name(std::string_view what, std::string_view word,
                             std::span<const std::string_view> names);

template <class Enum>
Enum parse_name(std::string_view what, std::string_view word) {
  return static_cast<Enum>(position_of_name(what, word, kNames<Enum>));
}

}  // namespace optruth
