// What Python can ask of an op.
#pragma once

#include <string>

#include "optruth/cpu.h"
#include "spec/registry/registry.h"
#include "tools/python/arrays.h"
#include "tools/python/threads.h"

namespace optruth::python {

enum class Engine : std::uint8_t {
  fast_path,
  interpreter,
  stand_in,  // The interpreter, where the caller could have hoped for a fast path.
};

struct CallResult {
  nb::object result;
  // If the same plan serves any call with such inputs: that, and the inputs as it read them.
  std::optional<cpu::Plan> plan{};
  Arrays inputs{};
};

CallResult call_op(const OpDefinition& definition, Engine engine, const nb::tuple& inputs,
                   const nb::dict& keywords);

// It supplies the workspace. A brief run keeps the GIL, since to
// let it go would take about as long.
void run_plan(const cpu::Plan& plan, std::span<const InputView> inputs,
              std::span<const OutputView> outputs, const Threads& threads, bool is_brief = false);

// The verdict, or the grade of a pass; and the details. An empty `profile` is none.
nb::tuple judge(const std::string& op_name, const nb::tuple& inputs, nb::handle outputs,
                const nb::dict& keywords, const std::string& profile, const nb::dict& profile_keys,
                bool strict, bool proof_only);

}  // namespace optruth::python
