#include "fastpath/cpu/fold/box_kernel.h"

#include <bit>

#include "fastpath/common/combiners.h"

namespace optruth::cpu {
namespace {

using Element = std::array<std::byte, 16>;

// Some boxes with one arithmetic. Each step takes its share of every box.
class Pass {
 public:
  Pass(Reduction reduction, const std::vector<Box>& boxes) : reduction_(std::move(reduction)) {
    for (const Box& box : boxes)
      cost_ = std::min(cost_ + boxes_.emplace_back(reduction_, box).cost(), INT64_MAX / 2);
    if (!boxes_.empty())
      most_steps_ = std::ranges::max_element(boxes_, {}, &BoxFolder::cost)->most_steps();
  }

  void run(std::byte* result, const std::byte* operand, const std::byte* init, int threads) const {
    alignas(kCacheLine) Element init_sum;
    reduction_.to_sum(init_sum.data(), init, 1);
    const int parts = count_parts(cost_, threads);
    // Many boxes make a step dearer.
    const int steps = count_steps_of_part(cost_ / std::max<std::int64_t>(std::ssize(boxes_) / 2, 1),
                                          parts, most_steps_);
    parallel_steps(parts, steps, [&](int step, int /*part*/) {
      for (const BoxFolder& box : boxes_)
        box.run(reduction_, {result, operand, init, init_sum.data()}, step, parts * steps);
    });
  }

 private:
  Reduction reduction_;
  std::vector<BoxFolder> boxes_;
  std::int64_t cost_ = 0;
  std::int64_t most_steps_ = 1;
};

// A few results with many terms would keep one thread busy. If their order does not matter, the
// outermost taps are cut into a fixed number of shares, whose sums a second pass folds.
constexpr std::int64_t kShares = 64;
constexpr std::int64_t kMostSharedResults = 256;
// Threads that shared more results would each read a piece of every row, which is slow from memory.
constexpr std::int64_t kMostSharedFromMemory = 4096;

bool is_worth_sharing(const Box& box) {
  const fast::Loops taps = fast::coalesced(box.taps);
  const std::int64_t results = fast::count_steps(box.results);
  const bool is_far = fast::count_steps(taps) >= std::max(kFarBytes / 4 / results, 16 * kShares);
  return results <= (is_far ? kMostSharedFromMemory : kMostSharedResults) && !taps.empty() &&
         taps[0].size >= kShares && fast::count_steps(taps) >= kBytesPerThread / 2 / results &&
         (results < kShares || taps.back().strides[kFrom] != 1);
}

// What a first pass leaves of each result: for each share, a line of partial results.
struct Split {
  std::int64_t shares;
  std::int64_t line = 1;
};

std::optional<Split> split_of(const Reduction& reduction, const std::vector<Box>& boxes) {
  if (reduction.line_totals == nullptr || boxes.size() != 1 || !boxes[0].places.empty())
    return std::nullopt;
  // To total a short line takes longer than to read it, so many are first folded into one.
  constexpr std::int64_t kLinesAShare = 16;
  const fast::Loops taps = fast::coalesced(boxes[0].taps);
  if (taps.size() > 1 && taps.back().strides[kFrom] == 1 &&
      taps.back().size * byte_width(reduction.kind.term) <= 4 * kLongRun) {
    const std::int64_t line = taps.back().size;
    const std::int64_t room =
        kShares * kMostSharedFromMemory / fast::count_steps(boxes[0].results) / line;
    const std::int64_t shares = std::min({taps[0].size / kLinesAShare, room, kShares / 4});
    if (shares > 0)
      return Split{static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(shares)), line};
  }
  return is_worth_sharing(boxes[0]) ? std::optional(Split{kShares}) : std::nullopt;
}

std::vector<Box> shares_of(Box box, Split split) {
  box.taps = fast::coalesced(box.taps);
  if (split.line > 1) {
    for (fast::Loop& loop : box.results) loop.strides[kTo] *= split.line;
    box.results.push_back({fast::pop_innermost(box.taps).size, {1, 1}});
  }
  const std::int64_t results = fast::count_steps(box.results);
  const std::int64_t size = box.taps[0].size / split.shares;
  const std::int64_t longer = box.taps[0].size % split.shares;
  std::vector<Box> shares;
  for (const auto [count, taps] :
       {std::array{longer, size + 1}, std::array{split.shares - longer, size}}) {
    const fast::Loop loop{count, {results, taps * box.taps[0].strides[kFrom]}};
    if (count == 0) continue;
    Box& share = shares.emplace_back(box);
    share.results.insert(share.results.begin(), loop);
    share.taps[0].size = taps;
    for (const Side side : {kTo, kFrom}) box.first[side] += count * loop.strides[side];
  }
  return shares;
}

// Where the order does not matter, the terms are read as they lie in memory.
void read_forward(Box& box) {
  for (fast::Loop& loop : box.taps) {
    if (loop.strides[kFrom] >= 0 || loop.size == 0) continue;
    box.first[kFrom] += (loop.size - 1) * loop.strides[kFrom];
    loop.strides[kFrom] = -loop.strides[kFrom];
  }
  std::ranges::sort(box.taps, std::greater(), [](const fast::Loop& loop) {
    return loop.strides[kFrom] == 0 ? INT64_MAX : loop.strides[kFrom];
  });
}

class BoxKernel final : public Kernel {
 public:
  explicit BoxKernel(std::string_view name) : name_(name) {}

