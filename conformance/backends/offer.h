#pragma once

#include <map>
#include <optional>
#include <string>

#include "conformance/backends/backend.h"

namespace optruth {

// A case in those of a back end's forms that it has.
struct Offer {
  std::optional<AnyOp> op{};  // With every default filled in, and padding as pairs.
  std::map<Dialect, std::string> texts{};
};

// Throws `unsupported`, with the reason, for a case that the declarations rule out.
Offer offer_for(const Request& request, const Declarations& declared);

}  // namespace optruth
