// An application of any registered op: its definition, and the struct that holds its attributes.
#pragma once

#include <any>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "optruth/ops.h"

namespace optruth {

struct OpDefinition;

template <class T, class Variant>
inline constexpr bool kIsAlternative = false;
template <class T, class... Alternatives>
inline constexpr bool kIsAlternative<T, std::variant<Alternatives...>> =
    (std::is_same_v<T, Alternatives> || ...);

// An op that has no place in the public Op marks its struct with `using InterpreterOnly = void`.
template <class T>
concept OpStruct = kIsAlternative<T, Op> || requires { typename T::InterpreterOnly; };

// Ops that share a struct, as add and subtract do, differ in its member `kind`.
template <class T>
int kind_of(const T& op) {
  if constexpr (requires { op.kind; }) return static_cast<int>(op.kind);
  return 0;
}

// The ops of a struct by their kind, with nulls between them.
std::span<const OpDefinition* const> definitions_of_struct(const std::type_info& type);
// Throws `malformed` if there is none.
const OpDefinition& definition_of_kind(std::span<const OpDefinition* const> definitions, int kind);

class AnyOp {
 public:
  // An op whose results are its inputs.
  AnyOp() : AnyOp(Identity{}) {}
  // With every attribute at its default.
  explicit AnyOp(const OpDefinition& definition);
  template <OpStruct T>
  AnyOp(T op) : definition_(&definition_for(op)), attributes_(std::move(op)) {}
  AnyOp(Op op);

  const OpDefinition& definition() const { return *definition_; }
  std::string_view name() const;

  // For the op's own hooks, which know its struct. Other code asks the definition.
  template <class T>
  bool is() const {
    return attributes_.type() == typeid(T);
  }
  template <class T>
  const T& as() const {
    return std::any_cast<const T&>(attributes_);
  }
  template <class T>
  T& as() {
    return std::any_cast<T&>(attributes_);
  }

  template <OpStruct T>
  static const OpDefinition& definition_for(const T& op) {
    static const std::span<const OpDefinition* const> kinds = definitions_of_struct(typeid(T));
    return definition_of_kind(kinds, kind_of(op));
  }

 private:
  const OpDefinition* definition_;
  std::any attributes_;
};

// The op as the fast paths take it. Empty if the public Op has no alternative for it.
std::optional<Op> public_op(AnyOp op);

template <auto kFunction>
struct TypedHook;

template <class Result, class T, class... Arguments, Result (*kFunction)(T&, Arguments...)>
struct TypedHook<kFunction> {
  static Result call(std::conditional_t<std::is_const_v<T>, const AnyOp, AnyOp>& op,
                     Arguments... arguments) {
    return kFunction(op.template as<std::remove_const_t<T>>(),
                     std::forward<Arguments>(arguments)...);
  }
};

// A function of an op's struct, as a hook that takes an AnyOp.
template <auto kFunction>
inline constexpr auto typed = &TypedHook<kFunction>::call;

}  // namespace optruth
