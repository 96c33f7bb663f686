#include <algorithm>
#include <map>

#include "conformance/backends/cuda/device_run.h"
#include "conformance/format/suite.h"
#include "conformance/reports/report.h"
#include "optruth/cpu.h"
#include "spec/registry/rules.h"
#include "tools/cli/commands.h"

namespace optruth::cli {
namespace {

// How many bundled cases use each op, and cite each rule.
using Counts = std::map<std::string_view, int>;

Counts count_cases(const Suite& suite) {
  Counts counts;
  for (const Case& test : suite.cases) {
    ++counts[op_of(test)];
    for (const std::string& rule : test.rules) ++counts[rule];
  }
  counts["if"] = counts["case"];  // They share their page and their cases.
  return counts;
}

std::string_view fast_paths(const OpDefinition& definition) {
  const std::optional<Op> op = public_op(AnyOp(definition));
  if (!op || !cpu::has_fast_path(*op)) return "-";
  return cuda_host::device().has_fast_path(*op) ? "cpu, cuda" : "cpu";
}

void print_table(Counts& counts) {
  constexpr std::string_view kRow = "{:<26}{:>6}{:>7}  {}\n";
  fmt::print(kRow, "op", "rules", "cases", "fast paths");
  for (const OpDefinition& op : registered_ops()) {
    fmt::print(kRow, op.name, std::ranges::count(rules(), op.page_path(), &Rule::page),
               counts[op.name], fast_paths(op));
  }
}

void print_attributes(AnyOp op) {
  for (const Field& field : fields_of(op)) {
    fmt::print("  {} = {}\n", field.name,
               field.required ? "(required)" : format_attribute(value_of(field)));
  }
}

void print_op(const OpDefinition& op, Counts& counts) {
  fmt::print("{}: {} cases; fast paths: {}; page: spec/ops/{}.md\n", op.name, counts[op.name],
             fast_paths(op), op.page_path());
  print_attributes(AnyOp(op));
  for (const Rule& rule : rules()) {
    if (rule.page != op.page_path()) continue;
    fmt::print("  [{}] {}, cited by {}\n      {}\n", rule.id,
               rule.is_constraint ? "constraint" : "result", counts[rule.id], rule.text);
  }
}

}  // namespace

int ops(const OpsOptions& options) {
  const Suite suite = load_suite(std::vector{bundled("cases")});
  if (!suite.errors.empty()) throw Error(suite.errors.front());
  Counts counts = count_cases(suite);
  if (options.names.empty()) print_table(counts);
  for (const std::string& name : options.names) {
    const OpDefinition* op = find_op(name);
    print_op(op != nullptr ? *op : op_named(name), counts);
  }
  return 0;
}

}  // namespace optruth::cli
