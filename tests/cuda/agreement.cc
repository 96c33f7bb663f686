#include "tests/cuda/agreement.h"

#include "conformance/backends/cuda/device_run.h"
#include "conformance/runner/differences.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/judge.h"

namespace optruth::cuda {
namespace {

std::string first_fault(const fuzz::Sample& sample, Order order) {
  const Tensors expected = evaluate_op(sample.op, sample.inputs, sample.semantics);
  for (const Tensors& actual :
       device().run_each_way(*public_op(sample.op), sample.inputs, {sample.semantics, order}, {})) {
    if (actual == expected) continue;
    if (order == Order::any) {
      const Judgement judgement = judge_results(single_op_program(sample.op, sample.inputs),
                                                sample.inputs, {sample.semantics}, actual);
      if (judgement.ruling.legality != Legality::wrong) continue;
    }
    return samples::describe(sample) + "\n" + describe_differences(expected, actual);
  }
  return "";
}

}  // namespace

std::string disagreement(const fuzz::Sample& sample) {
  return first_fault(sample, Order::canonical);
}

std::string illegality(const fuzz::Sample& sample) { return first_fault(sample, Order::any); }

std::string kernel_name(const fuzz::Sample& sample, Order order) {
  return std::string(
      Plan(*public_op(sample.op), shapes_of(sample.inputs), {sample.semantics, order})
          .kernel_name());
}

}  // namespace optruth::cuda
