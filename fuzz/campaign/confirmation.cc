#include "fuzz/campaign/confirmation.h"

#include "conformance/format/generated_tensors.h"

namespace optruth::fuzz {

Outcome run_and_confirm(Case test, Backend& backend, const Judging& judging) {
  constexpr int kTries = 3;
  Outcome outcome = run_case(test, backend, judging);
  if (outcome.fault != Fault::inaccurate) return outcome;
  std::uint64_t seed = 0;
  for (int run = 0; run < kTries; ++run) {
    // A scalar may be an init, which must stay neutral.
    for (LazyTensor& input : test.inputs) {
      const ElementType& type = info(input.shape.dtype());
      if (type.is(kFloat) && type.has_sign() && input.shape.rank() > 0)
        input = random_tensor(input.shape, ++seed, "-2", "2");
    }
    if (run_case(test, backend, judging).verdict == Verdict::fail) return outcome;
  }
  return {Verdict::undecided, outcome.detail + "\nIt was accurate on fresh data."};
}

}  // namespace optruth::fuzz
