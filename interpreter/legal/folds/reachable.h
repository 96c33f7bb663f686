// Every result of combining some terms in any order.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "interpreter/legal/transfer/inspected_computation.h"

namespace optruth::legal {

using Tuples = std::vector<Tuple>;

struct Orders {
  std::int64_t count = 0;
  std::function<Tuple(std::int64_t number)> term{};
  // If so, terms combine in any tree. If not, term 0 comes first, and takes the others in turn.
  bool regroups = false;
  // Appends what the two may give.
  std::function<void(const Tuple& current, const Tuple& update, Tuples& out)> combine{};
  // With `regroups`, a term that may join any number of times.
  std::optional<Tuple> repeated{};
};

// Empty if it takes more calls of `combine` than `budget`, from which they are taken.
std::optional<Tuples> reachable(const Orders& orders, std::int64_t& budget);

}  // namespace optruth::legal
