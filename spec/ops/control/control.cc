// A program holds these as instructions of their own, and its builder checks their constraints.
#include "spec/registry/definition.h"

namespace optruth::control_op {

OpDefinitions definitions() {
  const auto control = [](std::string_view name, std::string_view hlo_name, std::string_view page) {
    return OpDefinition{.name = name,
                        .hlo_name = hlo_name,
                        .family = Family::control,
                        .page = page,
                        .op_class = OpClass::control,
                        .availability = Availability::in_text};
  };
  return {control("while", "while", "while"), control("if", "conditional", "case"),
          control("case", "conditional", "case"), control("call", "call", "call"),
          control("map", "map", "map")};
}

}  // namespace optruth::control_op
