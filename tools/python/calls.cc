#include "tools/python/calls.h"

#include <algorithm>
#include <set>

#include "fastpath/common/views.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/ir/single_op.h"
#include "optruth/cpu.h"
#include "spec/types/errors.h"
#include "tools/python/arguments.h"
#include "tools/python/plan_cache.h"
#include "tools/python/unlocked.h"

namespace optruth::python {
namespace {

Arrays outputs_for(const Shapes& shapes, nb::handle out) {
  Arrays outputs;
  outputs.reserve(shapes.size());
  if (!out) {
    for (const Shape& shape : shapes) outputs.push_back(Array::allocate(shape));
    return outputs;
  }
  const nb::tuple given = each_of(out);
  require(given.size() == shapes.size(), {}, "out has {} arrays, but there are {} results",
          given.size(), shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    try {
      outputs.push_back(Array::writing(given[i]));
      require(outputs[i].shape() == shapes[i], {}, "it is {}, but the result is {}",
              outputs[i].shape(), shapes[i]);
    } catch (const Error& error) {
      throw within(error, shapes.size() == 1 ? "out" : fmt::format("out[{}]", i));
    }
  }
  return outputs;
}

template <class View>
std::vector<View> views_of(const Arrays& arrays) {
  std::vector<View> views;
  views.reserve(arrays.size());
  for (const Array& array : arrays)
    views.emplace_back(array.shape(), array.data(), array.strides());
  return views;
}

// As bind_values() does, but without a copy of any large input. Returns whether the op took any.
bool bind_shapes(AnyOp& op, Arrays& inputs, const Threads& threads) {
  auto* count = find_attribute<std::int64_t>(op, Meaning::nonzero_count);
  if (count != nullptr && inputs.size() == 1) {
    const Unlocked unlocked;
    *count = threads.count_nonzero({inputs[0].shape(), inputs[0].data(), inputs[0].strides()});
    return true;
  }
  if (!has_attribute(op.definition(), Meaning::extents_from_input)) return false;
  Tensors values(inputs.size());
  if (!inputs.empty()) values.back() = inputs.back().to_tensor();
  op = bind_values(op, values).op;
  inputs.pop_back();
  return true;
}

// A strided input is read in place, unless the results would be written over it.
void pack_overwritten(Arrays& inputs, nb::handle out) {
  const auto is_strided = [](const Array& array) { return !array.strides().empty(); };
  if (!out || std::ranges::none_of(inputs, is_strided)) return;
  for (const nb::handle given : each_of(out)) {
    try {
      const Array output = Array::writing(given);
      for (Array& input : inputs) {
        if (is_strided(input) && input.overlaps(output)) input = input.packed_without_gil();
      }
    } catch (const Error&) {
      return;  // outputs_for() will say which is at fault.
    }
  }
}

struct Planned {
  cpu::Plan plan;
  bool depends_on_values = false;
};

Planned plan_for(const OpDefinition& definition, const nb::dict& keywords, Arrays& inputs,
                 const Threads& threads) {
  std::string key = plan_key(definition, keywords, inputs);
  if (std::optional<cpu::Plan> plan = recall_plan(key)) return {*std::move(plan)};
  Described described = describe_op(definition, keywords, shapes_of_arrays(inputs));
  const bool depends_on_values = bind_shapes(described.op, inputs, threads);
  cpu::Plan plan(*public_op(std::move(described.op)), shapes_of_arrays(inputs), described.options,
                 strides_of_views(views_of<InputView>(inputs)));
  if (!depends_on_values) remember_plan(std::move(key), plan);
  return {plan, depends_on_values};
}

// Before anything is written, since a filter may turn the warning into an error.
void warn_once_if_large(const OpDefinition& op, const Shapes& inputs, const Shapes& results) {
  constexpr std::int64_t kLarge = 100'000;
  static std::set<const OpDefinition*> warned;  // The GIL guards it.
  const auto is_large = [](const Shape& shape) { return shape.elements() >= kLarge; };
  if (std::ranges::none_of(inputs, is_large) && std::ranges::none_of(results, is_large)) return;
  if (!warned.insert(&op).second) return;
  const nb::object kind = nb::module_::import_("optruth._error").attr("InterpreterWarning");
  const std::string text = fmt::format(
      "{0} has no fast path, so it runs on the far slower interpreter; call optruth.reference.{0} "
      "if that is meant",
      op.name);
  if (PyErr_WarnEx(kind.ptr(), text.c_str(), 1) != 0) throw nb::python_error();
}

Arrays run_interpreter(const Described& described, Engine engine, const Arrays& inputs,
                       nb::handle out) {
  Tensors results;
  {
    const Unlocked unlocked;
    results = evaluate_op(described.op, to_tensors(inputs), described.options.semantics);
  }
  if (engine == Engine::stand_in)
    warn_once_if_large(described.op.definition(), shapes_of_arrays(inputs), shapes_of(results));
  Arrays outputs = outputs_for(shapes_of(results), out);
  // As a fast path would, so that giving the op one breaks no caller.
  const Signature signature{shapes_of_arrays(inputs), shapes_of(results),
                            described.op.definition().has_operand(Role::target),
                            strides_of_views(views_of<InputView>(inputs))};
  std::vector<std::byte> scratch(view_scratch_bytes(signature));
  check_views(signature, views_of<InputView>(inputs), views_of<OutputView>(outputs), {},
              scratch.data());
  for (std::size_t i = 0; i < results.size(); ++i)
    std::ranges::copy(results[i].bytes(), outputs[i].data());
  return outputs;
}

// The input whose library the results belong to.
nb::handle first_array(const nb::tuple& inputs) {
  for (const nb::handle input : inputs) {
    if (!is_literal(input)) return input;
  }
  return nb::none();
}

nb::object result_of(const OpDefinition& definition, Arrays& outputs, nb::handle out,
                     nb::handle like) {
  const bool is_single = outputs.size() == 1 && !definition.gives_list;
  if (out) {
    const nb::tuple given = each_of(out);
    for (const nb::handle array : given) note_write(array);
    return is_single ? nb::object(given[0]) : nb::object(given);
  }
  if (is_single) return outputs[0].release(like);
  nb::list results;
  for (Array& output : outputs) results.append(output.release(like));
  return nb::tuple(results);
}

}  // namespace

CallResult call_op(const OpDefinition& definition, Engine engine, const nb::tuple& inputs,
                   const nb::dict& keywords) {
  Arrays arrays = read_inputs(definition, inputs);
  const nb::handle out = out_of(keywords);
  pack_overwritten(arrays, out);
  if (engine != Engine::fast_path) {
    Arrays outputs = run_interpreter(describe_op(definition, keywords, shapes_of_arrays(arrays)),
                                     engine, arrays, out);
    return {result_of(definition, outputs, out, first_array(inputs))};
  }
  const nb::handle like = first_array(inputs);
  const Threads threads = is_torch_tensor(like) ? Threads::of_torch() : Threads();
  const auto [plan, depends_on_values] = plan_for(definition, keywords, arrays, threads);
  Arrays outputs = outputs_for(plan.output_shapes(), out);
  run_plan(plan, views_of<InputView>(arrays), views_of<OutputView>(outputs), threads);
  nb::object result = result_of(definition, outputs, out, like);
  if (depends_on_values) return {std::move(result)};
  return {std::move(result), plan, std::move(arrays)};
}

void run_plan(const cpu::Plan& plan, std::span<const InputView> inputs,
              std::span<const OutputView> outputs, const Threads& threads, bool is_brief) {
  const std::size_t bytes = plan.workspace_bytes();
  const auto run_in = [&](std::byte* workspace) {
    if (is_brief) return threads.run(plan, inputs, outputs, {workspace, bytes});
    const Unlocked unlocked;
    threads.run(plan, inputs, outputs, {workspace, bytes});
  };
  std::array<std::byte, 8 << 10> small;
  if (bytes <= small.size()) return run_in(small.data());
  run_in(Array::allocate({DType::u8, {static_cast<std::int64_t>(bytes)}}).data());
}

}  // namespace optruth::python
