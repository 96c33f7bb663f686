#include "interpreter/legal/values/enclosures.h"

#include <bit>
#include <cstring>
#include <utility>

namespace optruth::legal {
namespace {

// The widest element type, whose bits every move keeps.
constexpr DType kPlaneType = DType::c128;

struct Ends {
  std::uint64_t low;
  std::uint64_t high;
};

// All zero for an element that is the canonical value.
struct Details {
  std::uint64_t size_or_middle;
  std::uint32_t count;
  std::int16_t fineness;
  Doubt doubt : 4;
  std::uint8_t balance : 4;
  bool is_set : 1;
  bool has_nan : 1;
  bool has_gaps : 1;
  bool is_searchable : 1;
  bool is_tight : 1;
  bool is_sum : 1;
  bool is_product : 1;
  bool has_fold : 1;
};
static_assert(sizeof(Ends) == info(kPlaneType).bytes() && sizeof(Details) == sizeof(Ends));

template <class T>
T load(const Tensor& plane, std::int64_t offset) {
  T cell;
  std::memcpy(&cell, plane.bytes().data() + offset * sizeof(T), sizeof(T));
  return cell;
}

template <class T>
void store(Tensor& plane, std::int64_t offset, const T& cell) {
  std::memcpy(plane.mutable_bytes().data() + offset * sizeof(T), &cell, sizeof(T));
}

// A float's end is rounded away from the enclosure, towards `outwards`.
std::uint64_t packed_end(const ElementType& type, Real x, double outwards) {
  if (type.is(kBits)) return scalar_of(type.is(kSigned) ? DType::s64 : DType::u64, x).bits;
  const auto nearest = static_cast<double>(x);
  const bool is_inside = outwards < 0 ? nearest > x : nearest < x;
  return std::bit_cast<std::uint64_t>(is_inside ? std::nextafter(nearest, outwards) : nearest);
}

Real unpacked_end(const ElementType& type, std::uint64_t bits) {
  if (type.is(kFloat)) return std::bit_cast<double>(bits);
  return type.is(kSigned) ? static_cast<Real>(static_cast<std::int64_t>(bits))
                          : static_cast<Real>(bits);
}

}  // namespace

Enclosures Enclosures::of(const Tensor& value, std::any fact) {
  return fact.has_value() ? std::any_cast<Enclosures>(std::move(fact)) : Enclosures(value.shape());
}

std::any Enclosures::to_fact() && { return is_certain() ? std::any() : std::any(std::move(*this)); }

Enclosure Enclosures::stored_at(std::int64_t offset, int part) const {
  const ElementType& type = info(part_type(shape_.dtype()));
  const auto details = load<Details>(planes_[2 * part + 1], offset);
  const auto ends = load<Ends>(planes_[2L * part], offset);
  Enclosure x{.low = unpacked_end(type, ends.low),
              .high = unpacked_end(type, ends.high),
              .dtype = type.dtype,
              .doubt = details.doubt,
              .has_nan = details.has_nan,
              .has_gaps = details.has_gaps,
              .is_searchable = details.is_searchable};
  if (x.has_gaps) x.middle = unpacked_end(type, details.size_or_middle);
  if (details.is_sum || details.is_product) {
    x.run = {details.is_sum ? Run::Kind::sum : Run::Kind::product,
             details.is_tight,
             details.fineness,
             details.count,
             std::bit_cast<double>(details.size_or_middle),
             details.balance,
             details.has_fold};
  }
  return x;
}

bool Enclosures::is_stored(std::int64_t offset, int part) const {
  return !planes_.empty() && load<Details>(planes_[2 * part + 1], offset).is_set;
}

Enclosure Enclosures::at(const Tensor& canonical, std::int64_t offset, int part) const {
  if (everywhere_ != Doubt::none)
    return Enclosure::anything(part_type(canonical.dtype()), everywhere_);
  if (canonical.dims().empty()) offset = 0;
  const Scalar value = part_of(canonical.at(offset), part);
  if (!is_stored(offset, part)) return Enclosure::of(value);
  Enclosure x = stored_at(offset, part);
  x.is_canonical = x.is_point() && x.contains(value);
  return x;
}

void Enclosures::change(
    const std::function<Enclosure(const Enclosure&, std::int64_t offset)>& changed) {
  for (std::int64_t offset = 0; !planes_.empty() && offset < shape_.elements(); ++offset) {
    for (int part = 0; part < parts(); ++part) {
      if (is_stored(offset, part)) set(offset, part, changed(stored_at(offset, part), offset));
    }
  }
}

bool Enclosures::is_canonical_at(const Tensor& canonical, std::int64_t offset) const {
  return is_certain() || (at(canonical, offset).is_canonical &&
                          (parts() == 1 || at(canonical, offset, 1).is_canonical));
}

void Enclosures::set(std::int64_t offset, int part, const Enclosure& x) {
  const bool is_plain = x.is_canonical && x.run.kind == Run::Kind::none;
  if (is_plain && is_certain()) return;
  if (planes_.empty()) make_planes();
  if (is_plain) return store(planes_[2 * part + 1], offset, Details{});
  const ElementType& type = info(x.dtype);
  store(planes_[2L * part], offset,
        Ends{packed_end(type, x.low, -INFINITY), packed_end(type, x.high, INFINITY)});
  store(
      planes_[2 * part + 1], offset,
      Details{x.has_gaps ? packed_end(type, x.middle, 0) : std::bit_cast<std::uint64_t>(x.run.size),
              x.run.count, x.run.fineness, x.doubt, x.run.balance, true, x.has_nan, x.has_gaps,
              x.is_searchable, x.run.is_tight, x.run.kind == Run::Kind::sum,
              x.run.kind == Run::Kind::product, x.run.has_fold});
}

void Enclosures::make_planes() {
  for (int plane = 0; plane < 2 * parts(); ++plane)
    planes_.emplace_back(Shape(kPlaneType, shape_.dims()));
  const Doubt doubt = std::exchange(everywhere_, Doubt::none);
  for (std::int64_t offset = 0; doubt != Doubt::none && offset < shape_.elements(); ++offset) {
    for (int part = 0; part < parts(); ++part)
      set(offset, part, Enclosure::anything(part_type(shape_.dtype()), doubt));
  }
}

Tensors Enclosures::take_planes() {
  if (planes_.empty()) make_planes();
  return std::exchange(planes_, {});
}

}  // namespace optruth::legal
