// The lines of docs/protocol.md. The readers throw `malformed`.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "conformance/backends/offer.h"

namespace optruth {

Declarations read_greeting(std::string_view line);

// With a folder, large tensors travel as files in it.
std::string write_request(std::int64_t id, const Offer& offer, const Tensors& inputs,
                          const std::filesystem::path& folder = {});

Reply read_reply(std::string_view line, std::int64_t id, const std::filesystem::path& folder = {});

}  // namespace optruth
