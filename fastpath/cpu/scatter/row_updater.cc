#include "fastpath/cpu/scatter/row_updater.h"

#include <cstring>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/streamer.h"

namespace optruth::cpu {

namespace {

// From the first few targets, of 4 or 8 bytes. It decides nothing but speed.
bool repeats_seldom(const std::byte* targets, std::int64_t bytes, std::int64_t count) {
  constexpr std::int64_t kSampled = 16;
  if (count < 2 * kSampled) return false;
  std::int64_t repeats = 0;
  for (std::int64_t i = 0; i < kSampled; ++i)
    repeats +=
        std::memcmp(targets + i * bytes, targets + (i + 1) * bytes, sizeof(Slot)) == 0 ? 1 : 0;
  return repeats < kSampled / 2;
}

}  // namespace

RowPlan::RowPlan(RowScatter scatter)
    : RowScatter(std::move(scatter)),
      combine(combine_kernel(dtype, combiner)),
      fold({dtype, dtype, combiner, weights.has_value()}) {
  if (!sources && targets.pitch == width && targets.window_stride == width)
    combine_narrow = scalar_loops(dtype, combiner, width).combine;
  if (!sources || dtype != DType::f32 || combiner != Combiner::add) return;
  if (targets.index_bytes >= 4 && targets.index_bytes == sources->index_bytes)
    sum_edges = edge_loops(width, targets.index_bytes, weights.has_value());
  const std::int64_t traffic = (sources->count + targets.count) * bytes +
                               targets.windows * (targets.index_bytes + sources->index_bytes);
  streams_sums = bytes % kCacheLine == 0 && traffic >= smallest_streamed_traffic();
  if (weights) sum_slots = edge_loops(width, sizeof(Slot), weights.has_value());
}

// The end of a run is mispredicted, which takes as long as several updates of a narrow row do.
bool RowPlan::has_long_runs(SlotOrder order, std::int64_t count) const {
  const bool is_quick = !sources && bytes < kCacheLine && byte_width(dtype) >= 4;
  return (is_quick ? 8 : 3) * (order.runs - 1) < count;
}

RowUpdater::RowUpdater(const RowPlan& plan, const Buffers& buffers, Range owned, bool reads_far)
    : plan_(plan),
      out_(buffers.output(plan.output)),
      operand_(buffers.input(0)),
      terms_(buffers.input(plan.updates)),
      reads_far_(reads_far),
      owned_(owned),
      copied_(plan.operand != RowScatter::Operand::copied && operand_ != out_ ? owned.begin
                                                                              : owned.end) {
  if (is_uniform())
    repeat_rows({uniform_row_.data(), 0, operand_, 0, byte_width(plan.dtype), 1}, plan.width);
}

void RowUpdater::copy_up_to(std::int64_t row) {
  if (row <= copied_) return;
  const std::int64_t first = std::exchange(copied_, row);
  std::byte* const to = out_ + first * plan_.bytes;
  if (is_uniform())
    return repeat_rows({to, 0, operand_, 0, byte_width(plan_.dtype), 1},
                       (row - first) * plan_.width);
  std::memcpy(to, operand_ + first * plan_.bytes, (row - first) * plan_.bytes);
}

void RowUpdater::apply(const RowUpdates& updates) {
  const SlotLoops& loops = plan_.targets.loops;
  const std::int64_t count = updates.count;
  if (count == 0) return;
  if (plan_.sum_slots.runs != nullptr && updates.later_sources == 0) {
    sum_unsorted_edges(
        plan_.sum_slots,
        {reinterpret_cast<const std::byte*>(updates.targets),
         reinterpret_cast<const std::byte*>(updates.sources), updates.weights, count, sizeof(Slot)},
        {0, count});
    return;
  }
  if (plan_.combine_narrow != nullptr && updates.is_whole_block &&
      (updates.order && updates.order->ascends ? !plan_.has_long_runs(*updates.order, count)
                                               : plan_.is_light())) {
    copy_up_to(owned_.end);
    const std::byte* const first = terms_ + updates.first_source * plan_.bytes;
    return plan_.combine_narrow({out_, updates.targets, first, count, false, first + kPrefetchBytes,
                                 updates.next_targets, plan_.targets.index_bytes, plan_.writes_far,
                                 plan_.level});
  }
  const std::int64_t pitch = plan_.sources ? plan_.sources->pitch : plan_.targets.window_stride;
  const std::int64_t listed = count + std::min(updates.later_sources, RowScatter::kMostAhead);
  loops.spread(updates.sources, listed, pitch, updates.first_source * pitch, sources_.data());
  const SlotOrder order = updates.order ? *updates.order : loops.find_order(updates.targets, count);
  const bool is_fresh = order.ascends && updates.targets[0] + 1 >= copied_ && copied_ < owned_.end;
  const bool has_runs = plan_.has_long_runs(order, count) ||
                        ((is_fresh || (reads_far_ && order.ascends)) && plan_.bytes >= kCacheLine);
  // Long lists of wide rows wait for memory alone, which is quickest if it is read in order.
  const bool is_stream = plan_.is_long && !plan_.sources && !reads_far_ &&
                         plan_.bytes >= kCacheLine && byte_width(plan_.dtype) >= 4;
  if (updates.weights != nullptr || (has_runs && !is_stream && plan_.fold.uses_registers())) {
    std::fill(sources_.begin() + listed, sources_.begin() + count + RowScatter::kMostAhead,
              sources_[listed - 1]);
    return fold(updates, is_fresh && plan_.fold.uses_registers());
  }
  copy_up_to(order.ascends ? updates.targets[count - 1] + 1 : owned_.end);
  std::array<std::int64_t, kBlock> targets;
  loops.spread(updates.targets, count, plan_.targets.pitch, 0, targets.data());
  // The hardware follows targets that ascend in small steps.
  const bool is_followed =
      order.ascends && updates.targets[count - 1] - updates.targets[0] < 2 * count;
  Runs runs{plan_.dtype, out_, terms_, targets.data(), sources_.data(), count, plan_.width};
  if ((plan_.writes_far && !is_followed) || (reads_far_ && !plan_.stays_in_cache) || plan_.is_long)
    runs.prefetch = plan_.level;
  if (plan_.is_long && updates.next_targets != nullptr) {
    runs.next_list = updates.next_targets;
    runs.next_step = kBlock * plan_.targets.index_bytes / count;
    runs.source_lead = plan_.sources || plan_.bytes >= kCacheLine ? 0 : kPrefetchBytes;
  }
  plan_.combine(runs);
}

std::int64_t RowUpdater::apply_directly(const Buffers& buffers, Range edges) {
  // Unless they have weights or are very few, unsorted edges gain from being read in blocks.
  // Threads that share them sift those a vector at a time.
  const bool takes_any_order =
      owned_.size() == plan_.targets.count && (plan_.weights || edges.size() <= kBlock / 4);
  const EdgeLists lists{buffers.input(plan_.target_indices), buffers.input(plan_.source_indices),
                        plan_.weights ? buffers.input(*plan_.weights) : nullptr,
                        plan_.targets.windows, plan_.targets.index_bytes};
  edges.begin = sum_edges(plan_.sum_edges.runs, lists, edges, true);
  if (!takes_any_order || edges.empty()) return edges.begin;
  return sum_unsorted_edges(plan_.sum_edges, lists, edges);
}

std::int64_t RowUpdater::sum_unsorted_edges(const EdgeLoops& loops, const EdgeLists& lists,
                                            Range edges) {
  const std::byte* const targets = lists.targets + edges.begin * lists.index_bytes;
  if (loops.singles == nullptr || !repeats_seldom(targets, lists.index_bytes, edges.size()))
    return sum_edges(loops.runs, lists, edges, false);
  copy_up_to(owned_.end);
  return sum_edges(loops.singles, lists, edges, false);
}

EdgeFetch RowUpdater::pick_fetch(bool must_ascend) const {
  using enum EdgeFetch;
  if (!reads_far_ && (must_ascend || !plan_.writes_far)) return nothing;
  // Sorted edges leave the near caches to the source.
  if (plan_.sources->count * plan_.bytes > (must_ascend ? 2 : 1) * kNearBytes) return rows;
  return must_ascend && plan_.bytes <= 2 * kCacheLine ? nothing : starts;
}

std::int64_t RowUpdater::sum_edges(SumEdges loop, const EdgeLists& lists, Range edges,
                                   bool must_ascend) {
  const auto floats = [](const std::byte* data) { return reinterpret_cast<const float*>(data); };
  using enum EdgeFetch;
  const EdgeFetch fetch = pick_fetch(must_ascend);
  const std::int64_t last_with_later =
      std::min(edges.end, lists.length - (fetch == nothing ? 0 : EdgeSums::kMostAhead));
  std::optional<Streamer> streamer;
  if (plan_.streams_sums && must_ascend && copied_ < owned_.end && bytes_to_line(out_) == 0)
    streamer.emplace();
  EdgeSums work{.sums = reinterpret_cast<float*>(out_),
                .starts = floats(is_uniform() ? uniform_row_.data() : operand_),
                .start_pitch = is_uniform() ? 0 : plan_.width,
                .filled = copied_,
                .source = floats(terms_),
                .source_pitch = plan_.sources->pitch,
                .source_rows = plan_.sources->count,
                .targets = lists.targets,
                .sources = lists.sources,
                .weights = floats(lists.weights),
                .width = plan_.width,
                .edges = {edges.begin, last_with_later},
                .owned = owned_,
                .fetch = fetch,
                .streams = streamer.has_value(),
                .must_ascend = must_ascend};
  loop(work);
  if (work.edges.begin >= last_with_later && work.edges.begin < edges.end) {
    work.edges.end = edges.end;
    work.fetch = nothing;
    loop(work);
  }
  copied_ = work.filled;
  return work.edges.begin;
}

// If the targets are fresh, they ascend from the last row that the output holds.
void RowUpdater::fold(const RowUpdates& updates, bool is_fresh) {
  SlotBlock ends;
  const std::int64_t runs =
      plan_.targets.loops.find_runs(updates.targets, updates.count, ends.data());
  if (!is_fresh) copy_up_to(owned_.end);
  const bool resumes = updates.targets[0] < copied_;
  std::array<Fold, kBlock> list;
  const Slot* const targets = updates.targets;
  const std::int64_t pitch = plan_.targets.pitch;
  for (std::int32_t run = 0, begin = 0; run < runs; ++run) {
    const auto end = static_cast<std::int32_t>(ends[run]);
    list[run] = {targets[begin] * pitch, 0, std::exchange(begin, end), end};
  }
  const std::int64_t past_last = std::int64_t{targets[updates.count - 1]} + 1;
  if (is_fresh && past_last - copied_ > runs - (resumes ? 1 : 0)) {
    // Some rows among these get no update.
    for (std::int64_t run = 0; run < runs; ++run) {
      const std::int64_t row = targets[list[run].begin];
      copy_up_to(row);
      copied_ = row + 1;
    }
  }
  copied_ = std::max(copied_, past_last);
  const bool prefetches = reads_far_ || (updates.weights != nullptr && plan_.writes_far);
  Folds folds{out_,        terms_,          std::span(list).first(runs),        sources_.data(),
              plan_.width, updates.weights, prefetches ? plan_.taps_ahead() : 0};
  if (updates.next_sources != nullptr) {
    folds.next_lists = {updates.next_targets, updates.next_sources};
    folds.next_step = plan_.targets.index_bytes;
  }
  if (is_fresh) {
    if (resumes) {
      folds.list = folds.list.first(1);
      plan_.fold(folds);
      folds.list = std::span(list).subspan(1, runs - 1);
    }
    folds.starts = is_uniform() ? uniform_row_.data() : operand_;
    folds.shares_start = is_uniform();
  }
  plan_.fold(folds);
}

}  // namespace optruth::cpu
