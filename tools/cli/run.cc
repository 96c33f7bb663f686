#include <fmt/format.h>

#include "conformance/backends/built_in_backends.h"
#include "conformance/backends/interruption.h"
#include "conformance/format/program_files.h"
#include "conformance/model/named_inputs.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/ir/unsupported.h"
#include "spec/types/names.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

Tensors read_inputs(const Program& program, const std::vector<Path>& paths, const Limits& limits) {
  const Shapes parameters = program.main().shapes_of(program.main().parameters);
  Tensors inputs;
  for (const Path& path : paths) {
    const std::size_t i = inputs.size();
    inputs.push_back(read_npy(
        path, i < parameters.size() ? std::optional(parameters[i].dtype()) : std::nullopt, limits));
  }
  return inputs;
}

std::vector<Path> input_files(const RunOptions& options) {
  std::vector<Path> files = options.inputs;
  if (std::filesystem::is_directory(options.named_inputs)) {
    for (const auto& entry : std::filesystem::directory_iterator(options.named_inputs))
      files.push_back(entry);
  }
  return files;
}

Reply run_on(const RunOptions& options, const Request& request) {
  const bool is_outside = !is_built_in(options.backend.name);
  if (is_outside) catch_interruptions();
  const std::unique_ptr<Backend> backend = make_backend(options.backend);
  const Semantics own = backend->declarations().freedoms.semantics;
  if (is_outside && !options.semantics.empty() && own != request.test.semantics) {
    fail(ErrorKind::malformed, "--semantics is {}, but this back end's reading is {}",
         options.semantics, name_of(own));
  }
  return backend->run(request);
}

}  // namespace

void note_left_out(const Program& program) {
  if (program.left_out.empty()) return;
  warn("{}: left out, since no result needs it: {}\n",
       program.locate(program.left_out.front().position), to_string(program.left_out));
}

int run(const RunOptions& options) {
  Case test = case_of_program(options.program, options.function);
  if (!options.semantics.empty())
    test.semantics = parse_name<Semantics>("semantics", options.semantics);
  Program program = program_of(test, {});
  // An outside back end may know what optruth does not, but the inputs must have types that it
  // knows.
  const auto require_runnable = [&] {
    const auto is_foreign = [&](ValueId value) {
      return program.main().foreign_types.contains(value);
    };
    if (is_built_in(options.backend.name) ||
        std::ranges::any_of(program.main().parameters, is_foreign))
      require_supported(program);
  };
  if (!program.was_dynamic) require_runnable();
  const Tensors inputs = options.named_inputs.empty()
                             ? read_inputs(program, options.inputs, options.limits)
                             : read_named_inputs(options.named_inputs, program, options.limits);
  if (program.was_dynamic) {
    require(inputs.size() == program.main().parameters.size(), "program.input-types",
            "{}: the program takes {} inputs, but has {}", options.program.string(),
            program.main().parameters.size(), inputs.size());
    program = program_of(test, inputs);
    require_runnable();
  }
  require_inputs(program, inputs);
  for (const Shape& result : program.main().shapes_of(program.main().results))
    check_tensor_size(result, options.limits);
  if (!options.output.empty()) require_writable_folder(options.output);

  const Reply reply = run_on(options, {test, inputs, &program, nullptr, options.limits});
  if (reply.kind != Reply::Kind::outputs) throw Error(ErrorKind::invalid, reply.detail);
  if (unsupported_in(program).empty()) note_left_out(program);
  if (!reply.interpreted.empty()) {
    warn("The interpreter ran what has no fast path: {}.\n", fmt::join(reply.interpreted, ", "));
  }
  if (!options.output.empty()) {
    write_tensors(options.output, reply.outputs, input_files(options));
    return 0;
  }
  for (const Tensor& output : reply.outputs)
    fmt::print(stdout, "{} {}\n", output.shape(), format_elements(output));
  return 0;
}

}  // namespace optruth::cli
