#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "conformance/backends/profile.h"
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

// A type may be given as one of an array library, in a list, and on either side of a map.
AttributeValue profile_value(std::string_view key, nb::handle value) {
  const auto type_name = [&](nb::handle type) { return format_attribute(type_value(key, type)); };
  if (PyBool_Check(value.ptr()) || PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()))
    return attribute_value(key, value);
  if (PyList_Check(value.ptr()) || PyTuple_Check(value.ptr())) {
    Words types;
    for (const nb::handle type : value) types.push_back(type_name(type));
    return types;
  }
  if (!PyDict_Check(value.ptr())) return type_name(value);
  if (Py_EnterRecursiveCall(" in a profile") != 0) throw nb::python_error();
  const std::shared_ptr<void> leave(nullptr, [](void*) { Py_LeaveRecursiveCall(); });
  Record record;
  for (const auto& [name, member] : nb::borrow<nb::dict>(value))
    record.members.push_back({type_name(name), profile_value(key, member)});
  return record;
}

Freedoms read_freedoms(const std::string& profile, const nb::dict& keys, Semantics semantics) {
  Freedoms freedoms = profile.empty() ? Freedoms() : load_profile(profile);
  freedoms.semantics = semantics;
  for (const auto& [key, value] : keys) {
    const auto name = nb::cast<std::string_view>(key);
    const AttributeValue given = profile_value(name, value);
    const auto* lone_type = std::get_if<std::string>(&given);
    set_profile_key(freedoms, name, lone_type != nullptr ? Words{*lone_type} : given);
  }
  return freedoms;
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
                const nb::dict& keywords, const std::string& profile, const nb::dict& profile_keys,
                bool strict, bool proof_only) {
  const auto [op, options] = describe_op(op_named(op_name), keywords);
  const Tensors tensors = to_tensors(read_inputs(op.definition(), inputs));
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
