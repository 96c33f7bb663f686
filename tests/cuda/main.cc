#include <gtest/gtest.h>

#include <cstdio>

#include "conformance/backends/cuda/device_run.h"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  testing::InitGoogleTest(&argc, argv);
  try {
    optruth::cuda::device().require_present();
  } catch (const optruth::Error& error) {
    std::puts(error.what());
    return kSkipped;
  }
  return RUN_ALL_TESTS();
}
