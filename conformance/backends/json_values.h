// Attribute values to and from JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "spec/registry/attribute_value.h"
#include "spec/types/errors.h"
#include "spec/types/overloaded.h"

namespace optruth {

template <class AnyJson>
AnyJson to_json_value(const AttributeValue& value) {
  return std::visit(Overloaded{[](const Record& record) {
                                 AnyJson members = AnyJson::object();
                                 for (const NamedAttribute& each : record.members)
                                   members[each.name] = to_json_value<AnyJson>(each.value);
                                 return members;
                               },
                               [](const auto& plain) { return AnyJson(plain); }},
                    value);
}

// Throws `malformed` for a list of anything but strings.
inline AttributeValue from_json_value(std::string_view key, const nlohmann::json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array() && std::ranges::all_of(json, &nlohmann::json::is_string))
    return json.get<Words>();
  if (!json.is_object()) fail(ErrorKind::malformed, "\"{}\" must be a list of strings", key);
  Record record;
  for (const auto& item : json.items())
    record.members.push_back({item.key(), from_json_value(key, item.value())});
  return record;
}

}  // namespace optruth
