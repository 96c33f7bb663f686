// Holds a case to the interpreter, and a back end to both.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "conformance/backends/backend.h"
#include "conformance/runner/differences.h"
#include "spec/types/names.h"

namespace optruth {

enum class Verdict : std::uint8_t { pass, fail, undecided, unsupported, error, crash, timeout };
template <>
inline constexpr auto kNames<Verdict> = std::to_array<std::string_view>(
    {"pass", "fail", "undecided", "unsupported", "error", "crash", "timeout"});

enum class Grade : std::uint8_t { exact, legal, bounded };
template <>
inline constexpr auto kNames<Grade> =
    std::to_array<std::string_view>({"exact", "legal", "bounded"});

// What a back end did to earn a `fail`.
enum class Fault : std::uint8_t {
  none,
  wrong_values,
  wrong_shapes,
  accepted_invalid,
  rejected_valid
};

struct Outcome {
  Verdict verdict = Verdict::pass;
  std::string detail{};
  std::optional<Grade> grade{};  // Of a pass.
  bool bad_input = false;        // The case is at fault, not the back end.
  bool declined = false;         // It is the back end that does not support the case.
  std::set<std::string> interpreted{};
  std::optional<Mismatch> mismatch{};
  Fault fault = Fault::none;
  std::set<std::string> left_out{};  // The unsupported ops that no result needs.
};

struct Judging {
  bool strict = false;  // Only the canonical result passes.
  int repeat = 1;       // The outcome is the worst of so many runs.
  Limits limits{};
};

// Throws StartFailure or Interrupted; all else is an outcome.
Outcome run_case(const Case& test, Backend& backend, const Judging& judging = {});

}  // namespace optruth
