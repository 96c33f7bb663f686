#include <cstdio>
#include <map>

#include "conformance/model/extraction.h"
#include "tools/cli/commands.h"

namespace optruth::cli {
namespace {

// Cases that someone extracted earlier, and may have edited, are kept.
std::string free_label(const Path& dump, const Path& folder) {
  std::string label = dump.stem().string();
  for (int number = 2; std::filesystem::exists(folder / (label + ".yaml")); ++number) {
    label = fmt::format("{}.{}", dump.stem().string(), number);
  }
  return label;
}

std::size_t extract_one(const Path& dump, const ExtractOptions& options) {
  const ProgramText text = std::get<ProgramText>(case_of_program(dump).subject);
  const Program program = read_program(text);
  const std::string label = free_label(dump, options.output);
  const Extraction extraction = extract_cases(program, text.dialect, label, options.ops,
                                              options.profile.value_or(Freedoms()), options.limits);
  for (const std::string& line : extraction.left_out) fmt::print(stderr, "{}\n", line);
  if (extraction.cases.empty()) {
    fmt::print(stderr, "{}: there is no op to extract\n", dump.string());
    return 0;
  }
  const Path file = options.output / (label + ".yaml");
  write_case_file(file, extraction.cases);
  std::map<std::string, int> counts;
  for (const WrittenCase& test : extraction.cases)
    ++counts[test.name.substr(0, test.name.find('/'))];
  fmt::print("Wrote {} cases to {}:\n", extraction.cases.size(), file.string());
  for (const auto& [op, count] : counts) fmt::print("{:>6} {}\n", count, op);
  return extraction.cases.size();
}

}  // namespace

int extract(const ExtractOptions& options) {
  for (const std::string& name : options.ops) op_named(name);
  std::size_t cases = 0;
  bool has_errors = false;
  for (const Path& dump : options.dumps) {
    try {
      cases += extract_one(dump, options);
    } catch (const Error& error) {
      fmt::print(stderr, "{}\n", error.what());
      has_errors = true;
    }
  }
  return has_errors || cases == 0 ? 2 : 0;
}

}  // namespace optruth::cli
