#include "conformance/model/locate/batches.h"

#include "interpreter/eval/evaluate.h"
#include "interpreter/ir/unsupported.h"

namespace optruth::locate {
namespace {

// A compiler's time grows faster than the number of results does.
constexpr double kMostSteps = 160;
constexpr double kMostBytes = 128 << 20;

}  // namespace

void BatchFollower::add(Step step) {
  const bool stands_apart =
      !waiting_.empty() && (is_unknown(step) || is_unknown(waiting_.back()) ||
                            step.iterations.empty() != waiting_.back().iterations.empty());
  if (room_ <= 0 || stands_apart || !device_.takes_programs()) flush();
  room_ -= 1 / kMostSteps;
  for (const SlotPointer& result : step.results)
    room_ -= static_cast<double>(result->shape.bytes()) / kMostBytes;
  waiting_.push_back(std::move(step));
}

void BatchFollower::flush() {
  if (waiting_.empty()) return;
  Steps batch;
  for (const Step& step : waiting_) batch.push_back(&step);
  std::map<const Step*, Reply> refusals;
  fill(batch, refusals);
  inspect(batch, refusals);
  waiting_.clear();
  room_ = 1;
}

// What the back end does not answer is halved, down to the one op that it cannot run.
void BatchFollower::fill(const Steps& steps, std::map<const Step*, Reply>& refusals) {
  Piece piece = piece_of(device_.model(), steps, {}, device_.takes_programs());
  Reply reply = device_.run(steps, piece);
  if (reply.kind != Reply::Kind::outputs && steps.size() > 1) {
    piece = {};
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    fill({steps.begin(), middle}, refusals);
    return fill({middle, steps.end()}, refusals);
  }
  if (reply.kind != Reply::Kind::outputs) {
    if (const std::vector<Unsupported> unknown = unsupported_in(piece.program); !unknown.empty()) {
      throw Error(ErrorKind::unsupported,
                  fmt::format("neither optruth nor the back end runs {}: {}",
                              optruth::to_string(unknown), reply.detail),
                  {}, device_.model().locate(steps[0]->instruction->provenance.position));
    }
    refusals[steps[0]] = reply;
    reply.outputs = evaluate_program(piece.program, piece.inputs,
                                     {device_.freedoms().semantics, device_.judging().limits});
  }
  for (std::size_t i = 0; i < piece.outputs.size(); ++i)
    piece.outputs[i]->tensor = std::move(reply.outputs[i]);
}

}  // namespace optruth::locate
