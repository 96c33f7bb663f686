#include "fuzz/campaign/planner.h"

#include <algorithm>

#include "conformance/backends/offer.h"
#include "fuzz/generate/variations.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// Most cases are small, since faults in indexing need few elements. A few reach threaded kernels.
std::int64_t draw_size(bool is_built_in) {
  constexpr auto kSizes = std::to_array<std::int64_t>({8, 30, 150, 1500, 12'000, 300'000});
  return kSizes[Draw::weighted(
      std::to_array({20.0, 45.0, 24.0, 8.0, 2.5, is_built_in ? 0.2 : 0.1}))];
}

// Sometimes an axis is too long for the index type, and sometimes thousands of updates collide.
void stress_indices(Setting& setting, const OpDefinition& op, const Declarations& declared) {
  if (Draw::one_in(7)) {
    const DType dtype = Draw::one_in(16)
                            ? Draw::among({DType::s16, DType::u16})
                            : Draw::among({DType::s8, DType::s8, DType::s8, DType::u8, DType::u8,
                                           DType::u8, DType::s4, DType::u4, DType::s2, DType::u2});
    if (declared.takes_index_dtype(dtype)) setting.narrow_index = dtype;
  } else if (op.op_class == OpClass::fold && Draw::one_in(25)) {
    setting.is_crowded = true;
    setting.most_elements = Draw::among({2000, 10'000, 30'000});
  }
}

// Asking for some types of data leaves the types of indices as they are.
Declarations narrowed(Declarations declared, const std::vector<DType>& dtypes) {
  std::set<DType> indices;
  std::set<DType> asked;
  for (const ElementType& type : kElementTypes) {
    if (declared.takes_index_dtype(type.dtype)) indices.insert(type.dtype);
    if (declared.takes_dtype(type.dtype) && std::ranges::count(dtypes, type.dtype) > 0)
      asked.insert(type.dtype);
  }
  if (asked.empty())
    fail(ErrorKind::malformed, "the back end declares none of the types that --dtype names");
  declared.index_dtypes = indices;
  declared.dtypes = asked;
  return declared;
}

// The chance that a drawn case is sent. What the back end refuses is still tried now and then.
double chance_to_send(const Features& features, const Experience& experience) {
  constexpr double kLeast = 0.01;
  double lowest = 1;
  for (const Feature& feature : features) {
    const auto rate = experience.accepted_by_feature.find(feature);
    if (rate != experience.accepted_by_feature.end())
      lowest = std::min(lowest, rate->second.estimate() / experience.accepted.estimate());
  }
  const bool meets_fault = std::ranges::any_of(experience.avoided, [&](const Features& trigger) {
    return std::ranges::includes(features, trigger);
  });
  return std::max(kLeast, lowest * lowest * (meets_fault ? 0.05 : 1));
}

}  // namespace

Planner::Planner(Declarations declared, const std::vector<std::string>& ops,
                 const std::vector<DType>& dtypes)
    : declared_(std::move(declared)), drawn_for_(declared_) {
  if (!dtypes.empty()) drawn_for_ = narrowed(declared_, dtypes);

  for (const OpDefinition& op : registered_ops()) {
    // In text, a lowered op is sent as the ops that define it, whatever the back end knows by name.
    const bool may_take = declared_.takes_op(op.name) ||
                          (!op.is_in_text() && !declared_.dialects.empty() && !ops.empty());
    if (!has_generator(op) || !may_take) continue;
    const bool is_asked = ops.empty() || std::ranges::count(ops, op.name) > 0;
    if (is_asked) ops_.push_back(&op);
    if (is_asked) experience_[&op] = std::make_shared<Experience>();
    if (can_chain(op) &&
        (fuzzing_of(op).is_glue || (is_asked && (fuzzing_of(op).weight >= 1 || !ops.empty()))))
      links_.push_back(&op);
  }
  if (ops_.empty()) fail(ErrorKind::malformed, "the back end declares none of the ops to fuzz");
}

