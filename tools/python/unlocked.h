#pragma once

#include <Python.h>
#include <cxxabi.h>
#include <unistd.h>

namespace optruth::python {

// Lets other Python threads run while it lasts.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

  ~Unlocked() {
    try {
      PyEval_RestoreThread(state_);
    } catch (const abi::__forced_unwind&) {
      // Python is exiting, and ends this daemon thread. To unwind would free arrays without the
      // GIL.
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace optruth::python
