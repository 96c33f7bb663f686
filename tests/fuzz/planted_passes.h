#pragma once

#include <functional>
#include <string>
#include <vector>

#include "conformance/backends/backend.h"

namespace optruth {

// A compiler, as the runner sees it: a pass rewrites the program, and the interpreter runs that.
class Compiler final : public Backend {
 public:
  // It is given each instruction of the program.
  using Pass = std::function<void(Program& program, Computation& within, Instruction& instruction)>;

  explicit Compiler(Pass pass = {}) : pass_(std::move(pass)) {}

  const Declarations& declarations() const override { return declared; }
  Reply run(const Request& request) override;

  Declarations declared{.name = "compiler", .dialects = {Dialect::stablehlo}};
  std::function<void(const Program& program, Reply& reply)> spoil;
  std::vector<std::string> texts;  // Of all the programs that it was sent.

 private:
  Pass pass_;
};

struct PlantedPass {
  std::string name;
  std::string op;      // For `--op`.
  std::string shrunk;  // A regular expression for the ops of the shrunk case.
  std::int64_t most_elements;
  Compiler::Pass pass;
};

const std::vector<PlantedPass>& planted_passes();

}  // namespace optruth
