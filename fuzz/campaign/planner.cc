#include "fuzz/campaign/planner.h"

#include <algorithm>

#include "conformance/backends/offer.h"
#include "interpreter/eval/placements.h"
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

// Empty unless the program stays the same, and its promises hold.
std::optional<Trial> with_inputs_of(Trial trial, const Trial& other) try {
  if (trial.ops() != other.ops() || other.refusal) return std::nullopt;
  const Program before = trial.program();
  for (std::size_t number = 0; number < trial.steps.size(); ++number) {
    Step& step = trial.steps[number];
    const Tensors& inputs = other.steps[number].inputs;
    if (shapes_of(inputs) != shapes_of(step.inputs)) return std::nullopt;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (step.wires[i].kind == Wire::Kind::parameter) step.inputs[i] = inputs[i];
    }
  }
  settle(trial);
  const auto breaks = [](const Step& step) { return breaks_promise(step.op, step.inputs); };
  if (trial.refusal || std::ranges::any_of(trial.steps, breaks) ||
      trial.program().main().values != before.main().values)
    return std::nullopt;
  return trial;
} catch (const Error&) {
  return std::nullopt;
}

// How many times an op stands among the links of programs. Those that compilers fuse most come
// first.
std::size_t places_among_links(const OpDefinition& op) {
  const double weight = fuzzing_of(op).weight;
  return weight >= 0.9 ? 4 : weight >= 0.1 && op.op_class == OpClass::pointwise ? 1 : 0;
}

void add_to(Repertoire& repertoire, const OpDefinition& op, bool is_asked, bool takes_any_link) {
  repertoire.partners.push_back(&op);
  if (!can_chain(op)) return;
  if (takes_any_link) {
    repertoire.links.insert(repertoire.links.end(), places_among_links(op), &op);
  } else if (is_asked || fuzzing_of(op).is_glue) {
    repertoire.links.push_back(&op);
    if (!is_asked) repertoire.fillers.push_back(&op);
  }
}

double weight_of_op(const OpDefinition& op) {
  return &op == control_ops().front() ? 5 : is_control(op) ? 1.5 : fuzzing_of(op).weight;
}

}  // namespace

const OpDefinition& op_to_fuzz(std::string_view name) {
  const OpDefinition* op = find_op(name);
  return op != nullptr && is_control(*op) ? *op : op_named(name);
}

Planner::Planner(Declarations declared, const std::vector<std::string>& ops,
                 const std::vector<DType>& dtypes)
    : declared_(std::move(declared)), drawn_for_(declared_) {
  if (!dtypes.empty()) drawn_for_ = narrowed(declared_, dtypes);
  const bool reads_text = !declared_.dialects.empty();
  const bool takes_any_link = std::ranges::all_of(
      ops, [](const std::string& name) { return is_control(op_to_fuzz(name)); });

  for (const OpDefinition& op : registered_ops()) {
    // In text, a lowered op is sent as the ops that define it, whatever the back end knows by name.
    if (!declared_.takes_op(op.name) && (op.is_in_text() || !reads_text || ops.empty())) continue;
    const bool is_asked = ops.empty() || std::ranges::count(ops, op.name) > 0;
    if (is_asked && is_control(op) && reads_text) {
      ops_.push_back(&op);
      repertoire_.controls.push_back(&op);
    }
    if (!has_generator(op)) continue;
    if (is_asked) ops_.push_back(&op);
    if (op.is_in_text()) add_to(repertoire_, op, is_asked, takes_any_link);
  }
  if (repertoire_.links.empty())
    std::erase_if(ops_, [](const auto* op) { return is_control(*op); });
  if (ops_.empty() && !reads_text && !ops.empty() && takes_any_link)
    fail(ErrorKind::malformed, "loops and branches need a back end that reads program text");
  if (ops_.empty()) fail(ErrorKind::malformed, "the back end declares none of the ops to fuzz");
}

Ticket Planner::ticket(std::uint64_t seed, std::int64_t number,
                       const Experience& experience) const {
  std::vector<double> weights;
  for (const OpDefinition* op : ops_)
    weights.push_back(weight_of_op(*op) * experience.share_of(*op));
  const Seeded choices(~seed, number);
  return {seed, number, ops_[Draw::weighted(weights)], experience};
}

