#include "conformance/backends/profile.h"

#include <cmath>
#include <cstdio>

#include <fmt/ranges.h>
#include "conformance/backends/interruption.h"
#include "conformance/backends/measuring/measurement.h"
#include "conformance/format/printable.h"
#include "interpreter/formats/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

constexpr std::array kMeasuredTypes = {DType::bf16, DType::f16, DType::f32, DType::f64};

// Prints what it measures, and changes the back end's declared profile to fit.
class Profiler {
 public:
  explicit Profiler(Backend& backend)
      : backend_(backend), profile_(backend.declarations().freedoms) {}

  void run() {
    fmt::print(kTypeRow, "type", "subnormals", "a product's operands", "its accumulator",
               "that of a sum");
    for (const DType dtype : kMeasuredTypes) add_type(dtype);
    fmt::print(kTypeRow, name(DType::f8e5m2), "", "",
               cell("products of f8e5m2", [&] { return add_small_products(); }), "");
    say("\n");
    fmt::print(kFunctionRow, "function", "type", "inputs", "worst ULPs", "at");
    add_function(std::nullopt);
    for (const MathRow& row : kMathTable) {
      if (row.is_approximated()) add_function(row.kind);
    }
    for (const auto& [reason, items] : unmeasured_)
      say("\nNot measured ({}): {}.\n", reason, fmt::join(items, ", "));
    if (has_wrong_)
      say("\nA wrong result is NaN in the wrong place, or has lost half of its bits. The profile "
          "keeps the declared figure there.\n");
  }

  bool has_measured() const { return has_measured_; }
  const Freedoms& profile() const { return profile_; }

 private:
  static constexpr std::string_view kTypeRow = "{:<8}{:<12}{:<22}{:<24}{}\n";
  static constexpr std::string_view kFunctionRow = "{:<23}{:<6}{:>7}{:>12}  {}\n";

  // Gives "-" for what the back end cannot do, and notes why.
  std::string cell(const std::string& what, const std::function<std::string()>& measure) {
    if (interruption() != 0) throw Interrupted();
    try {
      std::string text = measure();
      has_measured_ = true;
      return text;
    } catch (const Error& error) {
      const std::string& message = error.message();
      const std::string reason = message.starts_with("it does not declare")
                                     ? "it does not declare them"
                                     : printable(excerpt(message));
      unmeasured_[reason].push_back(what);
      return "-";
    }
  }

  static std::string accumulator_text(const ProductPrecision& found) {
    return fmt::format("{}{} bits{}", found.accumulator_is_wider ? "at least " : "",
                       found.accumulator_bits, found.truncates ? ", cut" : "");
  }

  void add_type(DType dtype) {
    const std::string flushing = cell(fmt::format("flushing of {}", dtype), [&] {
      const bool flushes = flushes_subnormals(backend_, dtype);
      if (flushes && !declares(profile_.flushes_subnormals, dtype))
        profile_.flushes_subnormals.push_back(dtype);
      return flushes ? "flushed" : "kept";
    });
    std::string operands = "-";
    const std::string products = cell(fmt::format("products of {}", dtype), [&] {
      const ProductPrecision found = measure_products(backend_, dtype);
      add_products(dtype, found);
      operands = fmt::format("{} bits", found.operand_bits);
      return accumulator_text(found);
    });
    fmt::print(kTypeRow, name(dtype), flushing, operands, products,
               cell(fmt::format("sums of {}", dtype),
                    [&] { return accumulator_text(measure_sums(backend_, dtype)); }));
  }

  void add_products(DType dtype, const ProductPrecision& found) {
    const int own = info(dtype).mantissa_bits + 1;
    profile_.product_operands.erase(dtype);
    for (const WorkingType narrow :
         {as_working_type(DType::bf16), WorkingType::tf32, as_working_type(DType::f32)}) {
      if (found.operand_bits < own && precision_of(narrow) <= found.operand_bits)
        profile_.product_operands[dtype] = narrow;
    }
    if (own < 24)
      profile_.product_accumulates_in[dtype] = found.accumulator_bits >= 24 ? DType::f32 : dtype;
    profile_.truncates_products.erase(dtype);
    // A sum in its own type may be rounded between blocks that are cut to the bits of f32.
    if (found.truncates) profile_.truncates_products[dtype] = 23;
  }

  std::string add_small_products() {
    const ProductPrecision found = measure_products(backend_, DType::f8e5m2);
    for (const ElementType& type : kElementTypes) {
      if (!type.is(kFloat) || type.bits > 8) continue;
      profile_.truncates_products.erase(type.dtype);
      if (found.truncates)
        profile_.truncates_products[type.dtype] = std::clamp(found.accumulator_bits - 1, 1, 23);
    }
    return accumulator_text(found);
  }

  // A sample may miss the worst input, so it gets half as much again. IEEE 754 asks that quotients
  // and roots round correctly, so a sample in which they do is believed.
  static double figure_for(const FunctionError& found, std::optional<Math> function) {
    const bool is_believed = found.is_exhaustive || (found.worst_ulps <= 0.5 &&
                                                     function.value_or(Math::sqrt) == Math::sqrt);
    return std::max(std::ceil(2 * (is_believed ? 1 : 1.5) * found.worst_ulps) / 2,
                    is_believed ? 0.5 : 1);
  }

  void add_function(std::optional<Math> function) {
    const std::string_view op = function ? row_of(*function).name : "divide";
    for (const DType dtype : kMeasuredTypes) {
      cell(fmt::format("{} of {}", op, dtype), [&] {
        const FunctionError found = measure_function(backend_, function, dtype,
                                                     declares(profile_.flushes_subnormals, dtype));
        fmt::print(kFunctionRow, op, name(dtype), found.inputs,
                   fmt::format("{:.3g}", found.worst_ulps),
                   found.worst_input +
                       (found.wrong > 0 ? fmt::format("; {} are wrong", found.wrong) : ""));
        std::fflush(stdout);
        has_wrong_ |= found.wrong > 0;
        if (found.wrong == 0) set_ulps(function, dtype, figure_for(found, function));
        return "";
      });
    }
  }

  void set_ulps(std::optional<Math> function, DType dtype, double ulps) {
    if (function) {
      profile_.function_ulps.at(*function, dtype) = static_cast<float>(ulps);
    } else if (ulps > kCorrectlyRounded) {
      profile_.division_ulps[dtype] = ulps;
    } else {
      profile_.division_ulps.erase(dtype);
    }
  }

  Backend& backend_;
  Freedoms profile_;
  std::map<std::string, std::vector<std::string>> unmeasured_;
  bool has_measured_ = false;
  bool has_wrong_ = false;
};

}  // namespace

int profile(const ProfileOptions& options) {
  require_free_outputs({options.output}, files_named_by(options.backend));
  catch_interruptions();
  const std::unique_ptr<Backend> backend = make_backend(options.backend);
  Profiler profiler(*backend);
  profiler.run();
  if (!profiler.has_measured())
    fail(ErrorKind::unsupported, "nothing could be measured, so there is no profile");
  const Declarations& declared = backend->declarations();
  const std::string text = profile_text(
      profiler.profile(), fmt::format("Measured on {} {}", declared.name, declared.version));
  if (options.output.empty()) {
    say("\n{}", text);
  } else {
    write_file(options.output, text);
    say("\nWrote the profile to {}.\n", options.output.string());
  }
  return 0;
}

}  // namespace optruth::cli
