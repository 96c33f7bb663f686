#include "conformance/reports/stored.h"

#include <fmt/format.h>

#include <map>

#include "conformance/format/json_size.h"
#include "interpreter/formats/wrong_kinds.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

// Without the library's "[json.exception...]".
std::string_view cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  return text.substr(text.find(' ') + 1);
}

std::string backend_label(const Json& backend) {
  return fmt::format("{} {}", backend.at("name").get<std::string>(), backend.value("version", ""));
}

std::string missing_shards(const Shards& shards) {
  constexpr std::size_t kMostNamed = 16;
  const std::int64_t count = shards.count - std::ssize(shards.indices);
  Dims missing;
  for (std::int64_t i = 0; i < shards.count && missing.size() < kMostNamed; ++i) {
    if (!shards.indices.contains(i)) missing.push_back(i);
  }
  return fmt::format("no report was given for {} of the {} shards: {}{}", count, shards.count,
                     fmt::join(missing, ", "), count > std::ssize(missing) ? ", and more" : "");
}

}  // namespace

void StoredReport::read(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Json::exception& error) {
    throw Error(ErrorKind::malformed,
                fmt::format("this is not a report of `optruth check` or `optruth fuzz`: {}",
                            cause_of(error)),
                {}, {file});
  } catch (const Error& error) {
    throw located(error, {file});
  }
}

StoredReport parse_report(std::string file, std::string_view text, std::int64_t& values) {
  StoredReport report{std::move(file), {}};
  report.read([&] {
    refuse_all_but_utf8(text, {});
    if (text.starts_with("```")) refuse_wrapped(text, {report.file, 1, 1});
    if (text.starts_with("<"))
      fail(ErrorKind::malformed, "this is a page or XML; merge takes what --json writes");
    if (text.empty()) fail(ErrorKind::malformed, "this report is empty");
    count_json_values(text, values, kReportValues, "the reports of one merge");
    report.json = Json::parse(text);
    if (const Json& format = report.json.at("format"); format != 1)
      fail(ErrorKind::malformed, "format {} is unknown; a later release may have written it",
           excerpt(to_text(format)));
    backend_label(report.json.at("backend"));
    if (report.json.contains("first"))
      fail(ErrorKind::malformed, "this is a report of `optruth locate`, which has no shards");
    // The first release did not record them.
    if (!report.json.contains("shards")) return;
    Shards& shards = report.shards;
    report.json["shards"].at("count").get_to(shards.count);
    report.json["shards"].at("indices").get_to(shards.indices);
    shards.run = report.json["shards"].value("run", "");
    if (shards.indices.empty() || *shards.indices.begin() < 0 ||
        *shards.indices.rbegin() >= shards.count)
      fail(ErrorKind::malformed, "its shards are not among the {} that it counts", shards.count);
  });
  return report;
}

Declarations common_backend(std::span<const StoredReport> reports) {
  const StoredReport& first = reports.front();
  const Json& backend = first.json["backend"];
  for (const StoredReport& other : reports) {
    if (other.is_of_campaign() != first.is_of_campaign())
      fail(ErrorKind::malformed,
           "{} and {} cannot be joined: one is from `fuzz`, and one from `check`", first.file,
           other.file);
    if (backend_label(other.json["backend"]) != backend_label(backend))
      fail(ErrorKind::malformed, "{} and {} are of different back ends: {}, and {}", first.file,
           other.file, backend_label(backend), backend_label(other.json["backend"]));
  }
  return {.name = backend["name"], .version = backend.value("version", "")};
}

void add_to_cut_short(Report& report, const std::string& why) {
  if (!why.empty()) report.cut_short += (report.cut_short.empty() ? "" : "; ") + why;
}

std::vector<Shards> join_shards(std::span<const StoredReport> reports, Report& merged) {
  std::map<std::pair<std::string, std::int64_t>, std::set<std::int64_t>> by_run;
  for (const StoredReport& report : reports) {
    const Shards& own = report.shards;
    by_run[{own.run, own.count}].insert(own.indices.begin(), own.indices.end());
    report.read([&] {
      const Json why = report.json.value("cut_short", Json());
      if (why.is_null()) return;
      std::string cause = why.get<std::string>();
      // Shards that an earlier merge missed may have come now.
      if (own.count > 1) cause = cause.substr(0, cause.find("no report was given"));
      if (!cause.empty()) add_to_cut_short(merged, report.file + ": " + cause);
    });
  }
  std::vector<Shards> runs;
  for (const auto& [run, indices] : by_run) {
    const Shards& shards = runs.emplace_back(Shards{run.second, indices, run.first});
    if (std::ssize(indices) == shards.count) continue;
    add_to_cut_short(merged, missing_shards(shards) +
                                 (by_run.size() > 1 ? fmt::format(" (of {})", shards.run) : ""));
  }
  return runs;
}

Case& Merged::add_case(std::string name, Location location, std::string_view op) {
  Case& test = *cases.emplace_back(std::make_unique<Case>());
  test.name = std::move(name);
  test.location = std::move(location);
  test.subject = ProgramText();
  if (const OpDefinition* definition = find_op(op)) test.subject = AnyOp(*definition);
  return test;
}

}  // namespace optruth
