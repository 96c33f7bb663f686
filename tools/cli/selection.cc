#include <cstdio>

#include "conformance/format/suite.h"
#include "tools/cli/commands.h"

namespace optruth::cli {

Suite select_cases(const Selection& selection, const Limits& limits) {
  Suite suite =
      load_suite(selection.paths.empty() ? std::vector{bundled("cases")} : selection.paths, limits);
  for (const Error& error : suite.errors) fmt::print(stderr, "{}\n", error.what());
  const std::size_t unfiltered = suite.cases.size();
  if (!selection.filters.empty()) filter_cases(suite, selection.filters);
  if (suite.cases.empty() && suite.errors.empty()) {
    fmt::print(stderr, "{}\n",
               unfiltered == 0 ? "there are no cases" : "no case's name matches --filter");
  }
  return suite;
}

}  // namespace optruth::cli
