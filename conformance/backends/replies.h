// Exceptions of the back ends that come with the program, as their replies.
#pragma once

#include "conformance/backends/backend.h"
#include "conformance/backends/guarded_buffer.h"

namespace optruth {

// One op of a case got this reply, which has no results, and so the case does.
struct FailedOp : std::runtime_error {
  explicit FailedOp(const Reply& reply) : std::runtime_error(reply.detail), kind(reply.kind) {}
  Reply::Kind kind;
};

// compute(reply) gives the outputs.
template <class Compute>
Reply reply_of(const Compute& compute) {
  Reply reply;
  try {
    reply.outputs = compute(reply);
  } catch (const Error& error) {
    const bool rejects =
        error.kind() == ErrorKind::invalid || error.kind() == ErrorKind::out_of_range;
    reply.kind = rejects ? Reply::Kind::rejected : Reply::Kind::error;
    if (error.kind() == ErrorKind::unsupported) reply.kind = Reply::Kind::unsupported;
    reply.detail = error.what();
  } catch (const StrayWrite& error) {
    reply = {.kind = Reply::Kind::error, .detail = error.what()};
  } catch (const FailedOp& failed) {
    reply = {.kind = failed.kind, .detail = failed.what()};
  }
  return reply;
}

}  // namespace optruth
