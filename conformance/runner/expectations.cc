#include "conformance/runner/expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/format/suite.h"
#include "conformance/format/yaml_file.h"

namespace optruth {
namespace {

constexpr int kExpectationsFormat = 1;
constexpr auto kExpectationsKeys =
    std::to_array<std::string_view>({"format", "expectations", "coverage", "anchors"});
constexpr auto kCoverageKeys = std::to_array<std::string_view>({"cases", "passed", "marks"});
constexpr auto kEntryKeys =
    std::to_array<std::string_view>({"cases", "verdict", "reason", "flaky"});

std::vector<YAML::Node> one_or_more(const YamlFile& file, const YAML::Node& node) {
  return node.IsSequence() ? file.list(node, "") : std::vector{node};
}

Expectation read_entry(const YamlFile& file, const YAML::Node& node) {
  const YamlMap keys = file.map(node, "an expectation", kEntryKeys);
  Expectation entry;
  for (const YAML::Node& glob : one_or_more(file, file.required(keys, "cases", node))) {
    entry.cases.push_back(file.scalar(glob, "cases"));
  }
  for (const YAML::Node& word : one_or_more(file, file.required(keys, "verdict", node))) {
    entry.verdicts.insert(file.at(
        word, [&] { return parse_name<Verdict>("verdict", file.scalar(word, "verdict")); }));
  }
  if (const YAML::Node* reason = find(keys, "reason"); reason != nullptr && !reason->IsNull()) {
    entry.reason = file.scalar(*reason, "reason");
  }
  if (const YAML::Node* flaky = find(keys, "flaky")) entry.flaky = file.flag(*flaky, "flaky");
  return entry;
}

void read_coverage(const YamlFile& file, const YAML::Node& node, Coverage& coverage) {
  for (const YAML::Node& entry : file.list(node, "coverage")) {
    const YamlMap keys = file.map(entry, "an entry of coverage", kCoverageKeys);
    file.at(entry, [&] {
      coverage.add_marks(file.scalar(file.required(keys, "cases", entry), "cases"),
                         file.scalar(file.required(keys, "marks", entry), "marks"));
    });
  }
}

void emit_coverage(YAML::Emitter& out, const Coverage& coverage) {
  out << "coverage" << YAML::Comment("A mark for each case that passed, and must stay checked.")
      << YAML::BeginSeq;
  for (const auto& [folder, marks] : coverage.folders()) {
    out << YAML::Flow << YAML::BeginMap << "cases" << YAML::DoubleQuoted << folder << "passed"
        << marks.size() << "marks" << YAML::DoubleQuoted << fmt::to_string(fmt::join(marks, ""))
        << YAML::EndMap;
  }
  out << YAML::EndSeq;
}

void emit_one_or_more(YAML::Emitter& out, const std::vector<std::string>& values) {
  if (values.size() == 1) {
    out << values[0];
  } else {
    out << values;
  }
}

}  // namespace

Expectations read_expectations(const std::filesystem::path& path) {
  const YamlFile file(path);
  if (file.documents().empty())
    throw Error(ErrorKind::malformed, "this expectations file is empty", {}, {path.string(), 1, 1});
  Expectations expectations;
  for (const YAML::Node& document : file.documents()) {
    const YamlMap keys =
        file.document(document, "an expectations file", kExpectationsFormat, kExpectationsKeys);
    if (const YAML::Node* coverage = find(keys, "coverage");
        coverage != nullptr && !coverage->IsNull())
      read_coverage(file, *coverage, expectations.coverage);
    const YAML::Node& entries = file.required(keys, "expectations", document);
    if (entries.IsNull()) continue;
    for (const YAML::Node& node : file.list(entries, "expectations"))
      expectations.entries.push_back(read_entry(file, node));
  }
  return expectations;
}

std::string to_yaml(const Expectations& expectations) {
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << kExpectationsFormat << "expectations" << YAML::BeginSeq;
  for (const Expectation& entry : expectations.entries) {
    std::vector<std::string> verdicts;
    for (const Verdict verdict : entry.verdicts) verdicts.emplace_back(name_of(verdict));
    emit_one_or_more(out << YAML::BeginMap << "cases", entry.cases);
    emit_one_or_more(out << "verdict", verdicts);
    out << "reason" << YAML::DoubleQuoted << entry.reason;
    if (entry.flaky) out << "flaky" << true;
    out << YAML::EndMap;
  }
  out << YAML::EndSeq;
  if (!expectations.coverage.folders().empty()) emit_coverage(out, expectations.coverage);
  out << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

std::vector<std::string> unmatched_globs(const Expectations& expectations,
                                         const std::set<std::string>& names) {
  std::vector<std::string> unmatched;
  for (const Expectation& entry : expectations.entries) {
    for (const std::string& glob : entry.cases) {
      const auto matches = [&](const std::string& name) { return matches_any(name, {&glob, 1}); };
      if (std::ranges::none_of(names, matches)) unmatched.push_back(glob);
    }
  }
  return unmatched;
}

const Expectation* Policy::excuse(const std::string& name, Verdict verdict) const {
  const auto found = std::ranges::find_if(expectations.entries, [&](const Expectation& entry) {
    return (entry.verdicts.contains(verdict) || (verdict == Verdict::pass && entry.flaky)) &&
           matches_any(name, entry.cases);
  });
  return found == expectations.entries.end() ? nullptr : &*found;
}

Appraisal Policy::appraise(const std::string& name, Verdict verdict) const {
  if (const Expectation* entry = excuse(name, verdict))
    return verdict == Verdict::pass ? Appraisal() : Appraisal{Status::expected, entry->reason};
  if (fail_on.contains(verdict)) return {Status::unexpected};
  const bool is_unchecked = verdict == Verdict::unsupported || verdict == Verdict::undecided;
  if (is_unchecked && expectations.coverage.has(name)) return {Status::lost};
  for (const Expectation& entry : expectations.entries) {
    if (verdict == Verdict::pass && matches_any(name, entry.cases))
      return {Status::unexpected_pass, entry.reason};
  }
  return {};
}

}  // namespace optruth
