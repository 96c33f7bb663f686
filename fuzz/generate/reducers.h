// Computations that take the place of an op's named combiner or comparison.
#pragma once

#include "fuzz/generate/draw.h"
#include "interpreter/ir/program.h"

namespace optruth::fuzz {

struct Step;

// Compilers replace those that they recognize, so each has a relative that only looks like it.
enum class Reducer : std::uint8_t {
  named,
  argmax,  // As JAX writes it: a NaN wins, and then the lowest index.
  argmin,
  last_argmax,  // The highest index wins a tie.
  maximum_by_select,
  largest_magnitude,
  sum_and_maximum,
  sum_plus_product,  // a + b + a * b
  two_keys,          // Of a sort: the second operand, falling, breaks ties.
};

std::string_view reducer_name(Reducer reducer);
// The ops that it is made of.
bool has_op(Reducer reducer, const OpDefinition& op);
std::vector<Reducer> reducers_for(const OpDefinition& op);

// Gives the step this reducer, with the operands and inits that go with it. Throws if it cannot.
void give_reducer(Step& step, Reducer reducer, const Draw& draw);
// The step's op, with any computation, which it adds to the program.
Apply with_computation(const Step& step, Program& program);

}  // namespace optruth::fuzz
