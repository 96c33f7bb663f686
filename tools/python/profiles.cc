#include "tools/python/profiles.h"

#include <nanobind/stl/string_view.h>

#include "conformance/backends/profile.h"
#include "tools/python/arguments.h"

namespace optruth::python {
namespace {

// A type may be given as one of an array library, in a list, and on either side of a map.
AttributeValue profile_value(std::string_view key, nb::handle value) {
  const auto type_name = [&](nb::handle type) { return format_attribute(type_value(key, type)); };
  if (PyBool_Check(value.ptr()) || PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()))
    return attribute_value(key, value);
  if (PyList_Check(value.ptr()) || PyTuple_Check(value.ptr())) {
    Words types;
    for (const nb::handle type : value) types.push_back(type_name(type));
    return types;
  }
  if (!PyDict_Check(value.ptr())) return type_name(value);
  if (Py_EnterRecursiveCall(" in a profile") != 0) throw nb::python_error();
  const std::shared_ptr<void> leave(nullptr, [](void*) { Py_LeaveRecursiveCall(); });
  Record record;
  for (const auto& [name, member] : nb::borrow<nb::dict>(value))
    record.members.push_back({type_name(name), profile_value(key, member)});
  return record;
}

}  // namespace

Freedoms read_freedoms(const std::string& profile, const nb::dict& keys, Semantics semantics) {
  Freedoms freedoms = profile.empty() ? Freedoms() : load_profile(profile);
  freedoms.semantics = semantics;
  for (const auto& [key, value] : keys) {
    const auto name = nb::cast<std::string_view>(key);
    const AttributeValue given = profile_value(name, value);
    const auto* lone_type = std::get_if<std::string>(&given);
    set_profile_key(freedoms, name, lone_type != nullptr ? Words{*lone_type} : given);
  }
  return freedoms;
}

}  // namespace optruth::python
