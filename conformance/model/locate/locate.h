// Finds the first op of a model that a back end gets wrong. docs/locating.md has the method.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "conformance/runner/runner.h"

namespace optruth::locate {

// An instruction of the model.
struct Place {
  std::string op;
  Provenance from;
};
Place place_of(const Instruction& instruction);
// Such as "exponential %12 at line 30, from model.py:7".
std::string to_string(const Place& place);

struct Finding {
  std::vector<Place> group;  // What must run together to show it. The last is the one to blame.
  Dims iterations{};
  Outcome outcome{};
  Program program{};  // Of the group, without the loop that it may need.
  Tensors inputs{};
  bool needs_loop = false;
  std::size_t point = 0;  // Among those of the search.
};

// One run of one instruction.
struct Point {
  enum class Kind : std::uint8_t {
    right,
    wrong,
    undecided,
    unknown,     // optruth does not know the op, and took the back end's value.
    declined,    // The back end does not run it, so the interpreter did.
    not_dumped,  // Neither its value nor any that could be judged with it was among the files.
  };

  const Instruction* instruction;
  Kind kind = Kind::right;
  float error = 0;  // Over its allowance.
};

struct Search {
  std::optional<Finding> first;
  std::vector<Point> points;
  std::vector<std::string> warnings;  // What was not checked, or could not be explained.
  bool is_unexplained = false;        // The untouched model looks wrong, and nothing was found.
};

struct Model {
  Case text;
  Program program;
  Tensors inputs;
};

// Is told what is going on, many times a second.
using Progress = std::function<void(const std::string& text)>;

// Both throw `unsupported` if there is an op whose value nobody has.
Search search_backend(const Model& model, Backend& backend, const Judging& judging,
                      const Progress& progress);
Search search_dumped_values(const Model& model, const std::filesystem::path& folder,
                            const Freedoms& freedoms, const Judging& judging,
                            const Progress& progress);

// The case of a program, in a form that the back end reads. Throws `unsupported` if text cannot say
// it.
Case case_for(Program program, Tensors inputs, bool is_in_loop, const Declarations& declared);

}  // namespace optruth::locate
