// An implementation under test.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

#include "conformance/format/case.h"
#include "interpreter/legal/freedoms.h"

namespace optruth {

// What a back end says of itself. docs/protocol.md has the meanings.
struct Declarations {
  std::string name;
  std::string version{};
  bool is_built_in = false;  // It takes each case's reading, and has no freedoms.
  bool reads_op = false;
  std::set<Dialect> dialects{};
  Freedoms freedoms{};
  std::optional<std::set<std::string, std::less<>>> ops{};  // Empty for all.
  std::optional<std::set<DType>> dtypes{};
  std::optional<std::set<DType>> index_dtypes{};
  std::set<std::string, std::less<>>
      attributes{};  // Those that it takes beyond the first release's.
  bool in_range_indices_only = false;
  bool validates = false;
  bool dynamic_shapes = false;
  bool takes_files = false;
  bool caches_programs = false;
  std::vector<std::string> ignored{};  // A message for each word that this release lacks.

  bool takes_op(std::string_view op) const { return !ops || ops->contains(op); }
  bool takes_accumulate_in() const { return is_built_in || attributes.contains("accumulate_in"); }
  bool takes_dtype(DType dtype) const { return !dtypes || dtypes->contains(dtype); }
  bool takes_index_dtype(DType dtype) const {
    return index_dtypes ? index_dtypes->contains(dtype) : takes_dtype(dtype);
  }
};

struct Request {
  const Case& test;
  const Tensors& inputs;
  const Program* program;          // Null if the case must be rejected before it runs.
  const Error* refusal = nullptr;  // Why it must be rejected, if it must.
  Limits limits{};
};

struct Reply {
  enum class Kind : std::uint8_t {
    outputs,
    rejected,  // It holds the program invalid, or an index out of range.
    unsupported,
    error,
    crash,
    timeout,
    withheld,  // The case is outside its declarations, and was not sent.
  };

  Kind kind = Kind::outputs;
  Tensors outputs{};
  std::string detail{};
  std::set<std::string> interpreted{};  // What it left to the interpreter.
};

class Backend {
 public:
  virtual ~Backend() = default;
  virtual const Declarations& declarations() const = 0;
  virtual Reply run(const Request& request) = 0;
  // Its last result was wrong, so it may also have damaged its own memory.
  virtual void distrust() {}
};

// A back end won't start, so the run cannot go on.
struct StartFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct BackendOptions {
  std::string name;  // Built in, a bundled adapter, or "exec:COMMAND".
  double timeout_seconds = 60;
  double start_timeout_seconds = 0;        // 0 for five times the other, and at least 30.
  std::string program = "/proc/self/exe";  // The optruth command, which runs the CUDA kernels.
};

// Throws `malformed` for an unknown name, or StartFailure.
std::unique_ptr<Backend> make_backend(const BackendOptions& options);

}  // namespace optruth
