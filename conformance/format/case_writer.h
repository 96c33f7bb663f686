#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "conformance/format/case.h"

namespace optruth {

// A tensor in the form `random`, with `whole` numbers.
struct RandomTensor {
  Shape shape;
  std::uint64_t seed;
  std::int64_t low;
  std::int64_t high;
  bool whole = true;
  std::int64_t one_in = 1;
  std::string otherwise = "0";
};
using WrittenTensor = std::variant<Tensor, RandomTensor>;

struct WrittenCase {
  std::string name;
  std::vector<std::string> rules{};
  Semantics semantics = Semantics::xla;
  std::variant<AnyOp, ProgramText> subject{};
  std::vector<WrittenTensor> inputs{};
  std::optional<Tensors> expect{};
  std::optional<ErrorKind> expect_error{};
  // Notes for people, which the reader passes over: a value is text, or a list of tensors.
  std::vector<std::pair<std::string, std::variant<std::string, Tensors>>> notes{};
};

// A large tensor goes into a .npy file beside the case file, named after it. Returns the paths
// of all the files.
std::vector<std::filesystem::path> write_case_file(const std::filesystem::path& path,
                                                   const std::vector<WrittenCase>& cases);

}  // namespace optruth