  void add(const Reduction& reduction, std::vector<Box> boxes) {
    for (Box& box : boxes) {
      if (reduction.line_totals != nullptr && box.places.empty()) read_forward(box);
    }
    const std::optional<Split> split = split_of(reduction, boxes);
    if (!split) return operands_.push_back({Pass(reduction, boxes)});
    const auto [shares, line] = *split;
    const auto [term, sum, combiner, weighted] = reduction.kind;
    const std::int64_t results = fast::count_steps(boxes[0].results);
    Operand operand{
        Pass({sum, sum, reduction.result, combiner, true},
             {{{}, {{results, {1, line}}}, {{shares, {0, results * line}}, {line, {0, 1}}}}}),
        Pass({term, sum, sum, combiner, true}, shares_of(boxes[0], *split))};
    // A share of a sum starts from -0. Any other combiner here may count the init again.
    if (combiner == Combiner::add) write_neutral_of_sum(operand.neutral.emplace().data(), sum);
    operands_.push_back(std::move(operand));
    workspace_bytes_ =
        std::max<std::size_t>(workspace_bytes_, shares * results * line * byte_width(sum));
  }

  std::string_view name() const override { return name_; }
  std::size_t workspace_bytes() const override { return workspace_bytes_; }

  void run(const Buffers& buffers) const override {
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const auto& [last, shares, neutral] = operands_[i];
      const std::byte* const init = buffers.input(operands_.size() + i);
      if (shares)
        shares->run(buffers.workspace, buffers.input(i), neutral ? neutral->data() : init,
                    buffers.threads);
      last.run(buffers.output(i), shares ? buffers.workspace : buffers.input(i), init,
               buffers.threads);
    }
  }

 private:
  struct Operand {
    Pass last;
    std::optional<Pass> shares{};
    alignas(sizeof(double)) std::optional<Element> neutral{};
  };

  std::string_view name_;
  std::vector<Operand> operands_;
  std::size_t workspace_bytes_ = 0;
};

}  // namespace

KernelPointer make_box_kernel(std::string_view name, FoldAttributes attributes,
                              const Problem& problem,
                              const std::function<std::vector<Box>(const Dims&)>& boxes_of) {
  auto kernel = std::make_unique<BoxKernel>(name);
  for (std::size_t i = 0; i < problem.outputs.size(); ++i) {
    const DType dtype = problem.outputs[i].dtype();
    // An extremum is one of its terms, in any type.
    const DType sum =
        fast::is_extremum(attributes.combiner) ? dtype : attributes.accumulate_in.value_or(dtype);
    kernel->add({dtype, sum, dtype, attributes.combiner, problem.options.order == Order::any},
                boxes_of(problem.strides_of(i)));
  }
  return kernel;
}

}  // namespace optruth::cpu
