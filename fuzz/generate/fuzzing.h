// What an op's file in fuzz/generate defines. The shrinker goes by the roles of the op's inputs and
// the meanings of its attributes, so most ops need just a generator.
#pragma once

#include "fuzz/features/feature.h"
#include "fuzz/generate/draw.h"
#include "spec/registry/registry.h"

namespace optruth::fuzz {

struct StepShapes;

// A random application of an op, valid by construction.
struct Sample {
  AnyOp op;
  Tensors inputs;
  Semantics semantics = Semantics::xla;
};

// When a case shows one of the op's rules.
struct RuleCondition {
  std::string_view rule;
  std::optional<Feature> feature{};  // Without one, any case does.
  std::optional<Semantics> reading{};
};

struct OpFuzzing {
  // It is given the op with its attributes at their defaults.
  Sample (*draw)(const AnyOp& op, const Draw& draw) = nullptr;
  double weight = 1;     // How often it is drawn, beside the other ops.
  bool is_glue = false;  // It may join any chain, even if other ops were asked for.
  // Once the first input has shrunk, this shortens what has come to exceed it.
  void (*fit)(AnyOp& op, StepShapes& shapes) = nullptr;
  // For an op whose inputs do not share their axes: takes one of extent 1 out of that input, and
  // any that go with it out of the others.
  void (*erase_axis)(AnyOp& op, StepShapes& shapes, std::size_t input, std::int64_t axis) = nullptr;
  // For indices without dimension numbers: the axis that the element at `index` addresses.
  std::int64_t (*addressed_axis)(const Dims& index) = nullptr;
  std::vector<RuleCondition> rules{};  // A rule that is not listed is not counted.
  // The ops that optimisers merge into this one when they feed it.
  std::vector<std::string_view> merges_with{};
};

template <class T>
T struct_drawn_by(Sample (*generator)(T op, const Draw& draw));

// A generator of an op's struct, as the hook `draw`.
template <auto kGenerator>
Sample drawn_by(const AnyOp& op, const Draw& draw) {
  return kGenerator(op.as<decltype(struct_drawn_by(kGenerator))>(), draw);
}

// Without any hook, for an op that is part of a program's structure.
const OpFuzzing& fuzzing_of(const OpDefinition& definition);
inline const OpFuzzing& fuzzing_of(const AnyOp& op) { return fuzzing_of(op.definition()); }

inline bool has_generator(const OpDefinition& definition) {
  return fuzzing_of(definition).draw != nullptr;
}
inline Sample draw_sample(const OpDefinition& definition, const Draw& draw) {
  return fuzzing_of(definition).draw(AnyOp(definition), draw);
}

// Most often the combiner's neutral value, which gives one result however often it is folded in.
Tensor draw_init(const Draw& draw, Combiner combiner, DType dtype);

}  // namespace optruth::fuzz
