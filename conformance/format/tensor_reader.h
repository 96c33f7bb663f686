#pragma once

#include "conformance/format/case.h"
#include "conformance/format/yaml_file.h"

namespace optruth {

// Reads `{dtype, shape, data}` and its other forms. Every fault is found now, not when it is made.
LazyTensor read_tensor(const YamlFile& file, const YAML::Node& node, const Limits& limits);

}  // namespace optruth
