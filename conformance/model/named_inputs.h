// The inputs of a program, from a .npz file or a folder of .npy files.
#pragma once

#include <filesystem>

#include "interpreter/ir/program.h"
#include "spec/types/limits.h"

namespace optruth {

// Arrays go to parameters by name if each parameter has one of its name, and otherwise in the
// natural order of their names, in which "x2" comes before "x10". Throws `malformed`.
Tensors read_named_inputs(const std::filesystem::path& path, const Program& program,
                          const Limits& limits);

// Whether a folder has an array of its name for each parameter.
bool has_named_inputs(const std::filesystem::path& folder, const Program& program);

}  // namespace optruth
