#include "tests/support/support.h"

#include <rapidcheck.h>

#include <cstdlib>

#include "fuzz/generate/draw.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/hlo/types.h"
#include "interpreter/formats/literal.h"
#include "interpreter/numeric/scalar_text.h"

namespace optruth {

Tensor tensor(const std::string& type, const std::string& elements) {
  const Source type_source(type);
  const Source source(elements);
  Scanner in(source, source.text());
  return read_literal(in, hlo::read_type(type_source, type_source.text()).shape, {'{', '}', true});
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return fmt::format("{}: {}", name(error.kind()), error.what());
  }
  return "no error";
}

void check_property(int runs, const std::function<std::string()>& property) {
  rc::detail::Configuration own;
  own.testParams.seed = 1;
  own.testParams.maxSuccess = runs;
  const char* const changes = std::getenv("RC_PARAMS");
  const rc::detail::TestParams params =
      rc::detail::configFromString(changes == nullptr ? "" : changes, own).testParams;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      [&] {
        // rapidcheck shrinks each choice toward its first option.
        const fuzz::ChoiceSource choices([](std::uint64_t count) {
          return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::int64_t>(0, count));
        });
        const std::string fault = property();
        if (!fault.empty()) RC_FAIL(fault);
      },
      rc::detail::TestMetadata{}, params);
  rc::detail::FailureResult failure;
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>())
      << (result.match(failure) ? failure.description : "rapidcheck gave up");
}

std::int64_t fuzz_scale() {
  const char* given = std::getenv("OPTRUTH_FUZZ_SCALE");
  return given == nullptr ? 1 : std::stoll(given);
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "optruth é XXXXXX";
  path_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, const std::string& bytes) const {
  write_file(path_ / name, bytes);
  return path_ / name;
}

void PrintTo(const Tensor& value, std::ostream* out) {
  *out << to_string(value.shape()) << " " << format_elements(value);
}

void PrintTo(const Scalar& value, std::ostream* out) {
  *out << fmt::format("{} {} ({:#x})", value.dtype, to_string(value), value.bits);
}

}  // namespace optruth
