// optruth._core. Its functions come from the registry of ops, so a new op needs no edit here.
#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <deque>

#include "optruth/cpu.h"
#include "spec/types/names.h"
#include "spec/types/overloaded.h"
#include "tools/python/programs.h"
#include "tools/python/repeated_calls.h"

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
  PyMethodDef method{};
};

nb::object call_function(const OpFunction& function, const RawCall& call) {
  std::optional<CallPattern> pattern;
  if (function.engine == Engine::fast_path) {
    if (nb::object result = pattern.emplace(call).repeat()) return result;
  }
  nb::list inputs;
  for (const nb::handle input : call.inputs) inputs.append(input);
  const nb::dict keywords;
  for (std::size_t i = 0; i < call.names.size(); ++i)
    keywords[nb::handle(call.names[i])] = nb::handle(call.value(i));
  const CallResult outcome =
      call_op(function.definition, function.engine, nb::tuple(inputs), keywords);
  if (pattern) pattern->remember(outcome);
  return outcome.result;
}

// Python calls this directly, since nanobind would first build a tuple and a dict.
PyObject* enter_function(PyObject* self, PyObject* const* arguments, Py_ssize_t count,
                         PyObject* names) {
  const auto& function = *static_cast<const OpFunction*>(PyCapsule_GetPointer(self, nullptr));
  RawCall call{function.definition, std::span(arguments, count), {}};
  if (names != nullptr)
    call.names = std::span(PySequence_Fast_ITEMS(names), PyTuple_GET_SIZE(names));
  try {
    return call_function(function, call).release().ptr();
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
  const nb::object callable =
      nb::steal(PyCFunction_NewEx(&function.method, nb::capsule(&function).ptr(), module.ptr()));
  if (!callable) throw nb::python_error();
  scope.attr(function.name.c_str()) = callable;
}

std::string annotation_of(const Field& field) {
  return std::visit(
      Overloaded{[](bool*) -> std::string { return "bool"; },
                 [](std::int64_t*) -> std::string { return "int"; },
                 [](Dims*) -> std::string { return "Sequence[int]"; },
                 [](Padding*) -> std::string { return "str | Sequence[Sequence[int]]"; },
                 [](DType*) -> std::string { return "object"; },
                 [](std::optional<DType>*) -> std::string { return "object"; },
                 [](double*) -> std::string { return "float"; },
                 [](const Choice&) -> std::string { return "str"; },
                 [](const Choices&) -> std::string { return "Sequence[str]"; },
                 [](const Fields&) -> std::string { return "dict[str, Any]"; }},
      field.member);
}

std::string python_literal(const AttributeValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "True" : "False";
  if (const auto* word = std::get_if<std::string>(&value)) return fmt::format("'{}'", *word);
  if (std::holds_alternative<Words>(value) || std::holds_alternative<Record>(value)) return "...";
  return format_attribute(value);
}

std::string signature_of(const OpDefinition& definition, std::string_view function) {
  AnyOp op(definition);
  std::string text = fmt::format("{}(*inputs: Any", function);
  for (const Field& field : fields_of(op)) {
    text += fmt::format(", {}: {}", field.name, annotation_of(field));
    if (!field.required)
      text += " = " + (field.is_unset() ? "None" : python_literal(value_of(field)));
  }
  return text +
         ", out: Any = None, semantics: Literal['xla', 'stablehlo'] = 'xla', "
         "order: Literal['canonical', 'any'] = 'canonical') -> " +
         (definition.gives_list ? "builtins.tuple[Any, ...]" : "Any");
}

// Puts into `scope` a function for each op whose name is `prefix` and one word more.
void define_ops(nb::handle scope, std::string_view prefix, bool on_interpreter) {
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
    add_function(scope,
                 {definition, engine, function,
                  fmt::format("{}\n\nRuns on {}. `optruth ops {}` gives the inputs and the rules.",
                              signature_of(definition, function),
                              is_fast ? "the CPU fast path" : "the interpreter", definition.name)});
  }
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
  module.def("set_threads", set_threads, nb::arg("threads"),
             "Each fast path then runs on at most so many threads. 0, the default, means all.");
}
