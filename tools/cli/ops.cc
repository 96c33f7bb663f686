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

// An op of the table, or one that only program text has.
struct Listed {
  std::string_view name;
  std::string_view page;
  const Op* prototype = nullptr;

  std::string_view fast_paths() const {
    if (prototype == nullptr || !cpu::has_fast_path(*prototype)) return "-";
    return cuda_host::device().has_fast_path(*prototype) ? "cpu, cuda" : "cpu";
  }
};

std::vector<Listed> all_ops() {
  std::vector<Listed> all;
  for (const OpRow& row : op_table()) all.push_back({row.name, row.page, &row.prototype});
  for (const TextOpRow& row : kTextOps) all.push_back({row.name, row.page});
  return all;
}

Listed find_listed(std::string_view name) {
  if (const auto* row = std::ranges::find(kTextOps, name, &TextOpRow::name); row != kTextOps.end())
    return {row->name, row->page};
  const OpRow& row = op_named(name);
  return {row.name, row.page, &row.prototype};
}

void print_table(Counts& counts) {
  constexpr std::string_view kRow = "{:<26}{:>6}{:>7}  {}\n";
  fmt::print(kRow, "op", "rules", "cases", "fast paths");
  for (const Listed& op : all_ops()) {
    fmt::print(kRow, op.name, std::ranges::count(rules(), op.page, &Rule::page), counts[op.name],
               op.fast_paths());
  }
}

void print_attributes(Op op) {
  const Attributes defaults = attributes_of(op);
  for (const Field& field : fields_of(op)) {
    fmt::print("  {} = {}\n", field.name,
               field.required ? "(required)" : format_attribute(defaults.find(field.name)->second));
  }
}

void print_op(const Listed& op, Counts& counts) {
  fmt::print("{}: {} cases; fast paths: {}; page: spec/ops/{}.md\n", op.name, counts[op.name],
             op.fast_paths(), op.page);
  if (op.prototype != nullptr) print_attributes(*op.prototype);
  for (const Rule& rule : rules()) {
    if (rule.page != op.page) continue;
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
  for (const std::string& name : options.names) print_op(find_listed(name), counts);
  return 0;
}

}  // namespace optruth::cli
