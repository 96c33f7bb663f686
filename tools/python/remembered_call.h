// A plan, with all that it takes to run it straight from a call's arguments.
#pragma once

#include <array>

#include "tools/python/calls.h"
#include "tools/python/raw_call.h"

namespace optruth::python {

class RememberedCall {
 public:
  // The call's pattern must be plain. Empty unless its plan read the arrays where they lie.
  static std::optional<RememberedCall> of(const RawCall& call, const CallResult& outcome);

  // For a call of the same pattern. If it fails, it writes nothing and returns null.
  nb::object repeat(const RawCall& call) const;

 private:
  struct Input {
    enum class Kind : std::uint8_t { array, index, constant } kind;
    Dims strides{};
    alignas(sizeof(double)) std::array<std::byte, 16> constant{};
  };

  explicit RememberedCall(cpu::Plan plan) : plan_(std::move(plan)) {}

  cpu::Plan plan_;
  std::span<const Shape> input_shapes_ = plan_.input_shapes();
  std::span<const Shape> output_shapes_ = plan_.output_shapes();
  std::vector<Input> inputs_;
  std::optional<std::size_t> out_keyword_;  // Unless the results are new arrays.
  std::vector<nb::object> result_types_;
  bool gives_tuple_ = false;
  // Whether a run has been seen to be brief: to a separate output, and in place. The GIL guards it.
  mutable std::array<bool, 2> is_brief_{};
};

}  // namespace optruth::python
