// The part of a case's tensors that is worth showing, so that the tensors themselves can be freed.
#pragma once

#include <string>
#include <vector>

#include "conformance/runner/runner.h"

namespace optruth {

// A piece of the last two axes of a tensor.
struct Grid {
  struct Cell {
    std::string text;
    bool is_blamed;
  };
  struct Row {
    std::string label;
    std::vector<Cell> cells{};
  };

  std::string title;
  std::string note{};  // Which piece, if it is not the whole.
  Dims columns{};
  std::vector<Row> rows{};
};

struct Evidence {
  std::string subject{};  // The op with its attributes, or the program's text.
  std::vector<Grid> inputs{};
  std::vector<std::vector<Grid>> results{};  // Expected beside actual.
};

Evidence gather_evidence(const Case& test, const Outcome& outcome);

}  // namespace optruth
