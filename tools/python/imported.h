#pragma once

#include <nanobind/nanobind.h>

namespace optruth::python {

namespace nb = nanobind;

// Imported at its first use, and kept for good, since Python may be gone before static destructors
// run. The GIL guards it: an import lets that go, so a static's own guard could deadlock.
class Imported {
 public:
  constexpr Imported(const char* module, const char* name) noexcept
      : module_(module), name_(name) {}

  nb::handle operator*() {
    if (object_ == nullptr)
      object_ = nb::object(nb::module_::import_(module_).attr(name_)).release().ptr();
    return object_;
  }

 private:
  const char* module_;
  const char* name_;
  PyObject* object_ = nullptr;
};

}  // namespace optruth::python
