// The lines of docs/protocol.md. The readers throw `malformed`.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "conformance/backends/offer.h"

namespace optruth {

Declarations read_greeting(std::string_view line);

// With a folder, large tensors travel as files in it.
// `settings` are further keys, for optruth's own workers.
std::string write_request(std::int64_t id, const Offer& offer, const Tensors& inputs,
                          const std::filesystem::path& folder = {},
                          const Attributes& settings = {});

Reply read_reply(std::string_view line, std::int64_t id, const std::filesystem::path& folder = {});

// The other side, for those workers. Their requests have the form `op`, and no files.
struct OpRequest {
  std::int64_t id;
  AnyOp op;
  Tensors inputs{};
  Attributes settings{};
};
OpRequest read_op_request(std::string_view line);
std::string write_reply(std::int64_t id, const Reply& reply);

}  // namespace optruth
