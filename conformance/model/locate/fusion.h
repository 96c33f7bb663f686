// Faults that show only while values stay inside the compiled program.
#pragma once

#include "conformance/model/locate/device.h"

namespace optruth::locate {

// Whether answers are much further from a program's exact results than those of the opened program,
// and than plain evaluations are. That is a suspicion, and no verdict.
class Suspicion {
 public:
  Suspicion(const Program& program, const Tensors& inputs, Tensors opened, const Device& device)
      : program_(program), inputs_(inputs), opened_(std::move(opened)), device_(device) {}

  // The answers may go on past the results of the program.
  bool falls_on(const Tensors& answers);

 private:
  const Program& program_;
  const Tensors& inputs_;
  Tensors opened_;
  const Device& device_;
  Tensors exact_;  // These two are worked out when they are first needed.
  std::vector<double> explained_;
};

// The smallest group of instructions that is wrong only together; or else a loop or a branch that
// is wrong only as a whole.
std::optional<Finding> find_fused_fault(const Model& model, Device& device,
                                        const Progress& progress);

}  // namespace optruth::locate
