#include <fmt/format.h>

#include "conformance/backends/interruption.h"
#include "conformance/backends/profile.h"
#include "conformance/format/program_files.h"
#include "conformance/model/made_up_inputs.h"
#include "conformance/model/named_inputs.h"
#include "fuzz/campaign/located_cases.h"
#include "interpreter/formats/files.h"
#include "interpreter/ir/unsupported.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/progress.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

// A dump has each small op that the framework ran too, so the model is taken to be the largest.
Path model_file(const LocateOptions& options) {
  std::vector<Path> files = programs_under(options.program);
  if (!std::filesystem::is_directory(options.program)) return files[0];
  // A device dumps the values of the module that it runs.
  const std::string_view stage =
      options.values.empty() ? "before_optimizations" : "after_optimizations";
  const auto has = [](const Path& file, std::string_view word) {
    return file.filename().string().find(word) != std::string::npos;
  };
  std::erase_if(files, [&](const Path& file) { return !has(file, options.function); });
  if (files.empty())
    throw Error(ErrorKind::malformed,
                fmt::format("no module's file has {} in its name", options.function), {},
                {options.program.string()});
  Path file = std::ranges::max(files, {}, [&](const Path& each) {
    return std::pair(has(each, stage), std::filesystem::file_size(each));
  });
  warn("The model is taken to be {}; --function picks another.\n", file.string());
  return file;
}

// The pieces of a model pass their values through optruth.
void require_plain_types(const Program& program) {
  for (const Unsupported& item : unsupported_in(program)) {
    if (item.what.starts_with("the type "))
      throw Error(ErrorKind::unsupported, "unsupported: " + item.what, {},
                  program.locate(item.position));
  }
}

locate::Model read_model(const LocateOptions& options) {
  const bool is_dump = std::filesystem::is_directory(options.program);
  locate::Model model{
      case_of_program(model_file(options), is_dump ? "" : options.function), {}, {}};
  model.program = program_of(model.text, {});
  const Limits& limits = options.judging.limits;
  if (!model.program.was_dynamic) require_plain_types(model.program);
  if (!options.inputs.empty()) {
    model.inputs = read_named_inputs(options.inputs, model.program, limits);
  } else if (has_named_inputs(options.values, model.program)) {
    model.inputs = read_named_inputs(options.values, model.program, limits);
  } else if (model.program.was_dynamic || !options.values.empty()) {
    if (!model.program.main().parameters.empty())
      fail(ErrorKind::malformed, "{} --inputs",
           model.program.was_dynamic ? "a model with dynamic shapes needs"
                                     : "--values needs the device's own");
  } else {
    warn("The inputs are made up; --inputs takes real ones.\n");
    model.inputs = made_up_inputs(model.program, {model.text.semantics, limits});
  }
  if (model.program.was_dynamic) model.program = program_of(model.text, model.inputs);
  require_plain_types(model.program);
  require_inputs(model.program, model.inputs);
  note_left_out(model.program);
  return model;
}

std::vector<Path> files_read_by(const LocateOptions& options) {
  std::vector<Path> files = files_named_by(options.backend, options.profile);
  for (const Path& path : {options.program, options.inputs, options.values}) {
    files.push_back(path);
    if (!std::filesystem::is_directory(path)) continue;
    for (const Path& file : std::filesystem::directory_iterator(path)) {
      if (file.extension() != ".json" && file.extension() != ".html") files.push_back(file);
    }
  }
  return files;
}

}  // namespace

int locate_fault(const LocateOptions& options) {
  if (options.backend.name.empty() && options.values.empty())
    fail(ErrorKind::malformed, "give --backend, or --values with a device's dumped values");
  require_free_outputs({options.json, options.html}, files_read_by(options));
  require_writable_folder(options.output);
  const locate::Model model = read_model(options);

  catch_interruptions();
  const std::unique_ptr<Backend> backend =
      options.backend.name.empty() ? nullptr : make_backend(options.backend);
  Declarations dumped{.name = "dumped values", .freedoms = bundled_profile("cpu")};
  dumped.freedoms.semantics = model.text.semantics;
  LocationReport report{model.program.file,
                        as_judged(backend ? backend->declarations() : dumped, options.judging),
                        {}};
  Progress line;
  const locate::Progress progress = [&](const std::string& text) {
    if (line.is_due()) line.show(text);
  };
  report.search = options.values.empty()
                      ? locate::search_backend(model, *backend, options.judging, progress)
                      : locate::search_dumped_values(model, options.values, report.backend.freedoms,
                                                     options.judging, progress);
  if (report.search.first) {
    fuzz::save_located_case(report, options.output);
    report.why_not_shrunk = "no back end was run";
    progress("shrinking the case");
    if (options.values.empty()) fuzz::save_shrunk_case(report, *backend, options.judging);
  }
  line.clear();
  say("{}", to_text(report));
  if (!options.json.empty()) write_file(options.json, to_json(report));
  if (!options.html.empty()) write_file(options.html, to_html(report));
  if (report.search.first) return 1;
  const std::vector<locate::Point>& points = report.search.points;
  if (!points.empty() &&
      std::ranges::count(points, locate::Point::Kind::right, &locate::Point::kind) == 0)
    fail(ErrorKind::malformed, "no op could be judged");
  return 0;
}

}  // namespace optruth::cli
