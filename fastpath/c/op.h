#pragma once

#include "optruth/c_api.h"
#include "optruth/plan.h"
#include "spec/registry/registry.h"

struct optruth_op {
  optruth::AnyOp op;
  optruth::Attributes given{};  // So that a plan can name a required one that is missing.
  optruth::PlanOptions options{};
};
