// Fills in page.html. Mustache escapes every value, so text from outside stays text.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mustache.hpp>

#include "conformance/format/printable.h"
#include "conformance/reports/groups.h"
#include "spec/registry/rules.h"

namespace optruth {
namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;
using List = kainjow::mustache::list;

constexpr const char* kPage =
#include "page.inc"
    ;

using Counts = std::array<std::int64_t, kNames<Verdict>.size()>;
using Tally = std::map<std::string, Counts, std::less<>>;

bool is_shown(const CaseResult& result) {
  return result.is_surprise() || (result.outcome.verdict != Verdict::pass &&
                                  result.outcome.verdict != Verdict::unsupported);
}

Object rule_data(const std::string& id) {
  const Rule* rule = find_rule(id);
  return {{"id", id}, {"statement", std::string(rule == nullptr ? "" : rule->text)}};
}

List count_cells(const Counts& counts) {
  List cells;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    cells.emplace_back(Object{{"verdict", std::string(kNames<Verdict>[i])},
                              {"count", std::to_string(counts[i])},
                              {"any", Data(counts[i] > 0)}});
  }
  return cells;
}

// The rows with the most failures come first.
Object table_data(const std::string& heading, const Tally& tally, bool is_open) {
  const auto failures = [](const Tally::value_type* row) {
    std::int64_t count = 0;
    for (const Verdict verdict : Policy().fail_on)
      count += row->second[static_cast<std::size_t>(verdict)];
    return count;
  };
  std::vector<const Tally::value_type*> order;
  for (const auto& row : tally) order.push_back(&row);
  std::ranges::stable_sort(order, std::greater(), failures);
  List rows;
  for (const auto* row : order) {
    Object data = rule_data(row->first);
    data["cells"] = count_cells(row->second);
    rows.emplace_back(data);
  }
  return {{"heading", heading}, {"rows", rows}, {"open", Data(is_open)}};
}

List grids_data(const std::vector<Grid>& grids) {
  List list;
  for (const Grid& grid : grids) {
    List columns;
    for (const std::int64_t column : grid.columns) columns.emplace_back(std::to_string(column));
    List rows;
    for (const Grid::Row& row : grid.rows) {
      List cells;
      for (const Grid::Cell& cell : row.cells)
        cells.emplace_back(Object{{"text", cell.text}, {"blamed", Data(cell.is_blamed)}});
      rows.emplace_back(Object{{"label", row.label}, {"cells", cells}});
    }
    list.emplace_back(
        Object{{"title", grid.title}, {"note", grid.note}, {"columns", columns}, {"rows", rows}});
  }
  return list;
}

Object case_data(const CaseResult& result, bool is_open) {
  List rules;
  for (const std::string& id : result.test->rules) rules.emplace_back(rule_data(id));
  List results;
  for (const std::vector<Grid>& pair : result.evidence.results)
    results.emplace_back(Object{{"grids", grids_data(pair)}});
  return {{"name", result.test->name},
          {"place", fmt::format("{}:{}", result.test->location.file, result.test->location.line)},
          {"verdict", std::string(name_of(result.outcome.verdict))},
          {"open", Data(is_open)},
          {"explain", result.explain},
          {"has_explain", Data(!result.explain.empty())},
          {"has_subject", Data(!result.evidence.subject.empty())},
          {"detail", detail_of(result)},
          {"rules", rules},
          {"subject", result.evidence.subject},
          {"inputs", Object{{"grids", grids_data(result.evidence.inputs)}}},
          {"results", results}};
}

// Surprises come first.
List groups_data(const Report& report) {
  std::vector<ResultGroup> groups = grouped(report, is_shown);
  std::ranges::stable_partition(
      groups, [](const ResultGroup& group) { return group.results[0]->is_surprise(); });
  List list;
  for (const ResultGroup& group : groups) {
    const CaseResult& first = *group.results[0];
    List cases;
    for (const CaseResult* result : group.results)
      cases.emplace_back(case_data(*result, result == &first));
    Object data = rule_data(group.rule);
    data.insert({{"heading", title_of(group)},
                 {"label", label_of(first)},
                 {"verdict", std::string(name_of(first.outcome.verdict))},
                 {"expected", Data(first.appraisal.status == Status::expected)},
                 {"reason", first.appraisal.reason},
                 {"cases", cases}});
    list.emplace_back(data);
  }
  return list;
}

}  // namespace

std::string to_html(const Report& report, const std::string& summary) {
  Counts totals{};
  Tally by_op;
  Tally by_rule;
  std::map<std::string, std::int64_t> unsupported;
  for (const CaseResult& result : report.results) {
    const auto verdict = static_cast<std::size_t>(result.outcome.verdict);
    ++totals[verdict];
    ++by_op[std::string(op_of(*result.test))][verdict];
    for (const std::string& rule : result.test->rules) ++by_rule[rule][verdict];
    if (result.outcome.verdict == Verdict::unsupported) ++unsupported[result.outcome.detail];
  }
  List reasons;
  for (const auto& [why, count] : unsupported)
    reasons.emplace_back(Object{{"why", why}, {"count", std::to_string(count)}});
  List input_errors;
  for (const Error& error : report.input_errors) input_errors.emplace_back(error.what());

  const Object data = {
      {"backend", report.backend.name},
      {"version", report.backend.version},
      {"summary", summary},
      {"totals", count_cells(totals)},
      {"tables", List{table_data("Ops", by_op, true), table_data("Rules", by_rule, false)}},
      {"groups", groups_data(report)},
      {"unsupported", reasons},
      {"input_errors", input_errors}};
  return printable(kainjow::mustache::mustache(kPage).render(data));
}

}  // namespace optruth
