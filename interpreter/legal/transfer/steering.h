#pragma once

#include "interpreter/legal/transfer/enclosing.h"
#include "spec/types/dims.h"

namespace optruth::legal {

// The values that an op's indices and masks may take. Each element of a result depends on one index
// vector, so all vectors can go through their choices side by side.
class SteeringChoices {
 public:
  explicit SteeringChoices(const Enclosing& at);

  bool is_certain() const { return uncertain_.empty(); }
  // Whether there are too many to go through.
  bool is_too_wide() const { return is_too_wide_; }
  Doubt doubt() const { return doubt_; }
  // Visits the op's inputs under each choice; or, if those are too many, with all the least indices
  // and with all the greatest.
  void for_each(const std::function<void(const Tensors& inputs)>& visit) const;
  std::int64_t count() const { return is_too_wide_ ? 2 : count_elements(radices_); }

 private:
  struct Element {
    std::size_t input;
    std::int64_t offset;
    std::size_t digit;  // There is one for each component of an index vector.
    std::vector<Scalar> values;
  };

  void add_input(const Enclosing& at, std::size_t input);

  const Tensors& inputs_;
  std::vector<Element> uncertain_;
  Dims radices_;
  bool is_too_wide_ = false;
  Doubt doubt_ = Doubt::none;
};

}  // namespace optruth::legal
