#include "fuzz/generate/draw.h"

#include <rapidcheck/Random.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "spec/ops/pointwise/elementwise.h"
#include "spec/types/names.h"

namespace optruth::fuzz {
namespace {

thread_local const ChoiceSource* current_source = nullptr;

// The types with vector kernels of their own come up more often.
template <class Allows>
DType draw_dtype(std::initializer_list<DType> usual, int kinds, const Allows& allows) {
  std::vector<DType> choices;
  for (const DType dtype : usual) {
    if (info(dtype).is(kinds) && allows(dtype)) choices.insert(choices.end(), 3, dtype);
  }
  for (const ElementType& type : kElementTypes) {
    if (type.is(kinds) && allows(type.dtype)) choices.push_back(type.dtype);
  }
  if (choices.empty())
    return std::ranges::find_if(kElementTypes,
                                [&](const ElementType& type) { return type.is(kinds); })
        ->dtype;
  return choices[Draw::between(0, std::ssize(choices) - 1)];
}

}  // namespace

ChoiceSource::ChoiceSource(std::function<std::uint64_t(std::uint64_t count)> choose)
    : choose_(std::move(choose)), outer_(std::exchange(current_source, this)) {}

ChoiceSource::~ChoiceSource() { current_source = outer_; }

Seeded::Seeded(std::uint64_t seed, std::uint64_t number)
    : ChoiceSource([stream = rc::Random({seed, number, 0, 0})](std::uint64_t count) mutable {
        return stream.next() % count;
      }) {}

Draw Draw::afresh() const {
  Setting setting = setting_;
  setting.operand.reset();
  return Draw(setting);
}

std::int64_t Draw::between(std::int64_t low, std::int64_t high) {
  return low + static_cast<std::int64_t>(current_source->choose_(high - low + 1));
}

std::size_t Draw::weighted(std::span<const double> weights) {
  constexpr std::int64_t kSteps = 1 << 30;
  double left = std::accumulate(weights.begin(), weights.end(), 0.0) *
                static_cast<double>(between(0, kSteps - 1)) / kSteps;
  std::size_t position = 0;
  for (; position + 1 < weights.size() && left >= weights[position]; ++position)
    left -= weights[position];
  return position;
}

Dims Draw::shuffled(Dims values) {
  for (std::int64_t i = 0; i + 1 < std::ssize(values); ++i) {
    std::swap(values[i], values[between(i, std::ssize(values) - 1)]);
  }
  return values;
}

Dims Draw::axes(std::int64_t rank, std::int64_t count) {
  Dims all(rank);
  std::iota(all.begin(), all.end(), 0);
  const std::int64_t style = between(0, 3);
  if (style < 2) std::ranges::reverse(all);
  if (style == 3) all = shuffled(all);
  all.resize(count);
  std::ranges::sort(all);
  return all;
}

DType Draw::dtype(int kinds) const {
  if (setting_.operand && info(setting_.operand->dtype()).is(kinds))
    return setting_.operand->dtype();
  return draw_dtype({DType::f32, DType::f32, DType::s32, DType::bf16, DType::f16}, kinds,
                    [&](DType dtype) {
                      return setting_.declared == nullptr || setting_.declared->takes_dtype(dtype);
                    });
}

DType Draw::wide_float_dtype(int kinds) const {
  return draw_dtype({DType::f32, DType::f32}, kinds, [&](DType dtype) {
    return info(dtype).bits >= 16 &&
           (setting_.declared == nullptr || setting_.declared->takes_dtype(dtype));
  });
}

DType Draw::index_dtype() const {
  if (setting_.narrow_index) return *setting_.narrow_index;
  return draw_dtype({DType::s32, DType::s32, DType::s64}, kInteger, [&](DType dtype) {
    return setting_.declared == nullptr || setting_.declared->takes_index_dtype(dtype);
  });
}

DType Draw::dtype_for(Combiner combiner) const {
  const std::optional<CombinerFunction> function = function_of(combiner);
  return dtype(function ? row_of(function->kind).accepts : kAnyKind);
}

std::vector<DType> Draw::dtypes() const {
  std::vector<DType> chosen = {dtype()};
  while (!setting_.operand && chosen.size() < 3 && one_in(6)) chosen.push_back(dtype());
  return chosen;
}

std::int64_t Draw::operand_count() {
  if (one_in(300)) return among({1025, 3073});
  if (one_in(25)) return among({33, 65, 129, 257, 400});
  return one_in(8) ? between(5, 32) : between(1, 4);
}

std::optional<DType> Draw::accumulator(std::span<const DType> dtypes) const {
  const auto is_float = [](DType dtype) { return info(dtype).is(kFloat); };
  const Declarations* const declared = setting_.declared;
  if (declared != nullptr && !declared->takes_accumulate_in()) return std::nullopt;
  if (!std::ranges::all_of(dtypes, is_float) || !one_in(5)) return std::nullopt;
  return std::ranges::count(dtypes, DType::f64) > 0 || one_in(4) ? DType::f64 : DType::f32;
}

Combiner Draw::combiner(std::span<const DType> dtypes) {
  std::vector<Combiner> choices = {Combiner::add,     Combiner::add,     Combiner::add,
                                   Combiner::add,     Combiner::replace, Combiner::replace,
                                   Combiner::maximum, Combiner::minimum};
  for (std::size_t i = 0; i < kNames<Combiner>.size(); ++i) {
    const std::optional<CombinerFunction> function = function_of(static_cast<Combiner>(i));
    const auto accepts = [&](DType dtype) {
      return info(dtype).is(row_of(function->kind).accepts);
    };
    if (!function || std::ranges::all_of(dtypes, accepts))
      choices.push_back(static_cast<Combiner>(i));
  }
  return choices[between(0, std::ssize(choices) - 1)];
}

Dims Draw::extents(std::int64_t rank, std::int64_t most) {
  Dims dims;
  for (std::int64_t left = rank; left > 0; --left) {
    most = std::max<std::int64_t>(most, 1);
    const auto share = static_cast<std::int64_t>(std::pow(most, 1.0 / static_cast<double>(left)));
    std::int64_t extent = between((share + 1) / 2, share + 1);
    if (one_in(3))
      extent = among<std::int64_t>({1,  1,  1,  1,  2,  2,  3,  3,  4,  5,   7,   8,   9,
                                    15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 257, 300});
    if (one_in(40)) extent = 0;
    dims.push_back(std::min(extent, most));
    most /= std::max<std::int64_t>(dims.back(), 1);
  }
  return shuffled(dims);
}

Dims Draw::operand_extents(std::int64_t least_rank, std::int64_t copies) const {
  if (setting_.operand && setting_.operand->rank() >= least_rank) return setting_.operand->dims();
  const std::int64_t fewest =
      std::max<std::int64_t>(least_rank, most_elements() > 10'000 || setting_.narrow_index ? 1 : 0);
  const std::int64_t rank =
      one_in(5) ? between(fewest, 6) : between(std::max<std::int64_t>(fewest, 1), 3);
  if (setting_.has_long_axis) {
    Dims dims = extents(std::max<std::int64_t>(rank, 1) - 1, among({1, 1, 2, 3}));
    dims.insert(dims.begin() + between(0, std::ssize(dims)),
                among({8193, 8193, 8200, 10'007, 16'385}) / std::max<std::int64_t>(copies / 4, 1));
    return dims;
  }
  if (setting_.is_crowded) return extents(rank, among({1, 3, 8, 16}));
  if (!setting_.narrow_index) return extents(rank, most_elements() / copies);

  const ElementType& type = info(*setting_.narrow_index);
  const std::int64_t countable = std::int64_t{1} << (type.is(kSigned) ? type.bits - 1 : type.bits);
  const std::int64_t longest = countable + among<std::int64_t>({0, 1, 2, 5, 44, countable + 44});
  Dims dims =
      extents(rank - 1, type.bits > 8 ? 1 : std::max<std::int64_t>(most_elements() / longest, 3));
  dims.insert(dims.begin() + (one_in(3) ? between(0, rank - 1) : 0), longest);
  return dims;
}

std::int64_t Draw::window_size(std::int64_t extent, std::int64_t work) {
  constexpr std::int64_t kMostWork = 50'000;
  if (!one_in(4)) return between(1, 4);
  const auto wide = among<std::int64_t>({5, 7, 8, 9, 16, 17, 33, 65, 129, extent, extent});
  return std::max<std::int64_t>(
      std::min({wide, extent + 2, kMostWork / std::max<std::int64_t>(work, 1)}), 1);
}

Dims Draw::regrouped(const Dims& dims) {
  Dims grouped;
  for (const std::int64_t extent : shuffled(dims)) {
    if (!grouped.empty() && one_in(2)) {
      grouped.back() *= extent;
    } else {
      grouped.push_back(extent);
    }
  }
  if (one_in(4)) grouped.insert(grouped.begin() + between(0, std::ssize(grouped)), 1);
  return grouped;
}

Dims Draw::with_ones(Dims dims) {
  if (one_in(2)) std::ranges::replace_if(dims, [](std::int64_t) { return one_in(2); }, 1);
  return dims;
}

}  // namespace optruth::fuzz
