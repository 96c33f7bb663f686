#pragma once

#include <functional>
#include <optional>

#include "conformance/backends/backend.h"
#include "interpreter/eval/invocation.h"

namespace optruth {

// A third party's back end, as the runner sees it: the interpreter, with some ops done otherwise.
class VariantBackend final : public Backend {
 public:
  // It gets an op with named attributes, and may leave it to the interpreter.
  using Variation = std::function<std::optional<Tensors>(AnyOp op, Invocation call)>;

  explicit VariantBackend(Variation variation,
                          Declarations declared = {.name = "variant",
                                                   .reads_op = true,
                                                   .dialects = {Dialect::stablehlo}})
      : variation_(std::move(variation)), declared_(std::move(declared)) {}

  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& request) override;

 private:
  Variation variation_;
  Declarations declared_;
};

// How a back end combines the terms that meet in one element. terms[0] is the operand's, or the
// init.
using Folding =
    std::function<Scalar(Combiner combiner, std::vector<Scalar> terms, std::int64_t target)>;
// Does every scatter, select_and_scatter and reduction that way.
VariantBackend::Variation refolding(Folding folding);

Scalar fold_left(Combiner combiner, const std::vector<Scalar>& terms);

// Ways that use only legal freedoms: "reverse", "shuffle", "tree" and "widen".
Folding lawful_folding(std::string_view way);

}  // namespace optruth
