#pragma once

#include <type_traits>
#include <utility>

namespace optruth {

// While it lives, one of the settings by which plans pick a strategy has another value.
template <class Setting>
class Lowered {
 public:
  Lowered(Setting& setting, std::type_identity_t<Setting> value)
      : setting_(setting), saved_(std::exchange(setting, value)) {}
  Lowered(const Lowered&) = delete;
  Lowered& operator=(const Lowered&) = delete;
  ~Lowered() { setting_ = saved_; }

 private:
  Setting& setting_;
  Setting saved_;
};

}  // namespace optruth
