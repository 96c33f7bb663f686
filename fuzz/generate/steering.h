// A back end may answer an op in only a few of its forms, which random draws seldom hit. So a draw
// can repeat most of the choices of one that was answered, or lean on the plainest choices.
#pragma once

#include <memory>
#include <vector>

#include "fuzz/generate/draw.h"

namespace optruth::fuzz {

using ChoiceList = std::vector<std::uint64_t>;

struct Course {
  enum class Way : std::uint8_t { random, plain, like_model, with_other_data };

  Way way = Way::random;
  std::shared_ptr<const ChoiceList> model{};
};

// While it lives, it makes this thread's choices, and notes them.
class Steering {
 public:
  explicit Steering(Course course) : course_(std::move(course)) {}

  ChoiceList& made() { return made_; }

 private:
  std::uint64_t choose(std::uint64_t count);
  std::uint64_t random(std::uint64_t count);

  Course course_;
  std::uint64_t seed_ = Draw::between(0, INT64_MAX - 1);
  std::uint64_t drawn_ = 0;
  ChoiceList made_;
  ChoiceSource source_{[this](std::uint64_t count) { return choose(count); }};
};

}  // namespace optruth::fuzz
