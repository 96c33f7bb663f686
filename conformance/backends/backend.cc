#include "conformance/backends/backend.h"

#include <array>
#include <cstdlib>

#include "conformance/backends/built_in_backends.h"
#include "conformance/backends/external_backend.h"
#include "conformance/format/suite.h"

namespace optruth {
namespace {

// A simple command takes the shell's place, so that it is the child whose end is seen.
std::string without_shell(const std::string& command) {
  const bool is_simple = command.find_first_of(";&|()\n") == std::string::npos &&
                         command.find('=') >= command.find(' ') && !command.starts_with("exec ") &&
                         !command.starts_with(' ');
  return is_simple ? "exec " + command : command;
}

struct Adapter {
  std::string_view name;
  std::string_view packages;
  bool takes_target = false;  // As in NAME:TARGET.
};
constexpr auto kAdapters =
    std::to_array<Adapter>({{"xla", "jax"},
                            {"stablehlo", "jax"},
                            {"iree", "iree-base-compiler iree-base-runtime ml_dtypes"},
                            {"torch", "torch numpy ml_dtypes", true},
                            {"onnxruntime", "onnx onnxruntime", true}});

std::unique_ptr<Backend> start_adapter(const Adapter& adapter, const BackendOptions& options) {
  const char* chosen = std::getenv("OPTRUTH_PYTHON");
  const std::string python = chosen != nullptr && *chosen != 0 ? chosen : "python3";
  std::vector<std::string> command = {
      "/usr/bin/env", python, bundled("adapters") / fmt::format("{}_adapter.py", adapter.name)};
  const bool has_target = options.name != adapter.name;
  if (has_target) command.push_back(options.name.substr(adapter.name.size() + 1));
  try {
    return make_external_backend(command, options);
  } catch (const StartFailure& failure) {
    if (has_target &&
        std::string_view(failure.what()).find("ModuleNotFoundError") == std::string::npos)
      throw;
    throw StartFailure(
        fmt::format("{}\nInstall what it needs with: {} -m pip install {}\nOr set OPTRUTH_PYTHON "
                    "to a Python that has it.",
                    failure.what(), python, adapter.packages));
  }
}

}  // namespace

std::unique_ptr<Backend> make_backend(const BackendOptions& options) {
  constexpr std::string_view kExec = "exec:";
  const std::string& name = options.name;
  if (is_built_in(name)) return make_built_in_backend(options);
  if (name.starts_with(kExec))
    return make_external_backend({"/bin/sh", "-c", without_shell(name.substr(kExec.size()))},
                                 options);
  std::vector<std::string_view> known(kBuiltInBackends.begin(), kBuiltInBackends.end());
  known.emplace_back("exec:COMMAND");
  for (const Adapter& adapter : kAdapters) {
    if (adapter.name == (adapter.takes_target ? name.substr(0, name.find(':')) : name))
      return start_adapter(adapter, options);
    known.push_back(adapter.name);
  }
  throw Error(ErrorKind::malformed, unknown_word("back end", name, known));
}

}  // namespace optruth
