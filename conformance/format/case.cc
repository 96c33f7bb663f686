#include "conformance/format/case.h"

#include "interpreter/formats/files.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/ir/cut.h"
#include "interpreter/ir/single_op.h"

namespace optruth {

Tensors make_tensors(const std::vector<LazyTensor>& tensors) {
  Tensors made;
  made.reserve(tensors.size());
  for (const LazyTensor& tensor : tensors) made.push_back(tensor.make());
  return made;
}

Case case_of_program(const std::filesystem::path& path) {
  ProgramText text{read_file(path), {path.string(), 1, 1}};
  if (is_mlir(Source(text.text))) text.dialect = Dialect::stablehlo;
  Case test;
  test.semantics = reading_of(text.dialect);
  test.subject = std::move(text);
  return test;
}

Program read_program(const ProgramText& text) {
  const Source source(text.text, text.origin);
  return text.dialect == Dialect::hlo ? read_hlo(source)
                                      : read_stablehlo(source, text.is_test_file);
}

Program program_of(const Case& test, const Tensors& inputs) {
  if (const auto* op = std::get_if<AnyOp>(&test.subject)) return single_op_program(*op, inputs);
  return without_needless_unknowns(read_program(std::get<ProgramText>(test.subject)));
}

}  // namespace optruth
