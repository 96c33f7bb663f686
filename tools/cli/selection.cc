#include <cstdio>

#include "conformance/format/suite.h"
#include "tools/cli/commands.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {

Suite select_cases(const Selection& selection, const Limits& limits) {
  Suite suite =
      load_suite(selection.paths.empty() ? std::vector{bundled("cases")} : selection.paths, limits);
  for (const Error& error : suite.errors) warn("{}\n", error.what());
  const std::size_t unfiltered = suite.cases.size();
  if (!selection.filters.empty()) filter_cases(suite, selection.filters);
  if (!selection.function.empty()) {
    std::erase_if(suite.cases, [&](const Case& test) {
      const auto* text = std::get_if<ProgramText>(&test.subject);
      return text == nullptr ||
             (text->function != selection.function && "@" + text->function != selection.function);
    });
  }
  if (suite.cases.empty() && suite.errors.empty()) {
    warn("{}\n", unfiltered == 0               ? "there are no cases"
                 : !selection.function.empty() ? "no case runs that --function"
                                               : "no case's name matches --filter");
  }
  return suite;
}

}  // namespace optruth::cli
