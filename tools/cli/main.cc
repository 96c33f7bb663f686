#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <functional>
#include <new>
#include <sstream>

#include "conformance/backends/device_worker.h"
#include "conformance/backends/interruption.h"
#include "conformance/backends/profile.h"
#include "interpreter/ir/assertion.h"
#include "spec/types/errors.h"
#include "spec/types/limits.h"
#include "tools/cli/commands.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

constexpr int kBadInput = 2;
constexpr int kSignalled = 128;

CLI::Validator positive() {
  return {[](const std::string& text) {
            double value = 0;
            return CLI::detail::lexical_cast(text, value) && value > 0
                       ? ""
                       : "must be a number above 0, not " + text;
          },
          "POSITIVE"};
}

template <class T>
void add_amount(CLI::App& command, const std::string& flag, T& value, const std::string& help) {
  command.add_option(flag, value, help)->check(positive())->capture_default_str();
}

void add_limits(CLI::App& command, Limits& limits) {
  command
      .add_option("--max-tensor-bytes", limits.tensor_bytes,
                  "The largest tensor to make, such as 8GiB")
      ->transform(CLI::AsSizeValue(true).description(""))
      ->check(positive())
      ->capture_default_str();
  add_amount(command, "--max-steps", limits.steps, "The most steps that a program may take");
}

void add_backend(CLI::App& command, BackendOptions& backend) {
  command
      .add_option("--backend", backend.name,
                  "interpreter, cpu, cuda, cuda-host, xla, stablehlo, iree, torch[:DEVICE], "
                  "onnxruntime[:PROVIDER] or "
                  "exec:COMMAND")
      ->capture_default_str();
  add_amount(command, "--timeout", backend.timeout_seconds,
             "Seconds that a back end may take for a case");
  command
      .add_option("--start-timeout", backend.start_timeout_seconds,
                  "Seconds that it may take to start; by default five times --timeout, at least 30")
      ->check(positive());
}

// Shard N is shard 0, so that schedulers may count from 0 or from 1.
Shard parse_shard(const std::string& text) {
  std::istringstream words(text);
  Shard shard;
  char slash = 0;
  words >> shard.index >> slash >> shard.count;
  if (!words || !words.eof() || slash != '/' || shard.count < 1 || shard.index < 0 ||
      shard.index > shard.count) {
    throw CLI::ValidationError("--shard",
                               "must be I/N, with I from 0 to N - 1 or from 1 to N, not " + text);
  }
  return {shard.index % shard.count, shard.count};
}

CLI::Option* add_profile(CLI::App& command, std::optional<Freedoms>& profile,
                         const std::string& help) {
  return command
      .add_option_function<std::string>(
          "--profile", [&](const std::string& text) { profile = load_profile(text); },
          "ieee, cpu, cuda, tpu or a YAML file; " + help)
      ->type_name("NAME|FILE");
}

void add_driving(CLI::App& command, Driving& driving) {
  add_backend(command, driving.backend);
  command.add_flag("--strict", driving.judging.strict,
                   "Pass only the canonical result, bit for bit");
  add_profile(command, driving.judging.profile, "it takes the place of the back end's own")
      ->each([&](const std::string& text) { driving.profile = text; });
  command.add_flag(
      "--proof-only", driving.judging.proof_only,
      "Fail only what no legal evaluation gives; an inaccurate answer is then undecided");
  add_amount(command, "--repeat", driving.judging.repeat,
             "Run each case so often; races show only now and then");
  add_amount(command, "--jobs", driving.jobs, "Run so many copies of the back end at once");
  command
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { driving.shard = parse_shard(text); },
          "Take share I of N of the cases")
      ->type_name("I/N");
}

void add_selection(CLI::App& command, Selection& selection) {
  command.add_option("paths", selection.paths,
                     "Case files, StableHLO test files or folders; by default the bundled suite");
  command
      .add_option("--filter", selection.filters, "Take only the cases whose name matches this glob")
      ->allow_extra_args(false);
}

void add_function(CLI::App& command, std::string& function, const std::string& help) {
  command.add_option("--function", function, help)->type_name("NAME");
}

