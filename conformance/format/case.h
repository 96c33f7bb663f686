#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "interpreter/ir/dialect.h"
#include "interpreter/ir/program.h"
#include "spec/types/limits.h"

namespace optruth {

// A tensor that is made when its case runs, so that a suite holds one case's data at a time.
struct LazyTensor {
  Shape shape;
  std::function<Tensor()> make;
};

struct ProgramText {
  std::string text;
  Location origin;
  Dialect dialect = Dialect::hlo;
  bool is_test_file = false;  // The values that its assertions check are its results.
  std::string function{};     // The entry, unless it is the default one.
};

struct Case {
  std::string name;
  Location location;
  std::vector<std::string> rules;
  Semantics semantics = Semantics::xla;
  std::variant<AnyOp, ProgramText> subject;
  std::vector<LazyTensor> inputs;
  std::optional<std::vector<LazyTensor>> expect;
  std::optional<ErrorKind> expect_error;
  std::map<std::string, std::string, std::less<>> notes;  // Those that are text.
};

Tensors make_tensors(const std::vector<LazyTensor>& tensors);

// Reads and checks the text. With `inputs`, they fix its dynamic shapes.
Program read_program(const ProgramText& text, const Tensors* inputs = nullptr);
// All that can be read of it; see Reading::is_survey.
Program survey_program(const ProgramText& text);
// The program of the case's op, or of its text without the unsupported ops that no result needs.
Program program_of(const Case& test, const Tensors& inputs);

}  // namespace optruth
