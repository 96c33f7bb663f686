#include "conformance/reports/merged_checks.h"
#include "fuzz/campaign/merged_campaigns.h"
#include "interpreter/formats/files.h"
#include "spec/types/limits.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {

int merge(const MergeOptions& options) {
  require_free_outputs({options.json, options.junit, options.html}, options.reports);
  std::vector<StoredReport> reports;
  std::vector<Path> seen;
  std::uintmax_t bytes = 0;
  std::int64_t values = 0;
  for (const Path& path : options.reports) {
    if (is_among(path, seen)) fail(ErrorKind::malformed, "{} is given twice", path.string());
    seen.push_back(path);
    std::error_code unsized;
    if (const auto size = std::filesystem::file_size(path, unsized); !unsized) bytes += size;
    if (std::cmp_greater(bytes, kReportBytes))
      fail(ErrorKind::limit, "{}: the reports of one merge are past the limit of {} bytes",
           path.string(), kReportBytes);
    reports.push_back(parse_report(path.string(), read_file(path), values));
  }
  const Merged merged =
      reports[0].is_of_campaign() ? fuzz::merge_campaigns(reports) : merge_checks(reports);
  std::vector<Path> named;
  for (const CaseResult& result : merged.report.results)
    named.emplace_back(result.test->location.file);
  require_free_outputs({options.json, options.junit, options.html}, named);
  const bool all_written =
      write_outputs({{options.json, [&] { return to_text(merged.json); }},
                     {options.junit, [&] { return to_junit(merged.report); }},
                     {options.html, [&] { return to_html(merged.report, merged.summary); }}});
  say("{}{}", merged.news, merged.summary);
  return all_written ? merged.status : 2;
}

}  // namespace optruth::cli
