#include "conformance/runner/expectations.h"

#include <algorithm>

#include "conformance/format/printable.h"
#include "conformance/format/suite.h"
#include "conformance/format/yaml_file.h"

namespace optruth {
namespace {

constexpr int kExpectationsFormat = 1;
constexpr auto kExpectationsKeys =
    std::to_array<std::string_view>({"format", "expectations", "anchors"});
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

// The glob that matches just this name.
std::string literally(const std::string& name) {
  std::string glob;
  for (const char c : name)
    glob += std::string_view("*?[\\").find(c) == std::string_view::npos ? std::string{c}
                                                                        : std::string{'\\', c};
  return glob;
}

// A glob that covers a case which now does something else gives way to the names that still hold.
std::vector<std::string> globs_that_hold(const Expectation& entry,
                                         std::span<const NamedOutcome> outcomes) {
  std::vector<std::string> globs;
  for (const std::string& glob : entry.cases) {
    std::vector<std::string> holding;
    bool some_passed = false;
    bool some_differ = false;
    for (const auto& [name, outcome] : outcomes) {
      if (!matches_any(name, {&glob, 1})) continue;
      const bool holds = outcome == nullptr || entry.verdicts.contains(outcome->verdict);
      if (holds) holding.push_back(literally(name));
      some_differ |= !holds;
      some_passed |= !holds && outcome->verdict == Verdict::pass;
    }
    const bool is_stale = !entry.flaky && (some_passed || (some_differ && holding.empty()));
    if (!is_stale) holding = {glob};
    globs.insert(globs.end(), holding.begin(), holding.end());
  }
  return globs;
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
    const YAML::Node& entries = file.required(keys, "expectations", document);
    if (entries.IsNull()) continue;
    for (const YAML::Node& node : file.list(entries, "expectations"))
      expectations.push_back(read_entry(file, node));
  }
  return expectations;
}

std::string to_yaml(const Expectations& expectations) {
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << kExpectationsFormat << "expectations" << YAML::BeginSeq;
  for (const Expectation& entry : expectations) {
    std::vector<std::string> verdicts;
    for (const Verdict verdict : entry.verdicts) verdicts.emplace_back(name_of(verdict));
    emit_one_or_more(out << YAML::BeginMap << "cases", entry.cases);
    emit_one_or_more(out << "verdict", verdicts);
    out << "reason" << YAML::DoubleQuoted << entry.reason;
    if (entry.flaky) out << "flaky" << true;
    out << YAML::EndMap;
  }
  out << YAML::EndSeq << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

Appraisal Policy::appraise(const std::string& name, Verdict verdict) const {
  Appraisal appraisal{fail_on.contains(verdict) ? Status::unexpected : Status::fine};
  for (const Expectation& entry : expectations) {
    if (!matches_any(name, entry.cases)) continue;
    const bool may_pass = entry.flaky || entry.verdicts.contains(Verdict::pass);
    if (verdict == Verdict::pass && may_pass) return {};
    if (entry.verdicts.contains(verdict)) return {Status::expected, entry.reason};
    if (verdict == Verdict::pass) appraisal = {Status::unexpected_pass, entry.reason};
  }
  return appraisal;
}

Expectations updated(const Policy& policy, std::span<const NamedOutcome> outcomes) {
  Expectations kept;
  for (Expectation entry : policy.expectations) {
    entry.cases = globs_that_hold(entry, outcomes);
    if (!entry.cases.empty()) kept.push_back(std::move(entry));
  }
  for (const auto& [name, outcome] : outcomes) {
    if (outcome == nullptr || outcome->bad_input ||
        policy.appraise(name, outcome->verdict).status != Status::unexpected)
      continue;
    kept.push_back({{literally(name)},
                    {outcome->verdict},
                    printable(outcome->detail.substr(0, outcome->detail.find('\n')))});
  }
  return kept;
}

}  // namespace optruth
