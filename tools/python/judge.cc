#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "conformance/runner/runner.h"
#include "interpreter/eval/evaluate.h"
#include "tools/python/arguments.h"
#include "tools/python/calls.h"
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

std::vector<DType> types_under(const nb::dict& freedoms, const char* key) {
  std::vector<DType> types;
  for (const nb::handle type : each_of(freedoms[key])) {
    types.push_back(parse_dtype(std::get<std::string>(type_value("dtype", type))));
  }
  return types;
}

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
                const nb::dict& keywords, const nb::dict& freedoms, bool strict) {
  const auto [op, options] = describe_op(op_named(op_name), keywords);
  const Tensors tensors = to_tensors(read_inputs(op.definition(), inputs));
  Case test;
  test.semantics = options.semantics;
  test.subject = op;
  for (const Tensor& tensor : tensors)
    test.inputs.push_back({tensor.shape(), [&] { return tensor; }});
  Answered backend(
      {test.semantics, types_under(freedoms, "flushes_subnormals"),
       types_under(freedoms, "rewrites_nan"), types_under(freedoms, "ignores_zero_sign")},
      read_outputs(outputs));
  Outcome outcome;
  {
    const Unlocked unlocked;
    outcome = run_case(test, backend, {strict});
    if (outcome.verdict == Verdict::error || outcome.verdict == Verdict::unsupported) {
      // The outcome has lost the error's kind and rule.
      evaluate_op(op, tensors, test.semantics);
      fail(ErrorKind::limit, "{}", outcome.detail);
    }
  }
  return nb::make_tuple(outcome.grade ? name_of(*outcome.grade) : name_of(outcome.verdict),
                        outcome.detail);
}

}  // namespace optruth::python
