#include "interpreter/legal/values/enclosures.h"

#include <bit>
#include <cstring>
#include <utility>
#include "interpreter/numeric/floats.h"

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

Details details_of(const Run& run, bool is_searchable) {
  Details details{};
  details.size_or_middle = std::bit_cast<std::uint64_t>(run.size);
  details.count = run.count;
  details.fineness = run.fineness;
  details.balance = run.balance;
  details.is_set = true;
  details.is_searchable = is_searchable;
  details.is_tight = run.is_tight;
  details.is_sum = run.kind == Run::Kind::sum;
  details.is_product = run.kind == Run::Kind::product;
  details.has_fold = run.has_fold;
  return details;
}

Run run_in(const Details& details) {
  if (!details.is_sum && !details.is_product) return {};
  return {details.is_sum ? Run::Kind::sum : Run::Kind::product,
          details.is_tight,
          details.fineness,
          details.count,
          std::bit_cast<double>(details.size_or_middle),
          details.balance,
          details.has_fold};
}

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
  x.run = run_in(details);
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

bool Enclosures::ordinary_at(const Tensor& canonical, std::int64_t offset, Ordinary& x) const {
  if (everywhere_ != Doubt::none) return false;
  if (canonical.dims().empty()) offset = 0;
  const Details details = planes_.empty() ? Details{} : load<Details>(planes_[1], offset);
  if (!details.is_set) {
    const double value = to_double(canonical.at(offset));
    x = {value, value, {}, true};
    return std::isfinite(value);
  }
  const auto ends = load<Ends>(planes_[0], offset);
  x = {std::bit_cast<double>(ends.low), std::bit_cast<double>(ends.high), run_in(details)};
  x.is_canonical = ends.low == ends.high &&
                   ends.low == std::bit_cast<std::uint64_t>(to_double(canonical.at(offset)));
  return !details.has_nan && details.doubt == Doubt::none && std::isfinite(x.high - x.low);
}

void Enclosures::set(std::int64_t offset, const Ordinary& x) {
  if (x.is_canonical && x.run.kind == Run::Kind::none && is_certain()) return;
  if (planes_.empty()) make_planes();
  store(planes_[0], offset,
        Ends{std::bit_cast<std::uint64_t>(x.low), std::bit_cast<std::uint64_t>(x.high)});
  store(planes_[1], offset, details_of(x.run, x.is_searchable));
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
  Details details = details_of(x.run, x.is_searchable);
  details.doubt = x.doubt;
  details.has_nan = x.has_nan;
  details.has_gaps = x.has_gaps;
  if (x.has_gaps) details.size_or_middle = packed_end(type, x.middle, 0);
  store(planes_[2L * part], offset,
        Ends{packed_end(type, x.low, -INFINITY), packed_end(type, x.high, INFINITY)});
  store(planes_[2 * part + 1], offset, details);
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
