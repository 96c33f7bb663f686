#include "interpreter/formats/writing.h"

#include <map>

#include "interpreter/eval/implementation.h"
#include "interpreter/ir/builder.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth {
namespace {

Callee add_combiner(Program& program, Combiner combiner, InputShapes results) {
  Builder builder(program);
  ValueIds current;
  ValueIds combined;
  for (const Shape& result : results) current.push_back(builder.parameter({result.dtype(), {}}));
  for (const Shape& result : results) combined.push_back(builder.parameter({result.dtype(), {}}));
  if (const std::optional<CombinerFunction> function = function_of(combiner)) {
    for (std::size_t i = 0; i < results.size(); ++i) {
      combined[i] = builder.op(Elementwise{function->kind},
                               function->reversed ? ValueIds{combined[i], current[i]}
                                                  : ValueIds{current[i], combined[i]});
    }
  }
  return {builder.finish(combined)};
}

Callee add_comparison(Program& program, Direction direction, InputShapes operands) {
  Builder builder(program);
  ValueIds parameters;
  for (const Shape& operand : operands) {
    for (int side = 0; side < 2; ++side)
      parameters.push_back(builder.parameter({operand.dtype(), {}}));
  }
  return {builder.finish({builder.op(Compare{direction}, {parameters[0], parameters[1]})})};
}

class Speller {
 public:
  Speller(const Program& source, Dialect dialect) : source_(source), dialect_(dialect) {}

  Program finish() {
    program_.entry = copy(source_.entry);
    if (has_opaque_) {
      program_.aliases = source_.aliases;
      program_.declarations = source_.declarations;
    }
    return std::move(program_);
  }

 private:
  std::size_t copy(std::size_t number) {
    if (const auto found = copied_.find(number); found != copied_.end()) return found->second;
    Computation computation = source_.computations[number];
    // The interpreter has run these, and they change no value.
    std::erase_if(computation.instructions, [](const Instruction& instruction) {
      return std::holds_alternative<Assertion>(instruction.action) ||
             std::holds_alternative<CheckIndices>(instruction.action);
    });
    require_known_types(computation, computation.parameters);
    for (Instruction& instruction : computation.instructions) {
      require_known_types(computation, instruction.results);
      for (Callee* callee : callees_of(instruction))
        callee->computation = copy(callee->computation);
      if (const auto* opaque = std::get_if<Opaque>(&instruction.action)) {
        if (!opaque->text) require_supported(source_);
        if (opaque->text->dialect != dialect_) {
          fail(ErrorKind::unsupported,
               "unsupported: {}; what optruth does not know it cannot translate from {} into {}",
               to_string(unsupported_in(source_)), name_of(opaque->text->dialect),
               name_of(dialect_));
        }
        has_opaque_ = true;
      }
      auto* apply = std::get_if<Apply>(&instruction.action);
      if (apply == nullptr) continue;
      const Shapes results = computation.shapes_of(instruction.results);
      if (holds_for(apply->op, implementation_of(apply->op).is_written_as_reshape)) {
        *apply = {Reshape{results[0].dims()}};
        instruction.operands.resize(1);
      }
      spell_out(*apply, computation.shapes_of(instruction.operands), results);
    }
    program_.computations.push_back(std::move(computation));
    return copied_[number] = program_.computations.size() - 1;
  }

  void require_known_types(const Computation& computation, const ValueIds& values) const {
    for (const ValueId value : values) {
      if (computation.foreign_types.contains(value)) require_supported(source_);
    }
  }

  void spell_out(Apply& apply, InputShapes operands, InputShapes results) {
    const OpDefinition& definition = apply.op.definition();
    if (!definition.is_in_text()) {
      fail(ErrorKind::unsupported,
           "{} has no program text, since its result's shape depends on values", definition.name);
    }
    if (has_attribute(definition, Meaning::comparison) && !apply.predicate) {
      apply.predicate =
          add_comparison(program_, named_comparison_of(apply.op), operands.first(results.size()));
    }
    if (has_attribute(definition, Meaning::combiner) && !apply.combiner)
      apply.combiner = add_combiner(program_, named_combiner_of(apply.op), results);
  }

  const Program& source_;
  Dialect dialect_;
  bool has_opaque_ = false;
  Program program_;
  std::map<std::size_t, std::size_t> copied_;
};

}  // namespace

Program spelled_out(const Program& program, Dialect dialect) {
  return Speller(program, dialect).finish();
}

std::string filled_in(const OpaqueText& text, std::span<const std::string> operands,
                      std::span<const std::string> callees) {
  std::string whole;
  for (const OpaqueText::Piece& piece : text.pieces) {
    whole += piece.text;
    if (piece.then == OpaqueText::Piece::Then::operand) whole += operands[piece.number];
    if (piece.then == OpaqueText::Piece::Then::callee) whole += callees[piece.number];
  }
  return whole;
}

std::string exact_decimal(const Scalar& x) {
  return x.is(kFloat) ? float_text(to_double(x)) : to_string(x);
}

}  // namespace optruth
