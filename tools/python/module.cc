// optruth._core. Its functions come from the registry of ops, so a new op needs no edit here.
#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <deque>

#include "optruth/cpu.h"
#include "spec/types/names.h"
#include "tools/python/programs.h"
#include "tools/python/repeated_calls.h"
#include "tools/python/signatures.h"
#include "tools/python/torch_plans.h"

namespace optruth::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object type = nb::module_::import_("optruth._error").attr("Error");
    const nb::object text = nb::bytes(error.what()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(type.ptr(), type(text, name(error.kind()), error.rule()).ptr());
  }
}

// One op's function. Python keeps pointers into it, so it is never destroyed.
struct OpFunction {
  const OpDefinition& definition;
  Engine engine;
  std::string name;
  std::string about;
  InputParameters inputs{definition};
  PyMethodDef method{};
};

// A built-in function pickles by its name only if its `self` is a module, so each has a module of
// its own, whose state says which it is.
PyModuleDef holder_of_function = {.m_base = PyModuleDef_HEAD_INIT,
                                  .m_name = "optruth._op",
                                  .m_doc = nullptr,
                                  .m_size = sizeof(void*),
                                  .m_methods = nullptr,
                                  .m_slots = nullptr,
                                  .m_traverse = nullptr,
                                  .m_clear = nullptr,
                                  .m_free = nullptr};

const OpFunction*& function_in(PyObject* holder) {
  return *static_cast<const OpFunction**>(PyModule_GetState(holder));
}

nb::object call_in_full(const OpFunction& function, const RawCall& call) {
  nb::list inputs;
  for (const nb::handle input : call.inputs) inputs.append(input);
  nb::dict keywords;
  for (std::size_t i = 0; i < call.names.size(); ++i)
    keywords[nb::handle(call.names[i])] = nb::handle(call.value(i));
  const bool names_inputs = function.inputs.bind(inputs, keywords);
  const auto run = [&] {
    return call_op(function.definition, function.engine, nb::tuple(inputs), keywords);
  };
  if (names_inputs || function.engine != Engine::fast_path) return run().result;
  return remember_call(call, run);
}

// Python calls this directly, since nanobind would first build a tuple and a dict.
PyObject* enter_function(PyObject* self, PyObject* const* arguments, Py_ssize_t count,
                         PyObject* names) {
  const OpFunction& function = *function_in(self);
  RawCall call{function.definition, std::span(arguments, count), {}};
  if (names != nullptr)
    call.names = std::span(PySequence_Fast_ITEMS(names), PyTuple_GET_SIZE(names));
  try {
    nb::object result = function.engine == Engine::fast_path ? repeat_call(call) : nb::object();
    return (result ? std::move(result) : call_in_full(function, call)).release().ptr();
  } catch (...) {
    // nanobind turns whatever one of its own functions throws into Python's exception.
    const nb::object rethrow =
        nb::cpp_function([thrown = std::current_exception()] { std::rethrow_exception(thrown); });
    return PyObject_CallNoArgs(rethrow.ptr());
  }
}

void add_function(nb::handle scope, OpFunction described) {
  static auto* const functions = new std::deque<OpFunction>();
  OpFunction& function = functions->emplace_back(std::move(described));
  function.method = {function.name.c_str(),
                     reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(enter_function)),
                     METH_FASTCALL | METH_KEYWORDS, function.about.c_str()};
  const nb::object module = scope.attr("__name__");
  const nb::object holder = nb::steal(PyModule_Create(&holder_of_function));
  if (!holder) throw nb::python_error();
  function_in(holder.ptr()) = &function;
  const nb::object callable =
      nb::steal(PyCFunction_NewEx(&function.method, holder.ptr(), module.ptr()));
  if (!callable) throw nb::python_error();
  scope.attr(function.name.c_str()) = callable;
}

// Puts into `scope` a function for each op whose name is `prefix` and one word more. Returns
// their typed signatures, by their names.
nb::dict define_ops(nb::handle scope, std::string_view prefix, bool on_interpreter) {
  nb::dict signatures;
  for (const OpDefinition& definition : registered_ops()) {
    if (definition.availability == Availability::in_text) continue;
    if (!definition.name.starts_with(prefix) ||
        definition.name.find('.', prefix.size()) != std::string::npos)
      continue;
    std::string function(definition.name.substr(prefix.size()));
    if (function == "and" || function == "or" || function == "not") function += '_';
    const std::optional<Op> known = public_op(AnyOp(definition));
    const bool is_fast = !on_interpreter && known && cpu::has_fast_path(*known);
    const Engine engine = is_fast          ? Engine::fast_path
                          : on_interpreter ? Engine::interpreter
                                           : Engine::stand_in;
    const std::string about =
        fmt::format("{}{}\n--\n\nRuns on {}. `optruth ops {}` gives the rules.{}", function,
                    signature_of(definition, SignatureForm::plain),
                    is_fast ? "the CPU fast path" : "the interpreter", definition.name,
                    remark_on_inputs(definition));
    add_function(scope, {definition, engine, function, about});
    signatures[function.c_str()] = signature_of(definition, SignatureForm::typed);
  }
  return signatures;
}

}  // namespace
}  // namespace optruth::python

NB_MODULE(_core, module) {
  using namespace optruth::python;
  // The functions that live in other modules outlast this one.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.attr("__version__") = OPTRUTH_VERSION;
  module.def("define_ops", define_ops);
  module.def("judge", judge);
  define_programs(module);
  define_torch_plans(module);
  module.def("set_threads", set_threads);
}
