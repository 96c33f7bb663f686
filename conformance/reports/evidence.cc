#include "conformance/reports/evidence.h"

#include <fmt/format.h>

#include <algorithm>

namespace optruth {
namespace {

constexpr std::int64_t kMostRows = 12;
constexpr std::int64_t kMostColumns = 12;
constexpr std::size_t kMostTensors = 6;
constexpr std::size_t kLongestText = 6000;

// The first of `most` positions around `centre`.
std::int64_t first_shown(std::int64_t centre, std::int64_t most, std::int64_t extent) {
  return std::max<std::int64_t>(0, std::min(centre - most / 2, extent - most));
}

// `blamed` ascends, and the grid is centred on its first element.
Grid grid_of(std::string_view title, const Tensor& tensor, const Dims& blamed) {
  Grid grid{fmt::format("{}: {}", title, tensor.shape())};
  if (tensor.elements() == 0) return grid;
  const std::int64_t width = tensor.dims().empty() ? 1 : tensor.dims().back();
  const std::int64_t height = tensor.elements() / width;
  const std::int64_t centre = blamed.empty() ? 0 : blamed.front();
  const std::int64_t left = first_shown(centre % width, kMostColumns, width);
  const std::int64_t top = first_shown(centre / width, kMostRows, height);
  for (std::int64_t column = left; column < std::min(width, left + kMostColumns); ++column)
    grid.columns.push_back(column);
  for (std::int64_t row = top; row < std::min(height, top + kMostRows); ++row) {
    Dims index = index_of(row * width, tensor.dims());
    if (!index.empty()) index.pop_back();
    Grid::Row& shown = grid.rows.emplace_back(Grid::Row{fmt::format("{}", fmt::join(index, ","))});
    for (const std::int64_t column : grid.columns) {
      const std::int64_t offset = row * width + column;
      shown.cells.push_back(
          {to_string(tensor.at(offset)), std::ranges::binary_search(blamed, offset)});
    }
  }
  const std::int64_t cells = std::ssize(grid.rows) * std::ssize(grid.columns);
  if (cells < tensor.elements())
    grid.note = fmt::format("{} of {} elements", cells, tensor.elements());
  return grid;
}

std::string subject_of(const Case& test) {
  const auto* op = std::get_if<AnyOp>(&test.subject);
  if (op == nullptr) return std::get<ProgramText>(test.subject).text.substr(0, kLongestText);
  std::string text(op->name());
  for (const auto& [name, value] : attributes_of(*op))
    text += fmt::format("\n  {} = {}", name, format_attribute(value));
  return text;
}

std::vector<std::vector<Grid>> compare(const Mismatch& mismatch) {
  std::vector<std::vector<Grid>> pairs;
  const bool same_shapes = !mismatch.blamed.empty();
  for (std::size_t i = 0; i < std::max(mismatch.expected.size(), mismatch.actual.size()); ++i) {
    if (pairs.size() == kMostTensors || (same_shapes && mismatch.blamed[i].empty())) continue;
    const Dims blamed = same_shapes ? mismatch.blamed[i] : Dims{};
    std::vector<Grid>& pair = pairs.emplace_back();
    if (i < mismatch.expected.size())
      pair.push_back(grid_of(fmt::format("expected result {}", i), mismatch.expected[i], blamed));
    if (i < mismatch.actual.size())
      pair.push_back(grid_of(fmt::format("actual result {}", i), mismatch.actual[i], blamed));
  }
  return pairs;
}

}  // namespace

Evidence gather_evidence(const Case& test, const Outcome& outcome) {
  Evidence evidence{subject_of(test)};
  if (outcome.bad_input) return evidence;
  for (std::size_t i = 0; i < std::min(test.inputs.size(), kMostTensors); ++i) {
    evidence.inputs.push_back(grid_of(fmt::format("input {}", i), test.inputs[i].make(), {}));
  }
  if (test.inputs.size() > kMostTensors)
    evidence.inputs.push_back(
        {fmt::format("and {} more inputs", test.inputs.size() - kMostTensors)});
  if (outcome.mismatch) evidence.results = compare(*outcome.mismatch);
  return evidence;
}

}  // namespace optruth
