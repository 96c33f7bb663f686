// Each integer of the inputs gets a label, which follows it through the run.
#include "interpreter/eval/index_extents.h"

#include "interpreter/eval/moves.h"
#include "interpreter/eval/observer.h"
#include "interpreter/eval/placements.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/tensor/lines.h"
#include "spec/ops/index_map.h"

namespace optruth {
namespace {

// A label has the input's number in its high bits, and one more than the offset in these.
constexpr int kOffsetBits = 40;

Tensor no_labels(const Dims& extents) { return Tensor(Shape(DType::s64, extents)); }

class IndexFinder final : public Observer {
 public:
  Tensors run(const Program& program, const Tensors& inputs, const Evaluation& how) {
    TrackedValues labelled;
    for (const Tensor& input : inputs) {
      labelled.push_back({input});
      if (info(input.dtype()).is(kInteger)) {
        Tensor labels = no_labels(input.dims());
        for (std::int64_t k = 0; k < labels.elements(); ++k)
          labels.set(k, from_bits(DType::s64, (extents_.size() << kOffsetBits) + k + 1));
        labelled.back().fact = std::move(labels);
      }
      extents_.push_back(labelled.back().fact.has_value() ? no_labels(input.dims()) : Tensor());
    }
    observe_program(program, std::move(labelled), how, *this);
    return std::move(extents_);
  }

 private:
  TrackedValues apply(Application step) override {
    const bool has_labels = std::ranges::any_of(step.facts, &std::any::has_value);
    if (has_labels) note_indices(step);
    const Invocation call = has_labels ? step.call : Invocation();
    TrackedValues results;
    for (Tensor& result : invoke(step.op, std::move(step.call)))
      results.push_back({std::move(result)});
    if (!has_labels || results.empty() || !info(results[0].tensor.dtype()).is(kInteger))
      return results;
    if (step.op.definition().op_class == OpClass::pointwise) {
      results[0].fact = labels_of_unchanged(step.facts, call.inputs, results[0].tensor);
    } else if (step.op.definition().op_class == OpClass::move) {
      Tensors labels;
      for (std::size_t i = 0; i < call.inputs.size(); ++i) {
        const auto* own = std::any_cast<Tensor>(&step.facts[i]);
        labels.push_back(own != nullptr ? *own : no_labels(call.inputs[i].dims()));
      }
      labels = move_labels(step.op, call, std::move(labels));
      for (std::size_t i = 0; i < labels.size(); ++i) results[i].fact = std::move(labels[i]);
    }
    return results;
  }

  static Tensor labels_of_unchanged(const std::vector<std::any>& facts, const Tensors& operands,
                                    const Tensor& result) {
    Tensor kept = no_labels(result.dims());
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const auto* labels = std::any_cast<Tensor>(&facts[i]);
      if (labels == nullptr || labels->dims() != result.dims()) continue;
      for (std::int64_t k = 0; k < result.elements(); ++k) {
        if (labels->at(k).bits != 0 && convert(operands[i].at(k), result.dtype()) == result.at(k))
          kept.set(k, labels->at(k));
      }
    }
    return kept;
  }

  void note_indices(const Application& step) {
    const std::optional<Placements> placed = placements_of(step.op, step.call.inputs);
    if (!placed) return;
    const std::optional<IndexMap> map = find_index_map(step.op);
    const Operands operands = operands_of(step.op, step.facts.size());
    for (std::size_t i = 0; i < step.facts.size(); ++i) {
      const auto* labels = std::any_cast<Tensor>(&step.facts[i]);
      if (labels == nullptr || !operands[i].is_index()) continue;
      const bool has_vectors = map && map->index_vector_dim < labels->shape().rank();
      const std::int64_t stride =
          has_vectors ? stride_of(labels->dims(), map->index_vector_dim) : 1;
      for (std::int64_t k = 0; k < labels->elements(); ++k) {
        const std::size_t axis =
            map ? map->indexed.list[k / stride % map->indexed.list.size()] : operands[i].place;
        note(labels->at(k).bits, placed->operand[axis] - placed->sizes[axis] + 1);
      }
    }
  }

  void note(std::uint64_t label, std::int64_t places) {
    if (label == 0) return;
    Tensor& extents = extents_[label >> kOffsetBits];
    const auto offset = static_cast<std::int64_t>(label % (std::uint64_t{1} << kOffsetBits)) - 1;
    const std::int64_t known = signed_value(extents.at(offset));
    if (known == 0 || places < known) extents.set(offset, from_bits(DType::s64, places));
  }

  Tensors extents_;
};

}  // namespace

Tensors index_extents(const Program& program, const Tensors& inputs, const Evaluation& how) {
  return IndexFinder().run(program, inputs, how);
}

}  // namespace optruth
