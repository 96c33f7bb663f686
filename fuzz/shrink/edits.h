// Ways to make a step simpler, the boldest first. An edit may leave the step invalid, or throw an
// Error; the shrinker keeps only those that leave it valid, simpler and failing.
#pragma once

#include <functional>
#include <vector>

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

using Edit = std::function<void(Step&)>;
using Edits = std::vector<Edit>;

// For a valid step.
Edits plainer_structure(const Step& step);
Edits fewer_operands(const Step& step);
Edits shorter_axes(const Step& step);
// For any valid step whose first input has these extents.
Edits shorter_operand(const Dims& dims);
Edits narrower_windows(const Step& step);
Edits fewer_axes(const Step& step);
Edits plainer_indexing(const Step& step);
Edits plainer_attributes(const Step& step);

// What fewer_axes() offers for an op with dimension numbers.
bool is_indexed(const Step& step);
Edits fewer_indexed_axes(const Step& step);

// For any step.
Edits plainer_types(const Step& step);
Edits plainer_values(const Step& step);
// For an invalid step, whose extents follow no rule.
Edits smaller_anyhow(const Step& step);

// From 0 for the plainest.
std::int64_t rank_of_type(DType dtype);
// From 0 for the plainest value of its kind.
double weight_of_attribute(const Field& field);
double weight_of_control(const Control& control);
// From 0 for a zero.
double weight_of_value(const Scalar& value, bool is_index);

}  // namespace optruth::fuzz
