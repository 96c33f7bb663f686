#include "interpreter/legal/transfer/steering.h"

#include "spec/ops/index_map.h"

namespace optruth::legal {
namespace {

constexpr std::int64_t kMostChoices = 64;

}  // namespace

SteeringChoices::SteeringChoices(const Enclosing& at) : inputs_(at.step.call.inputs) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (at.operands()[i].steers() && !at.inputs[i].is_certain()) add_input(at, i);
  }
  std::int64_t choices = 1;
  for (const std::int64_t radix : radices_) choices = std::min(choices * radix, kMostChoices + 1);
  is_too_wide_ |= choices > kMostChoices;
}

void SteeringChoices::add_input(const Enclosing& at, std::size_t input) {
  const Tensor& steering = inputs_[input];
  const std::optional<IndexMap> map = find_index_map(at.step.op);
  const bool has_vectors = map && map->index_vector_dim < steering.shape().rank();
  const std::size_t first_digit = radices_.size();
  radices_.resize(first_digit + (has_vectors ? map->indexed.list.size() : 1), 1);
  for (std::int64_t k = 0; k < steering.elements(); ++k) {
    Enclosure x = at.at(input, k);
    if (x.is_canonical) continue;
    x.include(Enclosure::of(steering.at(k)));
    Element element{
        input, k,
        first_digit + (has_vectors ? index_of(k, steering.dims())[map->index_vector_dim] : 0),
        x.integers(kMostChoices)};
    if (element.values.empty()) {
      is_too_wide_ = true;
      element.values = {scalar_of(x.dtype, x.low), scalar_of(x.dtype, x.high)};
    }
    radices_[element.digit] = std::max(radices_[element.digit], std::ssize(element.values));
    doubt_ = std::max(doubt_, x.doubt);
    uncertain_.push_back(std::move(element));
  }
}

void SteeringChoices::for_each(const std::function<void(const Tensors&)>& visit) const {
  Tensors inputs = inputs_;
  const auto choose = [&](const Dims& digits) {
    for (const Element& element : uncertain_)
      inputs[element.input].set(
          element.offset,
          element.values[std::min(digits[element.digit], std::ssize(element.values) - 1)]);
    visit(inputs);
  };
  if (!is_too_wide_) return for_each_index(radices_, choose);
  for (const std::int64_t digit : {std::int64_t{0}, kMostChoices})
    choose(Dims(radices_.size(), digit));
}

}  // namespace optruth::legal
