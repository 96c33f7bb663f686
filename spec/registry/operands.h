// The part that each input of an op plays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace optruth {

enum class Role : std::uint8_t {
  data,
  table,       // Data of which only a part is read.
  target,      // A result starts as this input, and may be written onto it.
  terms,       // Data that a fold combines into a result.
  init,        // The scalar that a fold's result starts as.
  fill,        // The scalar for places that no element reaches.
  keys,        // Data that is only compared, to decide where the terms go.
  mask,        // It picks between other inputs, element by element.
  indices,     // Index vectors.
  start,       // One scalar index for one axis of the first input.
  extents,     // The result's extents.
  shape_only,  // Its elements are never read.
  matrix,      // Square matrices, which must be far from singular for the result to mean much.
};

inline constexpr bool kRepeats = true;

// The numbers from `low` up to `high`.
struct UsualRange {
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool is_whole = false;
};

// An input of an op, or a run of inputs if it repeats. All runs of one op have the same length.
struct OperandGroup {
  std::string_view name;
  Role role = Role::data;
  bool repeats = false;
  std::optional<UsualRange> usual{};  // Where made-up data should lie, if that matters.
  bool is_optional = false;           // It may be left out, and is one input at most.
};

// An input's place among the groups.
struct Operand {
  Role role = Role::data;
  std::size_t group = 0;
  std::size_t place = 0;  // Within its run: the result that it goes with, or the axis of a start.

  // Whether it holds indices or extents, and not data.
  bool is_index() const {
    return role == Role::indices || role == Role::start || role == Role::extents;
  }
  // Whether it decides where other elements go.
  bool steers() const { return is_index() || role == Role::mask; }
};

// The layout of `count` inputs. With a wrong count, inputs past the last group are data.
class Operands {
 public:
  Operands(const std::vector<OperandGroup>& groups, std::size_t count);

  Operand operator[](std::size_t input) const;
  // The input at that place of the first group with that role.
  std::optional<std::size_t> find(Role role, std::size_t place = 0) const;
  std::size_t first_of_group(std::size_t group) const;

  std::size_t run_count() const { return run_count_; }
  std::size_t run_length() const { return run_length_; }

 private:
  std::size_t length_of(const OperandGroup& group) const { return group.repeats ? run_length_ : 1; }

  const std::vector<OperandGroup>& groups_;
  std::size_t count_;
  std::size_t run_count_;
  std::size_t run_length_ = 0;
};

}  // namespace optruth
