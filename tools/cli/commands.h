// Each subcommand returns its exit status, or throws.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/format/case_reader.h"
#include "conformance/runner/runner.h"

namespace optruth::cli {

using Path = std::filesystem::path;

struct RunOptions {
  Path program;
  std::string function;
  std::vector<Path> inputs;
  Path named_inputs;
  Path output;
  BackendOptions backend{"interpreter"};
  std::string semantics;
  Limits limits;
};
int run(const RunOptions& options);

// Says on standard error which unsupported ops the program has lost.
void note_left_out(const Program& program);

struct Selection {
  std::vector<Path> paths;
  std::vector<std::string> filters;
  std::string function{};  // Of test files.
};
// Reports on standard error what cannot be read.
Suite select_cases(const Selection& selection, const Limits& limits);

// Every count-th case, from number `index`.
struct Shard {
  std::int64_t index = 0;
  std::int64_t count = 1;
};

// How a back end is put through many cases.
struct Driving {
  BackendOptions backend{"cpu"};
  Judging judging;
  int jobs = 1;
  Shard shard;
  std::string profile;  // As it was given.
};

struct CheckOptions {
  Selection selection;
  Driving driving;
  std::vector<std::string> fail_on;
  Path expectations;
  Path write_expectations;
  Path json;
  Path junit;
  Path html;
  bool verbose = false;
};
int check(const CheckOptions& options);

struct FuzzOptions {
  Driving driving;
  std::vector<std::string> ops;
  std::vector<std::string> dtypes;
  std::int64_t cases = 0;
  double seconds = 0;
  std::optional<std::uint64_t> seed;
  std::vector<Path> known;
  int batch = 0;
  Path output = "findings";
  Path json;
};
int run_campaign(const FuzzOptions& options);

struct MergeOptions {
  std::vector<Path> reports;
  Path json;
  Path junit;
  Path html;
};
int merge(const MergeOptions& options);

struct ExportOptions {
  Selection selection;
  Path output;
  std::string format = "stablehlo";
  Limits limits;
};
int export_cases(const ExportOptions& options);

struct ExplainOptions {
  std::vector<std::string> targets;
  std::vector<std::string> filters;
  std::size_t result = 0;
  std::optional<std::string> at;
  std::string semantics;
  std::optional<Freedoms> profile;
  Limits limits;
};
int explain(const ExplainOptions& options);

// The file itself, or the programs in a folder such as that of --xla_dump_to.
std::vector<Path> programs_under(const Path& path);

struct LocateOptions {
  Path program;
  std::string function;
  Path inputs;
  Path values;
  BackendOptions backend{.name = {}, .timeout_seconds = 300};
  Judging judging;
  std::string profile;  // As it was given.
  Path output = "findings";
  Path json;
  Path html;
};
int locate_fault(const LocateOptions& options);

struct ExtractOptions {
  std::vector<Path> dumps;
  std::string function;
  Path output;
  std::vector<std::string> ops;
  std::optional<Freedoms> profile;
  Limits limits;
};
int extract(const ExtractOptions& options);

struct ProfileOptions {
  BackendOptions backend;
  Path output;
};
int profile(const ProfileOptions& options);

struct OpsOptions {
  std::vector<std::string> names;
};
int ops(const OpsOptions& options);

}  // namespace optruth::cli
