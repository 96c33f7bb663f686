#include "conformance/runner/differences.h"

#include "interpreter/ir/program.h"
#include "interpreter/legal/judge.h"
#include "interpreter/numeric/scalar_text.h"

namespace optruth {
namespace {

constexpr std::size_t kMostElements = kMostRemarks;
constexpr int kMostResults = 4;

std::string describe_elements(const Tensor& expected, const Tensor& actual, const Dims& blamed,
                              std::span<const std::string> remarks) {
  std::string lines;
  for (std::size_t k = 0; k < std::min(blamed.size(), kMostElements); ++k) {
    const std::int64_t i = blamed[k];
    lines += fmt::format("\n  at {}: ", index_of(i, expected.dims()));
    if (expected.at(i) != actual.at(i)) lines += "expected " + to_string(expected.at(i)) + ", ";
    lines += "actual " + to_string(actual.at(i));
    if (k < remarks.size() && !remarks[k].empty()) lines += " (" + remarks[k] + ")";
  }
  if (blamed.size() > kMostElements)
    lines += fmt::format("\n  and {} more", blamed.size() - kMostElements);
  return fmt::format("{} of the {} elements of {} differ{}", blamed.size(), expected.elements(),
                     expected.shape(), lines);
}

}  // namespace

Mismatch compare_bits(Tensors expected, Tensors actual) {
  std::vector<Dims> blamed(shapes_of(expected) == shapes_of(actual) ? expected.size() : 0);
  for (std::size_t i = 0; i < blamed.size(); ++i) {
    for (std::int64_t k = 0; k < expected[i].elements(); ++k) {
      if (expected[i].at(k) != actual[i].at(k)) blamed[i].push_back(k);
    }
  }
  return {std::move(expected), std::move(actual), std::move(blamed)};
}

std::string describe(const Mismatch& mismatch) {
  const auto& [expected, actual, blamed, remarks] = mismatch;
  if (blamed.empty()) {
    constexpr std::size_t kLongest = 500;
    return fmt::format("expected results {}, actual {}",
                       to_string(shapes_of(expected)).substr(0, kLongest),
                       to_string(shapes_of(actual)).substr(0, kLongest));
  }
  std::string text;
  int count = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (blamed[i].empty() || ++count > kMostResults) continue;
    text += fmt::format(
        "{}result {}: {}", text.empty() ? "" : "\n", i,
        describe_elements(expected[i], actual[i], blamed[i],
                          i < remarks.size() ? remarks[i] : std::vector<std::string>()));
  }
  if (count > kMostResults)
    text += fmt::format("\nand {} more results differ", count - kMostResults);
  return text;
}

std::string describe_differences(const Tensors& expected, const Tensors& actual) {
  return expected == actual ? "" : describe(compare_bits(expected, actual));
}

}  // namespace optruth
