#include <algorithm>
#include <cctype>
#include <set>

#include "conformance/format/suite.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/writers.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

// A case's name is the user's text, so it must not lead out of the output folder.
Path folder_for(const std::string& name, std::set<Path>& taken) {
  Path folder;
  std::string plain = name;
  std::ranges::replace_if(plain, [](unsigned char c) { return std::iscntrl(c) != 0; }, '_');
  for (const Path& part : Path(plain).relative_path()) {
    if (!part.empty()) folder /= part == "." || part == ".." ? "_" : part;
  }
  if (folder.empty()) folder = "_";
  while (!taken.insert(folder).second) folder += "_";
  return folder;
}

void export_case(const Case& test, Dialect dialect, const Path& folder, const Suite& suite,
                 const Limits& limits) {
  if (test.expect_error) fail(ErrorKind::unsupported, "it expects an error, so it has no results");
  const Tensors inputs = make_tensors(test.inputs);
  const Program program = program_of(test, inputs);
  note_left_out(program);
  const std::string text = write_program(program, dialect);
  const Tensors results = evaluate_program(program, inputs, {reading_of(dialect), limits});
  const Path file = folder / (dialect == Dialect::hlo ? "program.hlo" : "program.mlir");
  if (is_among(file, suite.files))
    fail(ErrorKind::malformed, "{} is an input, and would be destroyed", file.string());
  write_file(file, text);
  const bool has_new_inputs = write_tensors(folder / "inputs", inputs, suite.files);
  const bool has_new_results = write_tensors(folder / "results", results, suite.files);
  // The two readings may differ, so the other dialect's program stays only while the tensors are
  // its own.
  const Path other = folder / (dialect == Dialect::hlo ? "program.mlir" : "program.hlo");
  if ((has_new_inputs || has_new_results) && !is_among(other, suite.files))
    std::filesystem::remove(other);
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
      export_case(test, dialect, options.output / folder_for(test.name, taken), suite,
                  options.limits);
      ++exported;
    } catch (const Error& error) {
      has_errors |= error.kind() != ErrorKind::unsupported;
      if (!test.expect_error) warn("{}\n", within(located(error, test.location), test.name).what());
    }
  }
  say("Exported {} of {} cases to {}; those that expect an error are left out.\n", exported,
      suite.cases.size(), options.output.string());
  return has_errors || exported == 0 ? 2 : 0;
}

}  // namespace optruth::cli
