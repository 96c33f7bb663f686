// What another implementation may do, and what the judge makes of an element. See docs/judge.md.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "interpreter/numeric/scalar.h"
#include "optruth/ops.h"

namespace optruth {

struct Freedoms {
  Semantics semantics = Semantics::xla;
  std::vector<DType> flushes_subnormals{};
  std::vector<DType> rewrites_nan{};
  std::vector<DType> ignores_zero_sign{};
};

// A float type's declaration covers the complex type that is made of it.
inline bool declares(const std::vector<DType>& types, DType dtype) {
  return std::ranges::any_of(types, [&](DType t) { return t == dtype || t == part_type(dtype); });
}

inline bool is_sum(Combiner combiner) {
  return combiner == Combiner::add || combiner == Combiner::subtract;
}

// From best to worst.
enum class Legality : std::uint8_t { exact, legal, bounded, undecided, wrong };

struct Ruling {
  Legality legality = Legality::exact;
  std::string_view why{};  // A literal, for `undecided` and `wrong`.

  bool passes() const { return legality <= Legality::bounded; }
};

inline constexpr Ruling kLegal{Legality::legal};
inline constexpr Ruling kNoStandard{Legality::undecided,
                                    "no standard fixes it, and back ends differ"};

inline Ruling worse(const Ruling& a, const Ruling& b) { return b.legality > a.legality ? b : a; }
inline Ruling better(const Ruling& a, const Ruling& b) { return b.legality < a.legality ? b : a; }

}  // namespace optruth
