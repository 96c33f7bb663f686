#include "spec/registry/operands.h"

#include "spec/types/overloaded.h"

namespace optruth {

bool is_index_input(const Op& op, std::size_t i, std::size_t count) {
  return std::visit(
      Overloaded{[&](const Scatter&) { return i == count / 2; },
                 [&](const Gather&) { return i == 1; }, [&](const DynamicSlice&) { return i >= 1; },
                 [&](const DynamicUpdateSlice&) { return i >= 2; },
                 [&](const nd4j::Reshape&) { return i == 1; },
                 [&](const nd4j::Scatter&) { return i == 1; },
                 [&](const nd4j::ScatterNdInto&) { return i == 1; },
                 [&](const nd4j::ScatterNd&) { return i != 1; }, [](const auto&) { return false; }},
      op);
}

bool is_mask_input(const Op& op, std::size_t i, std::size_t count) {
  return i == 0 && count == 3 &&
         (std::holds_alternative<Select>(op) || std::holds_alternative<nd4j::Select>(op) ||
          std::holds_alternative<nd4j::Where>(op));
}

}  // namespace optruth
