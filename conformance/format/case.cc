#include "conformance/format/case.h"

#include "interpreter/formats/hlo/reader.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/formats/wrong_kinds.h"
#include "interpreter/ir/cut.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/ir/unsupported.h"

namespace optruth {

Tensors make_tensors(const std::vector<LazyTensor>& tensors) {
  Tensors made;
  made.reserve(tensors.size());
  for (const LazyTensor& tensor : tensors) made.push_back(tensor.make());
  return made;
}

namespace {

Program read_text(const ProgramText& text, const Reading& reading) {
  refuse_wrapped(text.text, text.origin);
  const Source source(text.text, text.origin);
  return text.dialect == Dialect::hlo ? read_hlo(source, reading) : read_stablehlo(source, reading);
}

// A test file has no inputs of its own, and made-up ones cannot fix extents that the program
// accepts.
void require_static(const ProgramText& test_file, const Tensors& inputs) {
  // A parameter with a dynamic extent gets no input.
  if (inputs.empty() && test_file.text.find('?') == std::string::npos) return;
  const Program program = read_program(test_file);
  if (program.was_dynamic && !program.main().parameters.empty() && !unsupported_in(program).empty())
    fail(ErrorKind::unsupported,
         "unsupported: its extents depend on its inputs, which only a case file or `optruth run` "
         "can give");
}

}  // namespace

Program read_program(const ProgramText& text, const Tensors* inputs) {
  return read_text(text, {text.is_test_file, text.function, inputs});
}

Program survey_program(const ProgramText& text) {
  return read_text(text, {.function = text.function, .is_survey = true});
}

Program program_of(const Case& test, const Tensors& inputs) {
  if (const auto* op = std::get_if<AnyOp>(&test.subject)) return single_op_program(*op, inputs);
  const auto& text = std::get<ProgramText>(test.subject);
  if (text.is_test_file) require_static(text, inputs);
  return without_needless_unknowns(read_program(text, &inputs));
}

}  // namespace optruth
