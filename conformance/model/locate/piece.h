// Some steps of a model, as a program of their own.
#pragma once

#include <set>

#include "conformance/model/locate/trace.h"

namespace optruth::locate {

using SlotSet = std::set<const Slot*>;

struct Piece {
  Program program;
  Tensors inputs;
  Slots outputs;
};

// Every result that is not `hidden` is an output. Each operand from outside must have its value. A
// small constant stays one, if `keeps_constants`, since a compiler may treat it otherwise.
Piece piece_of(const Program& model, const Steps& steps, const SlotSet& hidden = {},
               bool keeps_constants = true);

// The results that the steps use among themselves.
SlotSet inner_values(const Steps& steps);

// The program as the body of a loop that runs once. It takes one more input, which says to run it.
Program in_loop(Program program, Tensors& inputs);

}  // namespace optruth::locate
