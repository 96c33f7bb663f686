#include "conformance/reports/json.h"

#include "conformance/backends/json_values.h"
#include "conformance/backends/profile.h"

namespace optruth {
namespace {

template <class Types>
Json type_names(const Types& dtypes) {
  Json names = Json::array();
  for (const DType dtype : dtypes) names.push_back(name(dtype));
  return names;
}

Json case_json(const CaseResult& result) {
  const Case& test = *result.test;
  const Outcome& outcome = result.outcome;
  Json json = {{"name", test.name},
               {"file", test.location.file},
               {"line", test.location.line},
               {"op", op_of(test)},
               {"rules", test.rules},
               {"verdict", name_of(outcome.verdict)},
               {"grade", outcome.grade ? Json(name_of(*outcome.grade)) : Json()},
               {"detail", detail_of(result)},
               {"known_failure", result.appraisal.status == Status::expected},
               {"fails_the_run", result.is_surprise()},
               {"interpreted", outcome.interpreted}};
  // What `optruth merge` needs to tell the rest; most cases have none of it.
  const auto set_if = [&](bool holds, const char* key, const Json& value) {
    if (holds) json[key] = value;
  };
  set_if(result.appraisal.status != Status::fine, "status", name_of(result.appraisal.status));
  set_if(!result.appraisal.reason.empty(), "reason", result.appraisal.reason);
  set_if(outcome.fault != Fault::none, "fault", name_of(outcome.fault));
  set_if(!result.explain.empty(), "explain", result.explain);
  set_if(outcome.verdict != Verdict::pass, "input_elements", result.input_elements);
  set_if(outcome.bad_input, "bad_input", true);
  set_if(outcome.verdict == Verdict::unsupported, "declined", outcome.declined);
  set_if(!outcome.left_out.empty(), "left_out", outcome.left_out);
  set_if(outcome.expects_another_result, "expects_another_result", true);
  return json;
}

}  // namespace

Json backend_json(const Declarations& declared) {
  Json json = {{"name", declared.name}, {"version", declared.version}};
  if (declared.is_built_in) return json;
  Json& reads = json["reads"] = declared.reads_op ? Json::array({"op"}) : Json::array();
  for (const Dialect dialect : declared.dialects) reads.push_back(name_of(dialect));
  json["semantics"] = name_of(declared.freedoms.semantics);
  if (declared.ops) json["ops"] = *declared.ops;
  if (declared.dtypes) json["dtypes"] = type_names(*declared.dtypes);
  if (declared.index_dtypes) json["index_dtypes"] = type_names(*declared.index_dtypes);
  json["in_range_indices_only"] = declared.in_range_indices_only;
  json["validates"] = declared.validates;
  for (const NamedAttribute& key : describe_profile(declared.freedoms).members)
    json[key.name] = to_json_value<Json>(key.value);
  return json;
}

std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json shards_json(const Shards& shards) {
  Json json = {{"count", shards.count}, {"indices", shards.indices}};
  if (shards.count > 1) json["run"] = shards.run;
  return json;
}

std::string to_json(const Report& report) { return to_text(report_json(report)); }

Json report_json(const Report& report) {
  Json json = {{"format", 1},
               {"backend", backend_json(report.backend)},
               {"summary", summary_json(report)},
               {"cases", Json::array()},
               {"input_errors", Json::array()},
               {"cut_short", report.cut_short.empty() ? Json() : Json(report.cut_short)},
               {"unmatched_expectations", report.unmatched_expectations},
               {"shards", shards_json(report.shards)}};
  for (const CaseResult& result : report.results) json["cases"].push_back(case_json(result));
  for (const Error& error : report.input_errors) json["input_errors"].push_back(error.what());
  return json;
}

}  // namespace optruth
