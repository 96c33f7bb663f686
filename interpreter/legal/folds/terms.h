// The terms of one element of a fold. Each is made when it is asked for, since there may be many
// millions of them.
#pragma once

#include <functional>

#include "interpreter/numeric/scalar.h"

namespace optruth::legal {

class Terms {
 public:
  class Iterator {
   public:
    using value_type = Scalar;
    using difference_type = std::int64_t;

    Iterator() = default;
    Iterator(const Terms& terms, std::int64_t number) : terms_(&terms), number_(number) {}
    Scalar operator*() const { return (*terms_)[number_]; }
    Iterator& operator++() {
      ++number_;
      return *this;
    }
    Iterator operator++(int) { return {*terms_, number_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const Terms* terms_ = nullptr;
    std::int64_t number_ = 0;
  };

  Terms(std::int64_t size, std::function<Scalar(std::int64_t)> term)
      : size_(size), term_(std::move(term)) {}

  std::int64_t size() const { return size_; }
  Scalar operator[](std::int64_t number) const { return term_(number); }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size_}; }

  // These three refer to the terms that they are made from.

  // All but the first term.
  Terms updates() const {
    return {size_ - 1, [this](std::int64_t k) { return term_(k + 1); }};
  }
  // With one term `times` times in its place, which may be none.
  Terms repeating(std::int64_t number, std::int64_t times) const {
    return {size_ + times - 1, [=, this](std::int64_t k) {
              return term_(k < number ? k : k < number + times ? number : k - times + 1);
            }};
  }
  Terms transformed(Scalar (*function)(const Scalar&)) const {
    return {size_, [=, this](std::int64_t k) { return function(term_(k)); }};
  }

 private:
  std::int64_t size_;
  std::function<Scalar(std::int64_t)> term_;
};

}  // namespace optruth::legal
