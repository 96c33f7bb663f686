// An op's attributes as typed fields: what kind of value each holds, and what it means.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "spec/registry/any_op.h"
#include "spec/registry/attribute_value.h"
#include "spec/types/names.h"

namespace optruth {

// What an attribute is for. The readers, the judge, the shrinker and `extract` go by this.
enum class Meaning : std::uint8_t {
  own,  // Only the op's own code reads it.

  axis,         // An axis of the operand.
  axes,         // Some axes of the operand.
  result_axes,  // For each axis of the operand, the axis of the result that it becomes.
  lhs_axes,     // Of a product's first input, or of a tensor of that rank.
  rhs_axes,     // Of its second.

  // Program text gives these two in the result's type.
  result_type,
  result_extents,

  // One entry for each axis of the operand.
  positions,
  strides,
  slice_sizes,
  edge_padding,
  interior_padding,
  window_sizes,
  window_padding,
  base_dilations,
  window_dilations,

  // Program text gives these two as computations.
  combiner,
  comparison,
  direction,  // Of a comparison that is the op itself.

  // The dimension numbers of a scatter or a gather.
  window_axes,
  dropped_axes,
  indexed_axes,
  operand_batching_axes,
  indices_batching_axes,
  index_vector_axis,

  sorted_promise,
  unique_promise,
  index_check,  // If set, an index out of range is refused.
  accumulator,  // The type that a fold works in. Program text says it with conversions.

  // These two are no attributes to a user: the values of an input decide them.
  extents_from_input,
  nonzero_count,
};

struct Field;
using Fields = std::vector<Field>;

// A member that holds one of some named enumerators.
struct Choice {
  template <class Enum>
    requires std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>
  Choice(Enum* member) : number(reinterpret_cast<std::uint8_t*>(member)), words(kNames<Enum>) {}

  std::uint8_t* number;
  std::span<const std::string_view> words;
};

// A member that holds a list of them.
struct Choices {
  template <class Enum>
    requires std::is_enum_v<Enum>
  Choices(std::vector<Enum>* member)
      : words(kNames<Enum>),
        get([member] {
          Dims numbers;
          for (const Enum each : *member) numbers.push_back(static_cast<std::int64_t>(each));
          return numbers;
        }),
        set([member](const Dims& numbers) {
          member->clear();
          for (const std::int64_t each : numbers) member->push_back(static_cast<Enum>(each));
        }) {}

  std::span<const std::string_view> words;
  std::function<Dims()> get;
  std::function<void(const Dims&)> set;
};

// An attribute's name, and the member of an op's struct that holds it. A record holds more fields.
struct Field {
  using Member = std::variant<bool*, std::int64_t*, double*, Dims*, Padding*, DType*,
                              std::optional<DType>*, Choice, Choices, Fields>;

  std::string_view name;
  Member member;
  Meaning meaning = Meaning::own;
  bool required = false;
  bool upper_case = false;  // How its word is written; either case is read.

  // Whether it may be left without a value, and is.
  bool is_unset() const {
    const auto* type = std::get_if<std::optional<DType>*>(&member);
    return type != nullptr && !(*type)->has_value();
  }
  bool is_in_result_type() const {
    return meaning == Meaning::result_type || meaning == Meaning::result_extents;
  }
  bool is_computation() const {
    return meaning == Meaning::combiner || meaning == Meaning::comparison;
  }
  bool is_per_axis() const {
    return meaning == Meaning::result_axes ||
           (Meaning::positions <= meaning && meaning <= Meaning::window_dilations);
  }
  bool is_dimension_number() const {
    return Meaning::window_axes <= meaning && meaning <= Meaning::index_vector_axis;
  }
  bool is_promise() const {
    return meaning == Meaning::sorted_promise || meaning == Meaning::unique_promise;
  }
};

inline constexpr bool kRequired = true;

// Those that a user may give. They point into `op`.
Fields fields_of(AnyOp& op);
// Those of them that program text has.
Fields text_fields_of(AnyOp& op);
// Throws `malformed`, with the nearest name.
const Field& field_named(const Fields& fields, std::string_view name);

// The value of a field that is unset.
inline constexpr std::string_view kUnset = "none";

AttributeValue value_of(const Field& field);
AttributeValue default_of(const OpDefinition& definition, const Field& field);
// For a field that program text gives in the result's type.
AttributeValue value_in_result_type(const Field& field, const Shape& result);
// Whether it is an enumerator that may be left out, and that has the value it then gets.
bool is_default_choice(const OpDefinition& definition, const Field& field);
// Throws `malformed` for a value of the wrong form.
void assign(const Field& field, const AttributeValue& value);

// These throw `malformed` for an unknown name, a value of the wrong form, or a missing attribute.
void set_attribute(AnyOp& op, std::string_view name, const AttributeValue& value);
void require_attributes(AnyOp op, const Attributes& given);
AnyOp decode_op(const OpDefinition& definition, const Attributes& attributes);

// Without those that are unset.
Attributes attributes_of(AnyOp op);

bool has_attribute(const OpDefinition& definition, Meaning meaning);

// The op's first field of that meaning, which points into `op`.
std::optional<Field> field_with(AnyOp& op, Meaning meaning);

// The member of that field, or null if there is none.
template <class T>
T* find_attribute(AnyOp& op, Meaning meaning) {
  const std::optional<Field> field = field_with(op, meaning);
  if (!field) return nullptr;
  if constexpr (std::is_enum_v<T> && !std::is_same_v<T, DType>) {
    return reinterpret_cast<T*>(std::get<Choice>(field->member).number);
  } else {
    return std::get<T*>(field->member);
  }
}

template <class T>
const T* find_attribute(const AnyOp& op, Meaning meaning) {
  return find_attribute<T>(const_cast<AnyOp&>(op), meaning);
}

// Whether the op has such a flag, and it is set.
bool is_set(const AnyOp& op, Meaning flag);
// Empty for an op that has none, or that leaves it unset.
std::optional<DType> accumulator_of(const AnyOp& op);
// `replace` for an op that has none.
Combiner named_combiner_of(const AnyOp& op);
// The op must have one.
Direction named_comparison_of(const AnyOp& op);

}  // namespace optruth
