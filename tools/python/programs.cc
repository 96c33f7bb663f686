#include "tools/python/programs.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "conformance/format/case.h"
#include "interpreter/eval/index_extents.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/ir/cut.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/legal/judge.h"
#include "interpreter/legal/wide/wide_run.h"
#include "tools/python/arrays.h"
#include "tools/python/profiles.h"
#include "tools/python/unlocked.h"

namespace optruth::python {
namespace {

// A cumulative sum counts as all of its windows, which the default would refuse on a long axis.
constexpr Limits kLimits{.tensor_bytes = std::int64_t{16} << 30, .steps = std::int64_t{1} << 40};

Tensors tensors_in(const nb::list& arrays) {
  Tensors tensors;
  for (const nb::handle array : arrays) tensors.push_back(Array::reading(array).to_tensor());
  return tensors;
}

nb::list numpy_arrays(const Tensors& tensors) {
  nb::list arrays;
  for (const Tensor& tensor : tensors) {
    Array array = Array::allocate(tensor.shape());
    std::ranges::copy(tensor.bytes(), array.data());
    arrays.append(array.release(nb::none()));
  }
  return arrays;
}

template <class Work>
auto without_gil(const Work& work) {
  const Unlocked unlocked;
  return work();
}

class ReadProgram {
 public:
  ReadProgram(const std::string& text, const std::string& file, const nb::list& inputs,
              const std::string& profile, const nb::dict& profile_keys, bool is_from_framework) {
    const Dialect dialect = is_mlir(Source(text)) ? Dialect::stablehlo : Dialect::hlo;
    freedoms_ = read_freedoms(
        profile, profile_keys,
        is_from_framework || dialect == Dialect::hlo ? Semantics::xla : Semantics::stablehlo);
    const Tensors given = tensors_in(inputs);
    program_ = without_needless_unknowns(read_program({text, {file, 1, 1}, dialect}, &given));
    require_supported(program_);
    require_inputs(program_, given);
  }

  nb::list results() const {
    nb::list shapes;
    for (const Shape& shape : program_.main().shapes_of(program_.main().results))
      shapes.append(nb::make_tuple(name(shape.dtype()), shape.dims()));
    return shapes;
  }

  nb::list evaluate(const nb::list& arrays) const {
    const Tensors inputs = tensors_in(arrays);
    return numpy_arrays(without_gil([&] { return evaluate_program(program_, inputs, how()); }));
  }

  nb::list find_index_extents(const nb::list& arrays) const {
    const Tensors inputs = tensors_in(arrays);
    return numpy_arrays(without_gil([&] { return index_extents(program_, inputs, how()); }));
  }

  nb::dict run_widely(const nb::list& arrays, std::optional<std::uint64_t> seed,
                      double magnification, bool disturbs_inputs, std::int64_t most_steps,
                      const std::string& accumulator) const {
    const Tensors inputs = tensors_in(arrays);
    std::optional<legal::PlainRun> plain;
    if (seed) plain = {*seed, magnification, disturbs_inputs, most_steps};
    Freedoms freedoms = freedoms_;
    if (!accumulator.empty())
      freedoms.product_accumulates_in[DType::f32] = freedoms.accumulates_in[DType::f32] =
          parse_dtype(accumulator);
    const legal::WideResults run =
        without_gil([&] { return legal::run_widely(program_, inputs, freedoms, plain, kLimits); });
    nb::dict found;
    found["values"] = numpy_arrays(run.values);
    found["is_rounded"] = run.is_rounded;
    found["steps"] = run.steps;
    found["least_precision"] = run.least_precision;
    found["breaks_promise"] = run.breaks_promise;
    found["overwrites"] = run.overwrites;
    found["is_sum_of_products"] = run.has_sums && run.is_polynomial;
    return found;
  }

  // Of the results with those numbers: the legality, the reason, and the offsets that are blamed.
  nb::tuple judge(const nb::list& arrays, const std::vector<std::size_t>& numbers,
                  const nb::list& answers) const {
    const Tensors inputs = tensors_in(arrays);
    const Tensors actual = tensors_in(answers);
    ValueIds wanted;
    for (const std::size_t number : numbers) wanted.push_back(program_.main().results.at(number));
    const Judgement judgement = without_gil(
        [&] { return judge_results(cut(program_, wanted), inputs, freedoms_, actual, kLimits); });
    const Ruling& ruling = judgement.ruling;
    const char* const verdict = ruling.passes()                          ? "pass"
                                : ruling.legality == Legality::undecided ? "undecided"
                                                                         : "fail";
    return nb::make_tuple(verdict, ruling.why, judgement.blamed);
  }

 private:
  Evaluation how() const { return {freedoms_.semantics, kLimits}; }

  Program program_;
  Freedoms freedoms_;
};

}  // namespace

void define_programs(nb::module_& module) {
  nb::class_<ReadProgram>(module, "Program")
      .def(nb::init<const std::string&, const std::string&, const nb::list&, const std::string&,
                    const nb::dict&, bool>())
      .def("results", &ReadProgram::results)
      .def("evaluate", &ReadProgram::evaluate)
      .def("index_extents", &ReadProgram::find_index_extents)
      .def("run_widely", &ReadProgram::run_widely, nb::arg(), nb::arg().none(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg())
      .def("judge", &ReadProgram::judge);
}

}  // namespace optruth::python
