// What `optruth locate` found, for the terminal, as JSON, and as a page.
#pragma once

#include "conformance/model/locate/locate.h"

namespace optruth {

struct LocationReport {
  std::string model;  // Its file.
  Declarations backend;
  locate::Search search;
  std::string case_file{};
  std::string shrunk_file{};
  std::string why_not_shrunk{};
};

// The later instructions that are wrong, each once, by their op.
std::vector<std::pair<std::string, std::vector<locate::Place>>> later_faults(
    const locate::Search& search);

std::string to_text(const LocationReport& report);
std::string to_json(const LocationReport& report);
std::string to_html(const LocationReport& report);

}  // namespace optruth
