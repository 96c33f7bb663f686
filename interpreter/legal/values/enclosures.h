#pragma once

#include <any>
#include <functional>

#include "interpreter/legal/values/ordinary.h"
#include "interpreter/tensor/tensor.h"

namespace optruth::legal {

// The enclosures of a tensor's elements. They take no memory while each is the canonical value.
// Otherwise they lie in planes, which are tensors, so that a move can move them as it does values.
class Enclosures {
 public:
  explicit Enclosures(Shape shape, Doubt everywhere = Doubt::none)
      : shape_(std::move(shape)), everywhere_(everywhere) {}
  Enclosures(Shape shape, Tensors planes) : shape_(std::move(shape)), planes_(std::move(planes)) {}
  // A value without a fact is certain.
  static Enclosures of(const Tensor& value, std::any fact);
  std::any to_fact() &&;

  const Shape& shape() const { return shape_; }
  // 2 for a complex type, and 1 for any other.
  int parts() const { return info(shape_.dtype()).is(kComplex) ? 2 : 1; }
  bool is_certain() const { return planes_.empty() && everywhere_ == Doubt::none; }
  // Set if every element may be anything.
  Doubt everywhere() const { return everywhere_; }

  // `canonical` is the tensor that these belong to. One of rank 0 stands for every offset.
  Enclosure at(const Tensor& canonical, std::int64_t offset, int part = 0) const;
  // For a type that has that form. False if the element does not.
  bool ordinary_at(const Tensor& canonical, std::int64_t offset, Ordinary& x) const;
  void set(std::int64_t offset, const Ordinary& x);
  bool is_canonical_at(const Tensor& canonical, std::int64_t offset) const;
  void set(std::int64_t offset, int part, const Enclosure& enclosure);

  // It passes over those that are known to be the canonical value.
  void change(const std::function<Enclosure(const Enclosure&, std::int64_t offset)>& changed);

  Tensors take_planes();
  // For a result that is written over this operand, element by element.
  void become(const Shape& shape) { shape_ = shape; }

 private:
  void make_planes();
  bool is_stored(std::int64_t offset, int part) const;
  Enclosure stored_at(std::int64_t offset, int part) const;

  Shape shape_;
  Tensors planes_;  // Two for each part.
  Doubt everywhere_ = Doubt::none;
};

inline Scalar part_of(const Scalar& x, int part) {
  if (!x.is(kComplex)) return x;
  return part == 0 ? real_part(x) : imag_part(x);
}

}  // namespace optruth::legal
