#include "interpreter/formats/writing.h"

#include <map>

#include "interpreter/ir/builder.h"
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

// HLO has no way to write the padding of no axes.
bool is_scalar_pad(const Computation& computation, const Instruction& instruction) {
  const auto* apply = std::get_if<Apply>(&instruction.action);
  return apply != nullptr && std::holds_alternative<Pad>(apply->op) &&
         computation.values[instruction.results[0]].rank() == 0;
}

class Speller {
 public:
  explicit Speller(const Program& source) : source_(source) {}

  Program finish() {
    program_.entry = copy(source_.entry);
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
    for (Instruction& instruction : computation.instructions) {
      for (const Callee* callee : callees_of(instruction)) {
        const_cast<Callee*>(callee)->computation = copy(callee->computation);
      }
      if (is_scalar_pad(computation, instruction)) {
        instruction.action = Apply{Reshape{}};
        instruction.operands.pop_back();
      }
      if (auto* apply = std::get_if<Apply>(&instruction.action)) {
        spell_out(*apply, computation.shapes_of(instruction.operands),
                  computation.shapes_of(instruction.results));
      }
    }
    program_.computations.push_back(std::move(computation));
    return copied_[number] = program_.computations.size() - 1;
  }

  void spell_out(Apply& apply, InputShapes operands, InputShapes results) {
    if (!row_of(apply.op).is_core()) {
      fail(ErrorKind::unsupported,
           "{} has no program text, since its result's shape depends on values",
           row_of(apply.op).name);
    }
    const Takes takes = computations_of(apply.op);
    if (takes.predicate && !apply.predicate) {
      apply.predicate = add_comparison(program_, named_attribute<Direction>(apply.op),
                                       operands.first(results.size()));
    }
    if (takes.combiner && !apply.combiner)
      apply.combiner = add_combiner(program_, named_attribute<Combiner>(apply.op), results);
  }

  const Program& source_;
  Program program_;
  std::map<std::size_t, std::size_t> copied_;
};

}  // namespace

Program spelled_out(const Program& program) {
  require_supported(program);
  return Speller(program).finish();
}

std::string exact_decimal(const Scalar& x) {
  if (!x.is(kFloat)) return to_string(x);
  std::string text = fmt::format("{}", to_double(x));
  if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

}  // namespace optruth
