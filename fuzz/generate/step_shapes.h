// A valid step's attributes and extents without its data, so that many smaller forms can be tried.
#pragma once

#include <functional>
#include <vector>

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

struct StepShapes {
  explicit StepShapes(const Step& step);

  // Shortens what has come to exceed the first input, and says whether the op is then valid.
  bool fit();
  // Gives the step these shapes. An axis that has shrunk loses the elements from `start` on, and
  // indices past those move down. A tensor of another rank must have kept its size.
  void impose(Step& step, std::int64_t start = INT64_MAX) const;

  AnyOp op;  // With any extents that it takes as an input.
  std::vector<DType> dtypes;
  std::vector<Dims> inputs;
};

// The extents that the op takes as its last input, or null.
Dims* bound_extents(AnyOp& op);

// For the ops' `fit` hooks.
void clamp_to(Dims& values, const Dims& limits);
void fit_extents(Dims& shape, const Dims& operand);

// For a list of axes, once `removed` is gone.
inline void renumber(Dims& axes, std::int64_t removed) {
  std::erase(axes, removed);
  for (std::int64_t& axis : axes) axis -= axis > removed ? 1 : 0;
}

template <class List>
void erase_at(List& list, std::int64_t position) {
  if (position < std::ssize(list)) list.erase(list.begin() + position);
}

// `change` gets each index with the axis of the operand that it addresses.
void change_indices(
    Step& step, const std::function<std::int64_t(std::size_t axis, std::int64_t index)>& change);

// Throws `invalid` if the step cannot be fitted to its first input.
void refit(Step& step);
// As refit(), once its wired inputs are no longer `before`. Its own inputs follow them: an axis or
// a type that was the same stays so, where the op needs that.
void follow_wired_inputs(Step& step, const Shapes& before);

}  // namespace optruth::fuzz
