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

enum class Grade : std::uint8_t { exact, legal, bounded, inaccurate };
template <>
inline constexpr auto kNames<Grade> =
    std::to_array<std::string_view>({"exact", "legal", "bounded", "inaccurate"});

// What a back end did to earn a `fail`.
enum class Fault : std::uint8_t {
  none,
  wrong_values,
  wrong_shapes,
  inaccurate,
  accepted_invalid,
  rejected_valid
};
template <>
inline constexpr auto kNames<Fault> = std::to_array<std::string_view>(
    {"none", "wrong_values", "wrong_shapes", "inaccurate", "accepted_invalid", "rejected_valid"});

struct Outcome {
  Verdict verdict = Verdict::pass;
  std::string detail{};
  std::optional<Grade> grade{};  // Of a pass, or of a fail that is no proof.
  bool bad_input = false;        // The case is at fault, not the back end.
  bool declined = false;         // It is the back end that does not support the case.
  std::set<std::string> interpreted{};
  std::optional<Mismatch> mismatch{};
  Fault fault = Fault::none;
  std::set<std::string> left_out{};  // The unsupported ops that no result needs.
  // An assertion of the test file expects a legal result, and misses the canonical one.
  bool expects_another_result = false;
};

struct Judging {
  bool strict = false;  // Only the canonical result passes.
  int repeat = 1;       // The outcome is the worst of so many runs.
  Limits limits{};
  bool proof_only = false;            // An inaccurate answer is `undecided`.
  std::optional<Freedoms> profile{};  // In place of the back end's own, but for its reading.
};

// The declarations by which the back end is judged.
Declarations as_judged(Declarations declared, const Judging& judging);

// Throws StartFailure or Interrupted; all else is an outcome.
Outcome run_case(const Case& test, Backend& backend, const Judging& judging = {});

}  // namespace optruth
