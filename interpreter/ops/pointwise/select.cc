#include "interpreter/eval/implementation.h"
#include "interpreter/explain/narration.h"

namespace optruth::select_op {
namespace {

Scalar element(const Select& /*op*/, const PointwiseOperands& x) {
  return x[0].bits != 0 ? x[1] : x[2];
}

void explain(const AnyOp& /*op*/, Narration& story) {
  story.say("the mask is " +
            story.quote({0, story.inputs()[0].dims().empty() ? 0 : story.offset()}));
  story.tell_taken(*story.moved_element(), "select.picks");
}

}  // namespace

OpImplementation implementation() { return {.pointwise = {typed<element>}, .explain = explain}; }

}  // namespace optruth::select_op
