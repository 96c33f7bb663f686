// Runs pieces of a model on a back end, and judges them.
#pragma once

#include "conformance/model/locate/locate.h"
#include "conformance/model/locate/piece.h"

namespace optruth::locate {

// The judge's verdict on values that a back end has given already.
struct Measured {
  Outcome outcome;
  float error = 0;  // The greatest, over its allowance. It is above 1 for a fail alone.
};
Measured measure(const Piece& piece, const Tensors& actual, const Freedoms& freedoms,
                 const Judging& judging);

Finding finding_of(const Steps& group, Piece piece, Outcome outcome);

class Device {
 public:
  Device(const Program& model, Backend& backend, const Judging& judging);

  const Program& model() const { return model_; }
  const Judging& judging() const { return judging_; }
  const Freedoms& freedoms() const { return freedoms_; }
  bool takes_programs() const;

  // Outputs of other shapes than the piece's are an `error`. Steps from within a loop run in one,
  // if the back end takes that.
  Reply run(const Steps& steps, const Piece& piece);

  // A finding, if the back end fails the case of these steps. With `counts_errors`, an error, a
  // crash and a time-out are faults too. A value stays `hidden` only if one of the steps uses it.
  std::optional<Finding> try_case(const Steps& group, const SlotSet& hidden, bool counts_errors);
  // The same, with as few of the steps that lead to the group as it takes.
  std::optional<Finding> try_in_context(const Steps& steps, const Steps& group,
                                        const SlotSet& hidden);

 private:
  Reply ask(const Piece& piece, bool is_in_loop);
  bool wraps(const Steps& steps) const { return takes_loops_ && !steps.back()->iterations.empty(); }

  const Program& model_;
  Backend& backend_;
  const Judging& judging_;
  Freedoms freedoms_;
  bool takes_loops_;
};

}  // namespace optruth::locate