Ticket Planner::ticket(std::uint64_t seed, std::int64_t number) const {
  constexpr double kLeastShare = 0.03;
  std::vector<double> weights;
  for (const OpDefinition* op : ops_)
    weights.push_back(fuzzing_of(*op).weight *
                      std::max(experience_.at(op)->accepted.estimate(), kLeastShare));
  const Seeded choices(~seed, number);
  const OpDefinition* op = ops_[Draw::weighted(weights)];
  return {seed, number, op, experience_.at(op)};
}

// Tickets that are out keep the experience that they were made with.
Experience& Planner::experience_of(const OpDefinition& op) {
  std::shared_ptr<Experience>& held = experience_.at(&op);
  held = std::make_shared<Experience>(*held);
  return *held;
}

void Planner::learn(const OpDefinition& op, const Features& features, bool was_accepted) {
  if (declared_.is_built_in) return;
  Experience& experience = experience_of(op);
  const auto count = [&](Rate& rate) {
    ++rate.tried;
    rate.hit += was_accepted ? 1 : 0;
  };
  count(experience.accepted);
  for (const Feature& feature : features) count(experience.accepted_by_feature[feature]);
}

void Planner::avoid(const OpDefinition& op, std::vector<Features> triggers) {
  if (experience_.at(&op)->avoided != triggers) experience_of(op).avoided = std::move(triggers);
}

std::optional<Trial> Planner::draw_trial(const OpDefinition& op) const {
  const bool chains =
      !declared_.dialects.empty() && can_chain(op) && Draw::one_in(declared_.is_built_in ? 16 : 4);
  const bool mutates = !chains && declared_.validates && declared_.reads_op && Draw::one_in(10);
  Setting setting{
      chains || mutates ? Draw::among({12, 40}) : draw_size(declared_.is_built_in), &drawn_for_,
      static_cast<Values>(Draw::weighted(std::to_array<double>({28, 28, 7, 10, 17, 5, 5})))};
  if (op.index_rule != IndexRule::none && !chains && !mutates)
    stress_indices(setting, op, declared_);
  const Draw draw(setting);
  const Semantics semantics = declared_.is_built_in
                                  ? Draw::among({Semantics::xla, Semantics::stablehlo})
                                  : declared_.freedoms.semantics;
  if (chains) return draw_chain(op, links_, draw, semantics);
  Sample sample = draw_sample(op, draw);
  Trial trial{{{std::move(sample.op), std::move(sample.inputs)}}, semantics};
  return mutates ? draw_mutant(std::move(trial), draw) : trial;
}

bool Planner::admits(const Trial& trial) const {
  for (const Step& step : trial.steps) {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const bool is_mask = step.inputs[i].dtype() == DType::pred &&
                           step.operand(i).role == Role::mask && step.inputs.size() > 1;
      if (!is_mask && !step.operand(i).is_index() &&
          !drawn_for_.takes_dtype(step.inputs[i].dtype()))
        return false;
    }
  }
  if (declared_.is_built_in) return true;
  try {
    const Case test = case_of(trial, declared_);
    const bool has_program = !trial.refusal || trial.refusal->kind() == ErrorKind::out_of_range;
    const Program program = has_program ? trial.program() : Program();
    offer_for({test, trial.parameters(), has_program ? &program : nullptr,
               trial.refusal ? &*trial.refusal : nullptr},
              declared_);
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unsupported) throw;
    return false;
  }
}

Planned Planner::plan(const Ticket& ticket) const {
  constexpr int kMostDraws = 60;
  constexpr std::int64_t kChances = 1000;
  const Seeded choices(ticket.seed, ticket.number);
  std::optional<Planned> best;
  double best_chance = -1;
  for (int draws = 0; draws < kMostDraws || !best; ++draws) {
    std::optional<Trial> trial = draw_trial(*ticket.op);
    if (!trial) continue;
    Features features = features_of(*trial);
    const double chance = admits(*trial) ? chance_to_send(features, *ticket.experience) : 0;
    if (static_cast<double>(Draw::between(1, kChances)) <= chance * kChances)
      return {std::move(*trial), std::move(features)};
    if (chance <= best_chance) continue;
    best_chance = chance;
    best = {std::move(*trial), std::move(features), chance > 0};
  }
  return std::move(*best);
}

}  // namespace optruth::fuzz
