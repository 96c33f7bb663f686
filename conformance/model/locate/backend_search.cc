// Each op is judged on the operands that the back end itself gave, so that no error piles up. A
// finding is always a case that the back end has failed by itself, in a run of its own.
#include <cmath>

#include "conformance/model/locate/batches.h"
#include "conformance/model/locate/fusion.h"
#include "interpreter/ir/unsupported.h"

namespace optruth::locate {
namespace {

// A compiler may work an operand out again within its user, with more bits than were shown.
constexpr int kDepthOfFusion = 12;
// A wrong value may keep a loop from ending.
constexpr std::int64_t kMostIterationsAfterFault = 300;

struct CutShort : std::exception {};

class JudgingFollower final : public BatchFollower {
 public:
  JudgingFollower(Device& device, Search& search, const Progress& progress)
      : BatchFollower(device, false), search_(search), progress_(progress) {}

 private:
  void inspect(const Steps& batch, const std::map<const Step*, Reply>& refusals) override {
    for (const Step* step : batch) {
      progress_(fmt::format("{} ops judged, up to line {}", search_.points.size(),
                            step->instruction->provenance.position.line));
      const auto refusal = refusals.find(step);
      search_.points.push_back(refusal == refusals.end() ? judged(batch, *step)
                                                         : refused(*step, refusal->second));
    }
    const Dims& iterations = batch.back()->iterations;
    if (search_.first && !iterations.empty() &&
        std::ranges::max(iterations) > kMostIterationsAfterFault)
      throw CutShort();
  }

  Point refused(const Step& step, const Reply& reply) {
    const bool declines =
        reply.kind == Reply::Kind::unsupported || reply.kind == Reply::Kind::withheld;
    if (!declines && is_wrong(step, [&] { return device_.try_case({&step}, {}, true); }))
      return {step.instruction, Point::Kind::wrong, INFINITY};
    return {step.instruction, Point::Kind::declined};
  }

  Point judged(const Steps& batch, const Step& step) {
    const Piece alone = piece_of(device_.model(), {&step});
    if (!unsupported_in(alone.program).empty()) return {step.instruction, Point::Kind::unknown};
    const Measured measured = measure_in_place(alone);
    if (measured.outcome.verdict != Verdict::fail) return point_of(step, measured);
    if (is_wrong(step, [&] { return device_.try_case({&step}, {}, false); }))
      return {step.instruction, Point::Kind::wrong, measured.error};

    const Steps context = with_ancestors(fusible_with(batch, step), {&step}, kDepthOfFusion);
    const auto is_at_fault = [&](const Step* each) { return wrong_.contains(each->instruction); };
    if (std::ranges::any_of(context, is_at_fault))
      return {step.instruction, Point::Kind::undecided};
    const Measured together =
        measure_in_place(piece_of(device_.model(), context, all_but_the_last(context)));
    if (together.outcome.verdict != Verdict::fail) return point_of(step, together);
    if (is_wrong(step, [&] { return device_.try_in_context(batch, {&step}, {}); }))
      return {step.instruction, Point::Kind::wrong, measured.error};
    if (!search_.first) {
      const Place place = place_of(*step.instruction);
      search_.warnings.push_back(
          fmt::format("The {} at line {} was wrong within the model, but not when it was run "
                      "again. That may be a race.",
                      place.op, place.from.position.line));
    }
    return {step.instruction, Point::Kind::undecided, measured.error};
  }

  // A compiler seldom works a product out twice, and then from the same operands. To judge one on
  // uncertain operands would be slow too.
  static Steps fusible_with(const Steps& batch, const Step& last) {
    SlotSet multiplied;
    for (const Step* step : with_ancestors(batch, {&last}, kDepthOfFusion)) {
      const auto* apply = std::get_if<Apply>(&step->instruction->action);
      if (step == &last || apply == nullptr ||
          apply->op.definition().op_class != OpClass::contraction)
        continue;
      for (const SlotPointer& operand : step->operands) multiplied.insert(operand.get());
    }
    Steps kept = batch;
    std::erase_if(kept,
                  [&](const Step* step) { return multiplied.contains(step->results[0].get()); });
    return kept;
  }

