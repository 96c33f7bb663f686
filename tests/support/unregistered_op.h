#pragma once

#include "spec/registry/registry.h"

namespace optruth {

// Completes the definition of an op that only a test has. It gets no hooks in the other layers.
inline OpDefinition unregistered_op(OpDefinition definition) {
  complete(definition, find_op("while")->entry);
  return definition;
}

}  // namespace optruth
