#include "conformance/backends/built_in_backends.h"

#include <utility>

#include "conformance/backends/device_worker.h"
#include "conformance/backends/guarded_run.h"
#include "conformance/backends/replies.h"
#include "conformance/runner/differences.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/placements.h"
#include "optruth/cpu.h"

namespace optruth {
namespace {

class BuiltIn : public Backend {
 public:
  explicit BuiltIn(std::string name)
      : declared_{.name = std::move(name),
                  .version = OPTRUTH_VERSION,
                  .is_built_in = true,
                  .reads_op = true,
                  .dialects = {Dialect::hlo, Dialect::stablehlo},
                  .validates = true} {}

  const Declarations& declarations() const final { return declared_; }

  Reply run(const Request& request) final {
    return reply_of([&](Reply& reply) { return compute(request, reply.interpreted); });
  }

 protected:
  virtual Tensors compute(const Request& request, std::set<std::string>& interpreted) = 0;

  static Tensors evaluate(const Request& request, const Evaluation& how) {
    if (request.program != nullptr) return evaluate_program(*request.program, request.inputs, how);
    return evaluate_program(program_of(request.test, request.inputs), request.inputs, how);
  }

 private:
  Declarations declared_;
};

class InterpreterBackend final : public BuiltIn {
 public:
  using BuiltIn::BuiltIn;

 private:
  Tensors compute(const Request& request, std::set<std::string>& /*interpreted*/) override {
    return evaluate(request, {request.test.semantics, request.limits});
  }
};

// A library's fast paths, with the interpreter for whatever has none.
class FastBackend : public BuiltIn {
 public:
  using BuiltIn::BuiltIn;

 private:
  virtual bool has_fast_path(const Op& op) const = 0;
  virtual Tensors run_op(const Op& op, const Tensors& inputs, const PlanOptions& options,
                         const Limits& limits) = 0;

  // Empty if the library has no fast path for it.
  std::optional<Op> fast_op(const AnyOp& op) const {
    std::optional<Op> known = public_op(op);
    return known && has_fast_path(*known) ? known : std::nullopt;
  }

  Tensors compute(const Request& request, std::set<std::string>& interpreted) final {
    const PlanOptions options{request.test.semantics};
    // A lone op goes straight to the library, so that the library's own refusals are checked too.
    const auto* lone = std::get_if<AnyOp>(&request.test.subject);
    if (const std::optional<Op> op = lone == nullptr ? std::nullopt : fast_op(*lone))
      return run_op(*op, request.inputs, options, request.limits);
    const auto delegate = [&](const Apply& apply, const Tensors& inputs) -> std::optional<Tensors> {
      if (const std::optional<Op> op = apply.is_custom() ? std::nullopt : fast_op(apply.op))
        return run_op(*op, inputs, options, request.limits);
      interpreted.insert(fmt::format("{}{}", apply.op.name(),
                                     apply.is_custom() ? " with a custom computation" : ""));
      return std::nullopt;
    };
    return evaluate(request, {options.semantics, request.limits, delegate});
  }
};

class CpuBackend final : public FastBackend {
 public:
  using FastBackend::FastBackend;

 private:
  bool has_fast_path(const Op& op) const override { return cpu::has_fast_path(op); }
  Tensors run_op(const Op& op, const Tensors& inputs, const PlanOptions& options,
                 const Limits& limits) override {
    return run_guarded(op, inputs, options, limits);
  }
};

class CudaBackend final : public FastBackend {
 public:
  explicit CudaBackend(const BackendOptions& options)
      : FastBackend(options.name), device_(device_named(options.name)), worker_(options) {}

 private:
  bool has_fast_path(const Op& op) const override { return device_.has_fast_path(op); }

  Tensors run_op(const Op& op, const Tensors& inputs, const PlanOptions& options,
                 const Limits& limits) override {
    std::vector<Tensors> results = worker_.run_each_way(op, inputs, options.semantics, limits);
    // The kernels that only read do not rely on a promise.
    if (AnyOp resolved = op; has_attribute(resolved.definition(), Meaning::unique_promise)) {
      resolve_op(resolved, shapes_of(inputs));
      if (breaks_promise(resolved, inputs)) {
        fail(ErrorKind::unsupported,
             "the indices break a promise that the CUDA kernels rely on, so any values may result");
      }
    }
    if (results[0] != results[1]) {
      fail(ErrorKind::device, "it gave other results on aligned memory than on unaligned\n{}",
           describe_differences(results[0], results[1]));
    }
    return std::move(results[0]);
  }

  Device device_;
  DeviceWorker worker_;
};

}  // namespace

std::unique_ptr<Backend> make_built_in_backend(const BackendOptions& options) {
  const std::string& name = options.name;
  if (name == "interpreter") return std::make_unique<InterpreterBackend>(name);
  if (name == "cpu") return std::make_unique<CpuBackend>(name);
  return std::make_unique<CudaBackend>(options);
}

}  // namespace optruth
