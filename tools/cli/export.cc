#include <cstdio>
#include <set>

#include "conformance/format/suite.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/formats/writers.h"
#include "tools/cli/commands.h"

namespace optruth::cli {
namespace {

// A case's name is the user's text, so it must not lead out of the output folder.
Path folder_for(const std::string& name, std::set<Path>& taken) {
  Path folder;
  for (const Path& part : Path(name).relative_path()) {
    if (!part.empty()) folder /= part == "." || part == ".." ? "_" : part;
  }
  if (folder.empty()) folder = "_";
  while (!taken.insert(folder).second) folder += "_";
  return folder;
}

void write_tensors(const Path& folder, const Tensors& tensors) {
  for (std::size_t i = 0; i < tensors.size(); ++i)
    write_file(folder / fmt::format("{}.npy", i), encode_npy(tensors[i]));
}

void export_case(const Case& test, Dialect dialect, const Path& folder, const Limits& limits) {
  if (test.expect_error) fail(ErrorKind::unsupported, "it expects an error, so it has no results");
  const Tensors inputs = make_tensors(test.inputs);
  const Program program = program_of(test, inputs);
  note_left_out(program);
  const std::string text = write_program(program, dialect);
  const Tensors results = evaluate_program(program, inputs, {reading_of(dialect), limits});
  write_file(folder / (dialect == Dialect::hlo ? "program.hlo" : "program.mlir"), text);
  write_tensors(folder / "inputs", inputs);
  write_tensors(folder / "results", results);
}

}  // namespace

int export_cases(const ExportOptions& options) {
  const auto dialect = parse_name<Dialect>("format", options.format);
  require_writable_folder(options.output);
  const Suite suite = select_cases(options.selection, options.limits);
  bool has_errors = !suite.errors.empty();
  std::set<Path> taken;
  std::int64_t exported = 0;
  for (const Case& test : suite.cases) {
    try {
      export_case(test, dialect, options.output / folder_for(test.name, taken), options.limits);
      ++exported;
    } catch (const Error& error) {
      has_errors |= error.kind() != ErrorKind::unsupported;
      if (!test.expect_error)
        fmt::print(stderr, "{}\n", within(located(error, test.location), test.name).what());
    }
  }
  fmt::print("Exported {} of {} cases to {}; those that expect an error are left out.\n", exported,
             suite.cases.size(), options.output.string());
  return has_errors || exported == 0 ? 2 : 0;
}

}  // namespace optruth::cli
