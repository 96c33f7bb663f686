// From an op to a device's overload of make_kernel. `Make` wraps the overloads, and is callable
// with just the ops that have one.
#pragma once

#include <concepts>
#include <variant>

#include "fastpath/common/problem.h"

namespace optruth::fast {

template <class Make>
bool has_kernel(const Op& op, Make /*make*/) {
  return std::visit(
      []<class T>(const T& /*typed*/) { return std::invocable<Make, const T&, const Problem&>; },
      op);
}

// Null if the op has nothing to write and nothing to check.
template <class KernelPointer, class Make>
KernelPointer pick_kernel(const Op& op, const Problem& problem, Make make) {
  if (!needs_kernel(op, problem)) return nullptr;
  return std::visit(
      [&]<class T>(const T& typed) -> KernelPointer {
        if constexpr (std::invocable<Make, const T&, const Problem&>) return make(typed, problem);
        return nullptr;
      },
      op);
}

}  // namespace optruth::fast
