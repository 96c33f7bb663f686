#include <algorithm>
#include <sstream>

#include "interpreter/explain/enclosure_story.h"
#include "interpreter/explain/explanation.h"
#include "spec/registry/rules.h"
#include "tools/cli/commands.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

constexpr std::int64_t kShownByDefault = 6;

Case find_case(const ExplainOptions& options) {
  Selection selection{{}, options.filters};
  for (const std::string& target : options.targets) {
    if (std::filesystem::exists(target)) {
      selection.paths.emplace_back(target);
    } else {
      selection.filters.push_back(target);
    }
  }
  Suite suite = select_cases(selection, options.limits);
  if (suite.cases.size() == 1) return std::move(suite.cases[0]);
  if (suite.cases.empty()) fail(ErrorKind::malformed, "there is no case to explain");
  fail(ErrorKind::malformed, "name one of the {} cases, such as '{}'", suite.cases.size(),
       suite.cases[0].name);
}

// From "1,0" or "[1, 0]".
std::int64_t offset_at(std::string text, const Shape& shape) {
  const std::string given = text;
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  std::istringstream words(text);
  Dims index;
  for (std::int64_t coordinate = 0; words >> coordinate;) index.push_back(coordinate);
  const auto is_inside = [](std::int64_t coordinate, std::int64_t extent) {
    return 0 <= coordinate && coordinate < extent;
  };
  if (!words.eof() || !std::ranges::equal(index, shape.dims(), is_inside)) {
    fail(ErrorKind::malformed, "--at {} is not an element of {}", excerpt(given), shape);
  }
  return offset_of(index, shape.dims());
}

void print_rules(const std::set<std::string>& ids) {
  if (!ids.empty()) say("\n");
  for (const std::string& id : ids) {
    if (const Rule* rule = find_rule(id)) say("[{}] {}\n", id, rule->text);
  }
}

}  // namespace

int explain(const ExplainOptions& options) {
  const Case test = find_case(options);
  const Semantics semantics = options.semantics.empty()
                                  ? test.semantics
                                  : parse_name<Semantics>("semantics", options.semantics);
  const Tensors inputs = make_tensors(test.inputs);
  Program program;
  Tensors results;
  try {
    program = program_of(test, inputs);
    results = evaluate_program(program, inputs, {semantics, options.limits});
  } catch (const Error& error) {
    if (error.kind() != test.expect_error) throw located(error, test.location);
    say("{} is rejected: {}\n", test.name, error.what());
    print_rules({error.rule()});
    return 0;
  }
  if (options.result >= results.size())
    fail(ErrorKind::malformed, "--result is {}, but results count from 0, and the case has {}",
         options.result, results.size());

  const Tensor& result = results[options.result];
  const std::int64_t first = options.at ? offset_at(*options.at, result.shape()) : 0;
  const std::int64_t end = options.at ? first + 1 : std::min(result.elements(), kShownByDefault);
  say("{}: result {} is {}, under the {} reading\n", test.name, options.result, result.shape(),
      name_of(semantics));
  Freedoms freedoms = options.profile.value_or(Freedoms());
  freedoms.semantics = semantics;
  const History history{program, inputs, {semantics, options.limits}};
  std::set<std::string> rules;
  for (std::int64_t offset = first; offset < end; ++offset) {
    Explanation explanation = explain_element(history, options.result, offset);
    say("\nAt {} it is {}:\n{}", index_of(offset, result.dims()), to_string(result.at(offset)),
        explanation.text);
    say("{}", explain_enclosure(history, freedoms, options.result, offset));
    rules.merge(explanation.rules);
  }
  if (!options.at && end < result.elements()) say("\nName any other element with --at.\n");
  print_rules(rules);
  return 0;
}

}  // namespace optruth::cli
