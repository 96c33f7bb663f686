#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "conformance/format/printable.h"
#include "conformance/reports/report.h"

namespace optruth {
namespace {

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = printable(value).c_str();
}

void add_finding(pugi::xml_node testcase, const char* element, std::string_view type,
                 const std::string& detail) {
  pugi::xml_node node = testcase.append_child(element);
  set(node, "type", type);
  set(node, "message", detail.substr(0, detail.find('\n')));
  node.text() = printable(detail).c_str();
}

pugi::xml_node add_testcase(pugi::xml_node suite, std::string_view group, std::string_view name) {
  pugi::xml_node testcase = suite.append_child("testcase");
  set(testcase, "classname", group);
  set(testcase, "name", name);
  return testcase;
}

void add_case(pugi::xml_node suite, const CaseResult& result) {
  const Verdict verdict = result.outcome.verdict;
  const pugi::xml_node testcase = add_testcase(suite, op_of(*result.test), result.test->name);
  set(testcase, "file", result.test->location.file);
  set(testcase, "time", fmt::format("{:.4f}", result.seconds));
  if (result.is_surprise() || result.outcome.bad_input) {
    add_finding(testcase, verdict >= Verdict::error ? "error" : "failure", name_of(verdict),
                detail_of(result));
  } else if (result.appraisal.status == Status::expected) {
    add_finding(testcase, "skipped", name_of(verdict),
                "expected: " + result.appraisal.reason + "\n" + detail_of(result));
  } else if (verdict != Verdict::pass) {
    add_finding(testcase, "skipped", name_of(verdict), detail_of(result));
  }
}

}  // namespace

std::string to_junit(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  const pugi::xml_node suite = suites.append_child("testsuite");
  set(suite, "name", "optruth: " + report.backend.name);
  for (const CaseResult& result : report.results) add_case(suite, result);
  for (const Error& error : report.input_errors) {
    add_finding(add_testcase(suite, "input", to_string(error.location())), "error",
                name(error.kind()), error.what());
  }
  if (!report.cut_short.empty())
    add_finding(add_testcase(suite, "run", "cut short"), "error", "run", report.cut_short);
  for (const auto& [attribute, query] :
       {std::pair("tests", "testcase"), std::pair("failures", "testcase/failure"),
        std::pair("errors", "testcase/error"), std::pair("skipped", "testcase/skipped")}) {
    for (const pugi::xml_node node : {suites, suite})
      set(node, attribute, std::to_string(suite.select_nodes(query).size()));
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace optruth
