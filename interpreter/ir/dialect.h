#pragma once

#include "spec/types/names.h"

namespace optruth {

// A kind of program text.
enum class Dialect : std::uint8_t { hlo, stablehlo };
template <>
inline constexpr auto kNames<Dialect> = std::to_array<std::string_view>({"hlo", "stablehlo"});

// The reading that text of that kind has unless it is told another.
constexpr Semantics reading_of(Dialect dialect) {
  return dialect == Dialect::hlo ? Semantics::xla : Semantics::stablehlo;
}

}  // namespace optruth