void describe_run(CLI::App& command, RunOptions& options) {
  command.description("Evaluate a program, and print or save its results");
  command.footer(
      "Example:\n  optruth run model.hlo --input x.npy --input indices.npy --output results");
  command.add_option("program", options.program, "A file of HLO or StableHLO text")->required();
  add_function(command, options.function, "The function or module to run, of several");
  CLI::Option* one_by_one =
      command
          .add_option("--input", options.inputs, "A .npy file; one for each parameter, in order")
          ->allow_extra_args(false);
  command
      .add_option("--inputs", options.named_inputs,
                  "A .npz file or a folder of .npy files; by name, or else in the natural order of "
                  "the names")
      ->excludes(one_by_one);
  command.add_option("--output,--out", options.output, "Write 0.npy, 1.npy, ... into this folder");
  add_backend(command, options.backend);
  command.add_option("--semantics", options.semantics,
                     "xla or stablehlo; by default the text's own");
  add_limits(command, options.limits);
}

void describe_check(CLI::App& command, CheckOptions& options) {
  command.description("Hold a back end to conformance cases");
  command.footer("Example:\n  optruth check --backend xla --filter 'scatter/*' --html report.html");
  add_selection(command, options.selection);
  add_function(command, options.selection.function, "Take only this function of the test files");
  add_driving(command, options.driving);
  command.add_option("--expectations", options.expectations,
                     "A file of the back end's known failures");
  command.add_option("--write-expectations", options.write_expectations,
                     "Write or update such a file");
  command
      .add_option("--fail-on", options.fail_on,
                  "Verdicts that fail the run; by default fail,error,crash,timeout")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--json", options.json, "Write a JSON report to this file");
  command.add_option("--junit", options.junit, "Write a JUnit XML report to this file");
  command.add_option("--html", options.html, "Write a self-contained page to this file");
  command.add_flag("--verbose", options.verbose,
                   "Print each case that does not pass as it ends, and not just one of each group");
  add_limits(command, options.driving.judging.limits);
}

void describe_fuzz(CLI::App& command, FuzzOptions& options) {
  command.description("Look for faults in a back end with generated cases, and shrink each");
  command.footer("Example:\n  optruth fuzz --backend xla --op scatter --seconds 60 --out findings");
  add_driving(command, options.driving);
  command.add_option("--op", options.ops, "Generate only this op")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--dtype", options.dtypes, "Generate only data of this type")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option("--cases", options.cases,
                  "Stop after so many, over all shards; 10000 unless --seconds is given")
      ->check(positive());
  command.add_option("--seconds", options.seconds, "Stop after so long")->check(positive());
  command
      .add_option("--known", options.known,
                  "An earlier finding, or a folder of them; such a fault does not fail the run")
      ->allow_extra_args(false);
  command
      .add_option("--batch", options.batch,
                  "The most cases to send as one program; 1 sends each alone")
      ->check(positive());
  command.add_option("--seed", options.seed, "By default a new one, which is printed");
  command.add_option("--out,--output", options.output, "The folder for findings")
      ->capture_default_str();
  command.add_option("--json", options.json, "Write a JSON report to this file");
  add_limits(command, options.driving.judging.limits);
}

void describe_merge(CLI::App& command, MergeOptions& options) {
  command.description("Join the JSON reports of the shards of a check or of a fuzz campaign");
  command.footer("Example:\n  optruth merge shard-*.json --json all.json --html all.html");
  command.add_option("reports", options.reports, "Files that --json wrote")->required();
  command.add_option("--json", options.json, "Write a JSON report to this file");
  command.add_option("--junit", options.junit, "Write a JUnit XML report to this file");
  command.add_option("--html", options.html, "Write a self-contained page to this file");
}

void describe_export(CLI::App& command, ExportOptions& options) {
  command.description("Write cases as program text, with .npy inputs and results");
  command.footer("Example:\n  optruth export --filter 'gather/*' --format hlo --output exported");
  add_selection(command, options.selection);
  command.add_option("--output,--out", options.output, "The folder to write into")->required();
  command.add_option("--format", options.format, "stablehlo or hlo")->capture_default_str();
  add_limits(command, options.limits);
}

void describe_explain(CLI::App& command, ExplainOptions& options) {
  command.description("Show how an element of a case's result comes about, and by which rules");
  command.footer("Example:\n  optruth explain scatter/negative-row-is-skipped --at 1,0");
  command.add_option("case", options.targets,
                     "A case's name, and any files or folders to find it in");
  command.add_option("--filter", options.filters, "The case's name, as a glob")
      ->allow_extra_args(false);
  command.add_option("--result", options.result, "Which result")->capture_default_str();
  command.add_option_function<std::string>(
      "--at", [&](const std::string& text) { options.at = text; },
      "The element's index, such as 1,0; by default the first few");
  command.add_option("--semantics", options.semantics,
                     "xla or stablehlo; by default the case's own");
  add_profile(command, options.profile, "the legal values are those that it allows");
  add_limits(command, options.limits);
}

