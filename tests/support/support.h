#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

#include "interpreter/tensor/tensor.h"

namespace optruth {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// From HLO's syntax, such as tensor("f32[2]", "{1, 2}").
Tensor tensor(const std::string& type, const std::string& elements);

// "kind: what()" of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

// A seeded rapidcheck property, which returns what went wrong, or nothing. RC_PARAMS overrides the
// seed and the count, as in RC_PARAMS="seed=2 max_success=100000".
void check_property(int runs, const std::function<std::string()>& property);

// OPTRUTH_FUZZ_SCALE multiplies the seeds and the cases, for a longer run than CI's.
std::int64_t fuzz_scale();

// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

void PrintTo(const Tensor& value, std::ostream* out);
void PrintTo(const Scalar& value, std::ostream* out);

}  // namespace optruth
