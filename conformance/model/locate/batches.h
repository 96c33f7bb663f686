// Runs a model on a back end a batch of steps at a time, with all their values as results.
#pragma once

#include <deque>

#include "conformance/model/locate/device.h"

namespace optruth::locate {

class BatchFollower : public Follower {
 public:
  // With `is_shifted`, the batches end half-way through those of a follower without.
  BatchFollower(Device& device, bool is_shifted) : device_(device), room_(is_shifted ? 0.5 : 1) {}

  void add(Step step) final;
  void settle(const SlotPointer& /*slot*/) final { flush(); }
  void flush();

 protected:
  // Every step has its values. `refusals` has those that the interpreter had to run.
  virtual void inspect(const Steps& batch, const std::map<const Step*, Reply>& refusals) = 0;

  Device& device_;

 private:
  void fill(const Steps& steps, std::map<const Step*, Reply>& refusals);

  std::deque<Step> waiting_;
  double room_;  // The share of a batch that is still free.
};

inline bool is_unknown(const Step& step) {
  return std::holds_alternative<Opaque>(step.instruction->action);
}

}  // namespace optruth::locate
