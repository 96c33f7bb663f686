// Samples and sweeps that the tests of every device's fast paths share.
#pragma once

#include "fuzz/generate/fuzzing.h"
#include "tests/support/support.h"

namespace optruth::samples {

using fuzz::Draw;
using fuzz::Sample;

// How a fast path differs from the interpreter. Empty if it does not.
using Disagreement = std::string (*)(const Sample& sample);

// The op, its attributes and its inputs, for the message of a failure.
std::string describe(const Sample& sample);

Tensor drawn(const Shape& shape);
Tensor floats(const Dims& dims);
Tensor starts(std::int64_t count, std::int64_t last);
Combiner order_sensitive();
Sample row_scatter(std::int64_t rows, std::int64_t width, std::int64_t count);
Sample pool(const Dims& dims, SelectAndScatter op);

std::vector<std::string> ops_with(bool (*has_fast_path)(const Op&));
std::string test_name(const testing::TestParamInfo<std::string>& op);

// Just below, at and above the threshold.
void expect_agreement_around(Disagreement disagreement, std::int64_t threshold,
                             const std::function<Sample(std::int64_t)>& make);
// Under every combiner.
void expect_agreement_on_byte_pairs(Disagreement disagreement);
void expect_agreement_on_wider_pairs(Disagreement disagreement);

}  // namespace optruth::samples
