#include "fastpath/c/status.h"

#include <array>
#include <cstdio>
#include <new>

namespace optruth::c {
namespace {

// Of a fixed size, so that keeping a message cannot itself fail.
thread_local std::array<char, 1024> last_message;
thread_local std::array<char, 128> last_rule;

optruth_status keep(optruth_status status, const char* message, const char* rule = "") {
  std::snprintf(last_message.data(), last_message.size(), "%s", message);
  std::snprintf(last_rule.data(), last_rule.size(), "%s", rule);
  return status;
}

optruth_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::malformed:
      return OPTRUTH_MALFORMED;
    case ErrorKind::invalid:
      return OPTRUTH_INVALID;
    case ErrorKind::out_of_range:
      return OPTRUTH_OUT_OF_RANGE;
    case ErrorKind::unsupported:
      return OPTRUTH_UNSUPPORTED;
    case ErrorKind::limit:
      return OPTRUTH_LIMIT;
    case ErrorKind::device:
      break;
  }
  return OPTRUTH_INTERNAL;
}

}  // namespace

optruth_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return keep(status_of(error.kind()), error.what(), error.rule().c_str());
  } catch (const std::bad_alloc&) {
    return keep(OPTRUTH_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return keep(OPTRUTH_INTERNAL, error.what());
  } catch (...) {
    return keep(OPTRUTH_INTERNAL, "an exception of an unknown type");
  }
}

}  // namespace optruth::c

const char* optruth_last_message() { return optruth::c::last_message.data(); }

const char* optruth_last_rule() { return optruth::c::last_rule.data(); }

const char* optruth_version() { return OPTRUTH_VERSION; }