  static SlotSet all_but_the_last(const Steps& steps) {
    SlotSet hidden;
    for (const Step* step : std::span(steps).first(steps.size() - 1)) {
      for (const SlotPointer& result : step->results) hidden.insert(result.get());
    }
    return hidden;
  }

  Measured measure_in_place(const Piece& piece) const try {
    return measure(piece, tensors_in(piece.outputs), device_.freedoms(), device_.judging());
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit && error.kind() != ErrorKind::unsupported) throw;
    return {{Verdict::undecided, error.message()}};
  }

  static Point point_of(const Step& step, const Measured& measured) {
    const bool passes = measured.outcome.verdict == Verdict::pass;
    return {step.instruction, passes ? Point::Kind::right : Point::Kind::undecided, measured.error};
  }

  // An instruction that has failed a case of its own need not do so in each iteration.
  bool is_wrong(const Step& step, const std::function<std::optional<Finding>()>& try_again) {
    if (wrong_.contains(step.instruction)) return true;
    std::optional<Finding> finding = try_again();
    if (!finding) return false;
    wrong_.insert(step.instruction);
    finding->point = search_.points.size();
    if (!search_.first) search_.first = std::move(finding);
    return true;
  }

  Search& search_;
  const Progress& progress_;
  std::set<const Instruction*> wrong_;
};

void mark_last_of_group(Search& search, Finding& finding) {
  const Provenance& blamed = finding.group.back().from;
  const auto found = std::ranges::find_if(search.points, [&](const Point& point) {
    const Position& own = point.instruction->provenance.position;
    return own.line == blamed.position.line && own.column == blamed.position.column;
  });
  finding.point = found - search.points.begin();
  if (found != search.points.end()) *found = {found->instruction, Point::Kind::wrong, INFINITY};
}

void try_untouched(const Model& model, Backend& backend, Device& device, Tensors opened,
                   Search& search, const Progress& progress) {
  progress("running the untouched model");
  const Reply reply =
      backend.run({model.text, model.inputs, &model.program, nullptr, device.judging().limits});
  if (reply.kind == Reply::Kind::unsupported || reply.kind == Reply::Kind::withheld) {
    search.warnings.push_back(
        "Fusion was not checked, since the back end does not run the whole model: " + reply.detail);
    return;
  }
  const bool has_results =
      reply.kind == Reply::Kind::outputs && shapes_of(reply.outputs) == shapes_of(opened);
  if (has_results &&
      !Suspicion(model.program, model.inputs, std::move(opened), device).falls_on(reply.outputs))
    return;
  search.first = find_fused_fault(model, device, progress);
  if (search.first) return mark_last_of_group(search, *search.first);
  search.is_unexplained = true;
  search.warnings.push_back(
      has_results
          ? "The untouched model's results are further from the exact ones than the opened "
            "model's, "
            "but no group of ops was found to be wrong. A close call, such as an argmax, may have "
            "gone the other way."
          : "The back end runs each op, but not the untouched model: " +
                (reply.detail.empty() ? "its results have other shapes or types" : reply.detail));
}

}  // namespace

Search search_backend(const Model& model, Backend& backend, const Judging& judging,
                      const Progress& progress) {
  Search search;
  Device device(model.program, backend, judging);
  JudgingFollower follower(device, search, progress);
  try {
    const Slots results = trace(model.program, model.inputs, judging.limits, follower);
    follower.flush();
    if (!search.first) try_untouched(model, backend, device, tensors_in(results), search, progress);
  } catch (const CutShort&) {
    search.warnings.push_back(fmt::format(
        "The search ended after {} iterations of a loop, which the fault may keep from ending.",
        kMostIterationsAfterFault));
  }
  return search;
}

}  // namespace optruth::locate
