// Turns exceptions into statuses, so that none crosses the C interface.
#pragma once

#include <span>

#include "optruth/c_api.h"
#include "spec/types/errors.h"

namespace optruth::c {

// Within a catch block. It keeps the message for optruth_last_message().
optruth_status status_of_exception() noexcept;

template <class Call>
optruth_status guarded(const Call& call) noexcept {
  try {
    call();
    return OPTRUTH_OK;
  } catch (...) {
    return status_of_exception();
  }
}

template <class T>
T* not_null(T* pointer, std::string_view name) {
  if (pointer == nullptr) fail(ErrorKind::malformed, "{} is null", name);
  return pointer;
}

// An empty list may be null.
template <class T>
std::span<T> list_at(T* first, std::size_t count, std::string_view name) {
  return {count == 0 ? first : not_null(first, name), count};
}

}  // namespace optruth::c
