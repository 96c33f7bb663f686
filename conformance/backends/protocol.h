// The lines of docs/protocol.md. The readers throw `malformed`.
#pragma once

#include <string>
#include <string_view>

#include "conformance/backends/offer.h"

namespace optruth {

Declarations read_greeting(std::string_view line);

std::string write_request(std::int64_t id, const Offer& offer, const Tensors& inputs);

Reply read_reply(std::string_view line, std::int64_t id);

}  // namespace optruth