std::optional<Trial> Planner::draw_trial(const OpDefinition& op, bool as_program) const {
  const bool mutates = !as_program && declared_.validates && declared_.reads_op && Draw::one_in(10);
  Setting setting{
      as_program || mutates ? Draw::among({12, 12, 40, 40, mutates ? 40 : 200})
                            : draw_size(declared_.is_built_in),
      &drawn_for_,
      static_cast<Values>(Draw::weighted(std::to_array<double>({28, 28, 7, 10, 17, 5, 5})))};
  setting.has_long_axis = !mutates && Draw::one_in(as_program ? 60 : 150);
  if (op.index_rule != IndexRule::none && !as_program && !mutates && !setting.has_long_axis)
    stress_indices(setting, op, declared_);
  const Draw draw(setting);
  const Semantics semantics = declared_.is_built_in
                                  ? Draw::among({Semantics::xla, Semantics::stablehlo})
                                  : declared_.freedoms.semantics;
  if (as_program) return draw_program(op, repertoire_, draw, semantics);
  Sample sample = draw_sample(op, draw);
  Trial trial{{{std::move(sample.op), std::move(sample.inputs)}}, semantics};
  return mutates ? draw_mutant(std::move(trial), draw) : trial;
}

bool Planner::admits(const Trial& trial) const {
  for (const Step& step : trial.steps) {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const bool is_mask = step.inputs[i].dtype() == DType::pred &&
                           step.operand(i).role == Role::mask && step.inputs.size() > 1;
      const bool is_position = step.reducer != Reducer::named && step.operand(i).place == 1;
      if (!is_mask && !is_position && !step.operand(i).is_index() &&
          !drawn_for_.takes_dtype(step.inputs[i].dtype()))
        return false;
    }
  }
  if (declared_.is_built_in && !trial.is_program()) return true;
  try {
    const Case test = case_of(trial, declared_);
    if (declared_.is_built_in) return true;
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
  const OpDefinition& op = *ticket.op;
  const Experience& experience = ticket.experience;
  const bool may_be_program = !declared_.dialects.empty() && op.is_in_text();
  const int rarity = declared_.is_built_in ? 12 : declared_.reads_op ? 3 : 2;
  const bool wants_program = may_be_program && Draw::one_in(rarity);
  std::optional<Planned> best;
  double best_chance = -1;
  for (int draws = 0; draws < kMostDraws || !best; ++draws) {
    const bool as_program = is_control(op) || (wants_program && draws < kMostDraws / 4);
    const Course course = as_program ? Course() : experience.steering_for(op);
    std::optional<Steering> steering(std::in_place, course);
    std::optional<Trial> trial = draw_trial(op, as_program);
    if (!trial) continue;
    Planned planned{.trial = std::move(*trial),
                    .features = {},
                    .choices = std::make_shared<ChoiceList>(std::move(steering->made())),
                    .was_steered = course.way != Course::Way::random};
    steering.reset();
    planned.features = features_of(planned.trial);
    planned.anatomy = anatomy_of(planned.trial, planned.features, declared_);
    const double wish = experience.chance_to_send(planned);
    const bool is_wanted = static_cast<double>(Draw::between(1, kChances)) <= wish * kChances;
    if (!is_wanted && wish <= best_chance) continue;
    planned.is_admitted = admits(planned.trial);
    planned.is_risky = experience.is_risky(planned);
    if (is_wanted && planned.is_admitted) return planned;
    if (const double chance = planned.is_admitted ? wish : 0; chance > best_chance) {
      best_chance = chance;
      best = std::move(planned);
    }
  }
  return std::move(*best);
}

std::vector<Planned> Planner::siblings(const Ticket& ticket, const Planned& planned,
                                       int count) const {
  std::vector<Planned> all;
  const Trial& first = planned.trial;
  // On large tensors it is the judge that takes the time, and not the compiler.
  if (!planned.is_admitted || first.refusal || planned.features.contains(Trait::over_1000_elements))
    return all;
  const Seeded choices(ticket.seed, ~ticket.number);
  for (int i = 0; i < count; ++i) {
    const Steering steering({Course::Way::with_other_data, planned.choices});
    const std::optional<Trial> other = draw_trial(*ticket.op, first.is_program());
    std::optional<Trial> trial = other ? with_inputs_of(first, *other) : std::nullopt;
    if (!trial || trial->parameters() == first.parameters() ||
        (declared_.in_range_indices_only && !admits(*trial)))
      continue;
    Planned& sibling = all.emplace_back(Planned{*trial, features_of(*trial)});
    sibling.anatomy = anatomy_of(sibling.trial, sibling.features, declared_);
  }
  return all;
}

}  // namespace optruth::fuzz
