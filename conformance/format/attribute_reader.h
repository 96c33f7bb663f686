#pragma once

#include "conformance/format/yaml_file.h"
#include "spec/registry/attribute_value.h"

namespace optruth {

// The value's own form decides its kind. set_attribute() then holds it to the op's field.
AttributeValue read_attribute(const YamlFile& file, const YAML::Node& node, std::string_view name);

}  // namespace optruth
