// Under `lt` and `gt` without a NaN, the canonical result is that of any stable sort. So a lone
// operand's keys are sorted and turned back into elements, and with more operands each key carries
// its position. Any other line is merged just as the rule sort.merge says, but for its runs that
// have no NaN.
#include "fastpath/common/combiners.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/sort/line_kernel.h"

namespace optruth::cpu {
namespace {

// Whether the element at `a` goes before the one at `b`.
using Precedes = std::function<bool(const std::byte* a, const std::byte* b)>;

Precedes comparator_of(DType dtype, Direction direction) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) -> Precedes {
    return [direction, element = Element(dtype)](const std::byte* a, const std::byte* b) {
      using enum Direction;
      const auto x = element.load(*reinterpret_cast<const typename Element::Stored*>(a));
      const auto y = element.load(*reinterpret_cast<const typename Element::Stored*>(b));
      return fast::with_constant<eq, ne, ge, gt, le, lt>(
          direction, [&](auto constant) { return fast::holds<constant()>(x, y); });
    };
  });
}

template <class Key>
class SortKernel final : public LineKernel {
 public:
  SortKernel(const Sort& op, const Problem& problem, std::int64_t length)
      : LineKernel(problem.inputs[0].elements() / length,
                   length * (2 * sizeof(std::int64_t) + sizeof(Key)), length * kCacheLine),
        length_(length),
        precedes_(comparator_of(problem.inputs[0].dtype(), op.comparator)) {
    for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
      const Shape& shape = problem.inputs[i];
      inputs_.emplace_back(shape, problem.strides_of(i), op.dimension);
      outputs_.emplace_back(shape, fast::row_major_strides(shape.dims()), op.dimension);
    }
    const DType dtype = problem.inputs[0].dtype();
    const bool is_strict = op.comparator == Direction::lt || op.comparator == Direction::gt;
    // Longer lines would leave a position too little room beside its key.
    if (!is_strict || info(dtype).is(kComplex) || length >= INT32_MAX) return;
    form_.emplace(dtype, op.comparator == Direction::gt, KeyForm::Floats::compared);
    keys_ = key_loops<Key>(dtype);
  }

  std::string_view name() const override { return form_ ? "sort" : "sort/merge"; }

 private:
  void run_line(const Buffers& buffers, std::int64_t line, std::byte* scratch,
                int parts) const override {
    auto* const words = reinterpret_cast<std::int64_t*>(scratch);
    const KeyRange<std::int64_t> order{words, words + length_, length_};
    Key* const keys = reinterpret_cast<Key*>(words + 2 * length_);
    const std::byte* const first = buffers.input(0) + inputs_[0].start(line);
    const Oddities oddities = form_ ? make_keys(first, scratch, keys) : Oddities{};
    if (!form_) {
      merge(
          order, {0, length_}, [](Range /*run*/) { return false; },
          [&, step = inputs_[0].step](std::int64_t a, std::int64_t b) {
            return precedes_(first + a * step, first + b * step);
          });
    } else if (oddities.nan) {
      merge_around_nans(keys, order);
    } else if (inputs_.size() == 1 && keys_.restore != nullptr) {
      parallel_sort(sort_keys_, {keys, reinterpret_cast<Key*>(scratch), length_}, parts);
      std::byte* const out = buffers.output(0) + outputs_[0].start(line);
      restore(keys, scratch, out);
      if (oddities.negative_zero) restore_zeros(keys, first, out);
      return;
    } else {
      order_keys(keys_, sort_packed_, keys, order, parts);
    }
    parallel_parts(parts, [&](int part) {
      const Range own = piece(length_, part, parts);
      for (std::size_t i = 0; i < inputs_.size(); ++i) {
        permute(buffers.output(i) + outputs_[i].start(line) + own.begin * outputs_[i].step,
                outputs_[i], buffers.input(i) + inputs_[i].start(line), inputs_[i],
                {order.keys + own.begin, order.keys + own.end});
      }
    });
  }

  Oddities make_keys(const std::byte* elements, std::byte* spare, Key* keys) const {
    const Lines& lines = inputs_[0];
    if (!lines.is_dense())
      copy_rows({spare, lines.width, elements, lines.step, lines.width, length_});
    return keys_.make(*form_, lines.is_dense() ? elements : spare, length_, keys);
  }

  void restore(const Key* keys, std::byte* spare, std::byte* out) const {
    const Lines& lines = outputs_[0];
    keys_.restore(*form_, keys, length_, lines.is_dense() ? out : spare);
    if (!lines.is_dense()) copy_rows({out, lines.step, spare, lines.width, lines.width, length_});
  }

  // The zeros tie, so they keep their order.
  void restore_zeros(const Key* keys, const std::byte* in, std::byte* out) const {
    const std::int64_t width = inputs_[0].width;
    out += (std::lower_bound(keys, keys + length_, static_cast<Key>(form_->flip)) - keys) *
           outputs_[0].step;
    for (std::int64_t i = 0; i < length_; ++i, in += inputs_[0].step) {
      std::int64_t bits = 0;
      std::memcpy(&bits, in, width);
      if ((bits & form_->magnitude) == 0)
        std::memcpy(std::exchange(out, out + outputs_[0].step), in, width);
    }
  }

  void merge_around_nans(Key* keys, KeyRange<std::int64_t> order) const {
    constexpr Key kNan = std::numeric_limits<Key>::max();
    for (Key& key : std::span(keys, length_)) key = form_->is_nan(key) ? kNan : key;
    const auto sort_whole = [&](Range run) {
      if (run.size() < 16 || std::find(keys + run.begin, keys + run.end, kNan) != keys + run.end)
        return false;
      order_keys(keys_, sort_packed_, keys + run.begin,
                 {order.keys + run.begin, order.spare, run.size()}, 1);
      for (std::int64_t i = run.begin; i < run.end; ++i) order.keys[i] += run.begin;
      return true;
    };
    merge(order, {0, length_}, sort_whole,
          [keys](std::int64_t a, std::int64_t b) { return keys[a] < keys[b] && keys[b] != kNan; });
  }

  // Gives a run its positions in sorted order, unless sort_whole(run) does.
  template <class SortWhole, class Before>
  static void merge(const KeyRange<std::int64_t>& order, Range run, const SortWhole& sort_whole,
                    const Before& goes_before) {
    std::int64_t* const places = order.keys;
    places[run.begin] = run.begin;
    if (run.size() == 1 || sort_whole(run)) return;
    const auto half = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(run.size() - 1));
    merge(order, {run.begin, run.begin + half}, sort_whole, goes_before);
    merge(order, {run.begin + half, run.end}, sort_whole, goes_before);
    const std::int64_t* left = order.spare;
    const std::int64_t* const left_end = std::copy_n(places + run.begin, half, order.spare);
    std::int64_t* to = places + run.begin;
    for (const std::int64_t* right = to + half; left < left_end && right < places + run.end;) {
      const std::int64_t takes_right = goes_before(*right, *left) ? 1 : 0;
      *to++ = takes_right != 0 ? *right : *left;
      right += takes_right;
      left += 1 - takes_right;
    }
    std::copy(left, left_end, to);
  }

  std::int64_t length_;
  Precedes precedes_;
  std::vector<Lines> inputs_;
  std::vector<Lines> outputs_;
  std::optional<KeyForm> form_;  // Empty if every line is merged.
  KeyLoops<Key> keys_{};
  SortLoops<Key> sort_keys_ = sort_loops<Key>();
  SortLoops<std::int64_t> sort_packed_ = sort_loops<std::int64_t>();
};

}  // namespace

KernelPointer make_kernel(const Sort& op, const Problem& problem) {
  const Shape& keys = problem.inputs[0];
  if (byte_width(keys.dtype()) < 8)
    return std::make_unique<SortKernel<std::int32_t>>(op, problem, keys.dim(op.dimension));
  return std::make_unique<SortKernel<std::int64_t>>(op, problem, keys.dim(op.dimension));
}

}  // namespace optruth::cpu