void describe_extract(CLI::App& command, ExtractOptions& options) {
  command.description("Write a case for each distinct op in a model's dump");
  command.footer("Example:\n  optruth extract model.hlo --op scatter --out cases");
  command
      .add_option("dumps", options.dumps,
                  "Files of HLO or StableHLO text, or folders such as that of --xla_dump_to")
      ->required();
  add_function(command, options.function, "Take only this function or module, of several");
  command.add_option("--out,--output", options.output, "The folder to write into")->required();
  command.add_option("--op", options.ops, "Take only this op")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_profile(command, options.profile, "sums get data that tests its accumulators");
  add_limits(command, options.limits);
}

void describe_locate(CLI::App& command, LocateOptions& options) {
  command.description("Find the first op of a model that a back end gets wrong");
  command.footer("Example:\n  optruth locate model.hlo --backend xla --html report.html");
  command
      .add_option("program", options.program,
                  "A file of HLO or StableHLO text, or a folder such as that of --xla_dump_to")
      ->required();
  add_function(command, options.function, "The function or module to take, of several");
  add_backend(command, options.backend);
  add_profile(command, options.judging.profile, "it takes the place of the back end's own")
      ->each([&](const std::string& text) { options.profile = text; });
  command.add_flag("--proof-only", options.judging.proof_only,
                   "Blame only what no legal evaluation gives");
  command.add_option("--inputs", options.inputs,
                     "A .npz file or a folder of .npy files; by default they are made up");
  command.add_option("--values", options.values,
                     "A folder of a device's own values, as INSTRUCTION.npy; no back end is run");
  command.add_option("--out,--output", options.output, "The folder for cases")
      ->capture_default_str();
  command.add_option("--json", options.json, "Write a JSON report to this file");
  command.add_option("--html", options.html, "Write a page with a plot to this file");
  add_limits(command, options.judging.limits);
}

void describe_profile(CLI::App& command, ProfileOptions& options) {
  command.description("Measure what a back end does with numbers, and write its profile");
  command.footer("Example:\n  optruth profile --backend xla --out xla.yaml");
  add_backend(command, options.backend);
  command.get_option("--backend")->required();
  command.add_option("--out,--output", options.output,
                     "Write the profile to this file; by default it is printed");
}

void describe_ops(CLI::App& command, OpsOptions& options) {
  command.description("List the ops, or show the attributes and rules of some");
  command.footer("Example:\n  optruth ops scatter");
  command.add_option("names", options.names, "Ops to show in full");
}

template <class Options>
void add_command(CLI::App& app, const std::string& name, void (*describe)(CLI::App&, Options&),
                 int (*perform)(const Options&), int& status) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name);
  describe(command, *options);
  command.callback([options, perform, &status] { status = perform(*options); });
}

int flushed(int status) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    fail(ErrorKind::malformed, "cannot write to standard output");
  return status;
}

int dispatch(int argc, char** argv) {
  if (argc == 3 && argv[1] == kWorkerCommand) return serve_device(argv[2]);
  CLI::App app("The ground truth for tensor ops", "optruth");
  app.set_version_flag("--version", "optruth " OPTRUTH_VERSION);
  app.require_subcommand(0, 1);
  int status = 0;
  add_command(app, "run", describe_run, run, status);
  add_command(app, "check", describe_check, check, status);
  add_command(app, "fuzz", describe_fuzz, run_campaign, status);
  add_command(app, "merge", describe_merge, merge, status);
  add_command(app, "locate", describe_locate, locate_fault, status);
  add_command(app, "explain", describe_explain, explain, status);
  add_command(app, "extract", describe_extract, extract, status);
  add_command(app, "export", describe_export, export_cases, status);
  add_command(app, "profile", describe_profile, profile, status);
  add_command(app, "ops", describe_ops, ops, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return flushed(app.exit(error) == 0 ? 0 : kBadInput);
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return kBadInput;
  }
  return flushed(status);
}

int dispatch_or_report(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("there is not enough memory\n", stderr);
  } catch (const FailedAssertion& failure) {
    warn("{}\n", failure.what());
    return 1;
  } catch (const std::exception& error) {
    warn("{}\n", error.what());
  }
  return kBadInput;
}

}  // namespace
}  // namespace optruth::cli

int main(int argc, char** argv) {
  const int status = optruth::cli::dispatch_or_report(argc, argv);
  return optruth::interruption() == 0 ? status : optruth::cli::kSignalled + optruth::interruption();
}
