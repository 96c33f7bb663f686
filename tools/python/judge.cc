#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "conformance/runner/runner.h"
#include "interpreter/eval/evaluate.h"
#include "tools/python/arguments.h"
#include "tools/python/calls.h"
#include "tools/python/profiles.h"
#include "tools/python/unlocked.h"

namespace optruth::python {
namespace {

// A back end that has answered already.
class Answered final : public Backend {
 public:
  Answered(Freedoms freedoms, Tensors outputs)
      : declared_{.name = "verify", .reads_op = true, .freedoms = std::move(freedoms)},
        outputs_(std::move(outputs)) {}

  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& /*request*/) override { return {.outputs = outputs_}; }

 private:
  Declarations declared_;
  Tensors outputs_;
};

Tensors read_outputs(nb::handle outputs) {
  Tensors tensors;
  try {
    for (const nb::handle output : each_of(outputs))
      tensors.push_back(Array::reading(output).to_tensor());
  } catch (const Error& error) {
    throw within(error, fmt::format("output {}", tensors.size()));
  }
  return tensors;
}

}  // namespace

nb::tuple judge(const std::string& op_name, const nb::tuple& inputs, nb::handle outputs,
                const nb::dict& keywords, const std::string& profile, const nb::dict& profile_keys,
                bool strict, bool proof_only) {
  const OpDefinition& definition = op_named(op_name);
  const Arrays arrays = read_inputs(definition, inputs);
  const auto [op, options] = describe_op(definition, keywords, shapes_of_arrays(arrays));
  const Tensors tensors = to_tensors(arrays);
  Case test;
  test.semantics = options.semantics;
  test.subject = op;
  for (const Tensor& tensor : tensors)
    test.inputs.push_back({tensor.shape(), [&] { return tensor; }});
  Answered backend(read_freedoms(profile, profile_keys, test.semantics), read_outputs(outputs));
  Outcome outcome;
  {
    const Unlocked unlocked;
    outcome = run_case(test, backend, {.strict = strict, .proof_only = proof_only});
    if (outcome.verdict == Verdict::error || outcome.verdict == Verdict::unsupported) {
      // The outcome has lost the error's kind and rule.
      evaluate_op(op, tensors, test.semantics);
      fail(ErrorKind::limit, "{}", outcome.detail);
    }
  }
  return nb::make_tuple(
      outcome.verdict == Verdict::pass ? name_of(*outcome.grade) : name_of(outcome.verdict),
      outcome.detail);
}

}  // namespace optruth::python
