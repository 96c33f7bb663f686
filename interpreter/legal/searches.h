// Settles what an enclosure cannot say: the gaps between the legal values of a short fold, one
// order for several results, and permutations.
#pragma once

#include "interpreter/legal/values/tags.h"

namespace optruth::legal {

class Searches : private Observer {
 public:
  // Runs the program, and follows each element of `actual` back to the op that had a freedom.
  Searches(const Program& program, const Tensors& inputs, const Evaluation& how,
           const Freedoms& freedoms, const Tensors& actual);

  // Whether the shapes of the results could be other than the canonical ones.
  bool shape_is_open() const { return shape_is_open_; }
  // Of an element that differs from the canonical one.
  Ruling rule(std::size_t result, std::int64_t offset, const Scalar& canonical,
              const Scalar& actual);

 private:
  TrackedValues apply(Application step) override;
  void depend_on(const Tracked& value) override;

  const Program& program_;
  const Freedoms& freedoms_;
  FreedomSites sites_;
  std::vector<Tags> tags_;  // Of the program's results.
  bool is_lost_ = false;
  bool shape_is_open_ = false;
};

}  // namespace optruth::legal
