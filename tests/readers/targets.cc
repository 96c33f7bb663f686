// The libFuzzer targets. A reader may throw an Error, and must do nothing else that is wrong.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <ranges>

#include "conformance/backends/profile.h"
#include "conformance/backends/protocol.h"
#include "conformance/format/case_reader.h"
#include "conformance/format/program_files.h"
#include "conformance/format/suite.h"
#include "conformance/reports/merged_checks.h"
#include "conformance/runner/runner.h"
#include "fuzz/campaign/merged_campaigns.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/cut.h"
#include "interpreter/ir/unsupported.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

// Small, so that what is read can also be run.
constexpr Limits kSmall{.tensor_bytes = 1 << 12, .steps = 500};

template <class Read>
int survive(const char* data, std::size_t size, const Read& read) {
  try {
    read(std::string_view(data, size));
  } catch (const Error&) {
    return 0;
  } catch (const FailedAssertion&) {
    return 0;
  }
  return 0;
}

// What cannot be evaluated must still survive being cut and written.
void run_on_zeros(const Program& whole, Dialect dialect) {
  const Program program = without_needless_unknowns(whole);
  if (!unsupported_in(program).empty()) write_program(program, dialect);
  require_supported(program);
  const Computation& main = program.main();
  Tensors inputs;
  for (const Shape& shape : main.shapes_of(main.parameters)) {
    check_tensor_size(shape, kSmall);
    inputs.emplace_back(shape);
  }
  evaluate_program(program, inputs, {.limits = kSmall});
}

std::filesystem::path file_with(std::string_view text) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) != std::ssize(text))
    std::abort();
  return fmt::format("/proc/self/fd/{}", file);
}

void read_and_merge(std::string_view text) {
  std::vector<StoredReport> reports;
  std::int64_t values = 0;
  for (const auto piece : std::views::split(text, '\f'))
    reports.push_back(parse_report("report", {piece.begin(), piece.end()}, values));
  if (reports.empty()) return;
  const Merged merged =
      reports[0].is_of_campaign() ? fuzz::merge_campaigns(reports) : merge_checks(reports);
  to_text(merged.json);
  to_junit(merged.report);
}

// The other files that people write, and what stands before the parsers of program text.
void read_settings(std::string_view text) {
  const std::filesystem::path file = file_with(text);
  survive(text.data(), text.size(), [&](std::string_view) { to_yaml(read_expectations(file)); });
  survive(text.data(), text.size(), [&](std::string_view) { load_profile(file.string()); });
  survive(text.data(), text.size(), [&](std::string_view) { case_of_program(file); });
}

void read_and_run_cases(std::string_view text) {
  Suite suite;
  read_case_file(file_with(text), suite, kSmall);
  static const std::unique_ptr<Backend> cpu = make_backend({"cpu"});
  for (const Case& test : suite.cases) run_case(test, *cpu, {.limits = kSmall});
}

}  // namespace

extern "C" int fuzz_hlo(const char* data, std::size_t size) {
  return survive(data, size,
                 [](std::string_view text) { run_on_zeros(read_hlo(Source(text)), Dialect::hlo); });
}

extern "C" int fuzz_stablehlo(const char* data, std::size_t size) {
  return survive(data, size, [](std::string_view text) {
    run_on_zeros(read_stablehlo(Source(text), {.is_test = true}), Dialect::stablehlo);
  });
}

extern "C" int fuzz_npy(const char* data, std::size_t size) {
  return survive(data, size, [](std::string_view bytes) {
    const Tensor tensor = decode_npy(bytes, DType::bf16);
    if (decode_npy(encode_npy(tensor), tensor.dtype()) != tensor) std::abort();
  });
}

extern "C" int fuzz_cases(const char* data, std::size_t size) {
  return survive(data, size, read_and_run_cases);
}

extern "C" int fuzz_reports(const char* data, std::size_t size) {
  return survive(data, size, read_and_merge);
}

extern "C" int fuzz_settings(const char* data, std::size_t size) {
  return survive(data, size, read_settings);
}

extern "C" int fuzz_protocol(const char* data, std::size_t size) {
  survive(data, size, read_greeting);
  return survive(data, size, [](std::string_view line) { read_reply(line, 1); });
}

}  // namespace optruth
