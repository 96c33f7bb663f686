// What the JSON reports of a check and of a fuzz campaign share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "conformance/reports/report.h"

namespace optruth {

using Json = nlohmann::ordered_json;

Json backend_json(const Declarations& declared);
Json shards_json(const Shards& shards);
Json report_json(const Report& report);

// Every verdict and grade, with count(verdict) or count(grade).
template <class Counts>
Json summary_json(const Counts& counts) {
  Json summary;
  for (std::size_t i = 0; i < kNames<Verdict>.size(); ++i)
    summary[std::string(kNames<Verdict>[i])] = counts.count(static_cast<Verdict>(i));
  for (std::size_t i = 0; i < kNames<Grade>.size(); ++i)
    summary[std::string(kNames<Grade>[i])] = counts.count(static_cast<Grade>(i));
  return summary;
}

std::string to_text(const Json& json);

}  // namespace optruth
