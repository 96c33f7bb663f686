#include "fuzz/campaign/planner.h"

#include <algorithm>

#include "conformance/backends/offer.h"
#include "fuzz/generate/variations.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// Ops by their page. The rest have a weight of 1, but for the many elementwise ones.
constexpr auto kWeights =
    std::to_array<std::pair<std::string_view, double>>({{"scatter", 16},
                                                        {"gather", 9},
                                                        {"select_and_scatter", 6},
                                                        {"dynamic_slice", 3},
                                                        {"dynamic_update_slice", 3},
                                                        {"concatenate", 3},
                                                        {"pad", 2},
                                                        {"slice", 2},
                                                        {"reduce_window", 2},
                                                        {"nd4j/pairwise", 0.3},
                                                        {"nd4j/scatter", 0.6},
                                                        {"elementwise", 0.1},
                                                        {"get_dimension_size", 0.2},
                                                        {"nd4j/shape_of", 0.2},
                                                        {"nd4j/zeros_as", 0.2}});
// Ops that may join any chain, even if others were asked for.
constexpr auto kGlue = std::to_array<std::string_view>(
    {"reshape", "slice", "transpose", "reverse", "broadcast_in_dim"});

double weight_of(const OpRow& row) {
  const auto* listed =
      std::ranges::find(kWeights, row.page, [](const auto& entry) { return entry.first; });
  return listed == kWeights.end() ? 1 : listed->second;
}

bool has_indices(const OpRow& row) {
  return row.name.find("scatter") != std::string_view::npos
             ? row.name != "select_and_scatter"
             : row.name == "gather" || row.name.starts_with("dynamic");
}

// Most cases are small, since faults in indexing need few elements. A few reach threaded kernels.
std::int64_t draw_size(bool is_built_in) {
  constexpr auto kSizes = std::to_array<std::int64_t>({8, 30, 150, 1500, 12'000, 300'000});
  return kSizes[Draw::weighted(
      std::to_array({20.0, 45.0, 24.0, 8.0, 2.5, is_built_in ? 0.2 : 0.1}))];
}

// Sometimes an axis is too long for the index type, and sometimes thousands of updates collide.
void stress_indices(Setting& setting, const OpRow& row, const Declarations& declared) {
  if (Draw::one_in(7)) {
    const DType dtype = Draw::one_in(16)
                            ? Draw::among({DType::s16, DType::u16})
                            : Draw::among({DType::s8, DType::s8, DType::s8, DType::u8, DType::u8,
                                           DType::u8, DType::s4, DType::u4, DType::s2, DType::u2});
    if (declared.takes_index_dtype(dtype)) setting.narrow_index = dtype;
  } else if (row.name.find("scatter") != std::string_view::npos && Draw::one_in(25)) {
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
double appeal(const Edges& edges, const Experience& experience) {
  constexpr double kLeast = 0.01;
  double lowest = 1;
  for (const std::string& edge : edges) {
    const auto rate = experience.accepted_by_edge.find(edge);
    if (rate != experience.accepted_by_edge.end())
      lowest = std::min(lowest, rate->second.estimate() / experience.accepted.estimate());
  }
  const bool meets_fault = std::ranges::any_of(experience.avoided, [&](const Edges& trigger) {
    return std::ranges::includes(edges, trigger);
  });
  return std::max(kLeast, lowest * lowest * (meets_fault ? 0.05 : 1));
}

}  // namespace

Planner::Planner(Declarations declared, const std::vector<std::string>& ops,
                 const std::vector<DType>& dtypes)
    : declared_(std::move(declared)), drawn_for_(declared_) {
  if (!dtypes.empty()) drawn_for_ = narrowed(declared_, dtypes);
  for (const std::string& name : ops) {
    if (!has_generator(op_named(name)))
      fail(ErrorKind::malformed, "there is no generator for {}", name);
  }
  for (const OpRow& row : op_table()) {
    // In text, an nd4j op is sent as core ops, whatever the back end knows by name.
    const bool may_take = declared_.takes_op(row.name) ||
                          (!row.is_core() && !declared_.dialects.empty() && !ops.empty());
    if (!has_generator(row) || !may_take) continue;
    const bool is_asked = ops.empty() || std::ranges::count(ops, row.name) > 0;
    if (is_asked) rows_.push_back(&row);
    if (is_asked) experience_[&row] = std::make_shared<Experience>();
    if (can_chain(row) && (std::ranges::count(kGlue, row.name) > 0 ||
                           (is_asked && (weight_of(row) >= 1 || !ops.empty()))))
      links_.push_back(&row);
  }
  if (rows_.empty()) fail(ErrorKind::malformed, "the back end declares none of the ops to fuzz");
}

Ticket Planner::ticket(std::uint64_t seed, std::int64_t number) const {
  constexpr double kLeastShare = 0.03;
  std::vector<double> weights;
  for (const OpRow* row : rows_)
    weights.push_back(weight_of(*row) *
                      std::max(experience_.at(row)->accepted.estimate(), kLeastShare));
  const Seeded choices(~seed, number);
  const OpRow* row = rows_[Draw::weighted(weights)];
  return {seed, number, row, experience_.at(row)};
}

// Tickets that are out keep the experience that they were made with.
Experience& Planner::experience_of(const OpRow& row) {
  std::shared_ptr<Experience>& held = experience_.at(&row);
  held = std::make_shared<Experience>(*held);
  return *held;
}

void Planner::learn(const OpRow& row, const Edges& edges, bool was_accepted) {
  if (declared_.is_built_in) return;
  Experience& experience = experience_of(row);
  const auto count = [&](Rate& rate) {
    ++rate.tried;
    rate.hit += was_accepted ? 1 : 0;
  };
  count(experience.accepted);
  for (const std::string& edge : edges) count(experience.accepted_by_edge[edge]);
}

void Planner::avoid(const OpRow& row, std::vector<Edges> triggers) {
  if (experience_.at(&row)->avoided != triggers) experience_of(row).avoided = std::move(triggers);
}

std::optional<Trial> Planner::draw_trial(const OpRow& row) const {
  const bool chains =
      !declared_.dialects.empty() && can_chain(row) && Draw::one_in(declared_.is_built_in ? 16 : 4);
  const bool mutates = !chains && declared_.validates && declared_.reads_op && Draw::one_in(10);
  Setting setting{
      chains || mutates ? Draw::among({12, 40}) : draw_size(declared_.is_built_in), &drawn_for_,
      static_cast<Values>(Draw::weighted(std::to_array<double>({28, 28, 7, 10, 17, 5, 5})))};
  if (has_indices(row) && !chains && !mutates) stress_indices(setting, row, declared_);
  const Draw draw(setting);
  const Semantics semantics = declared_.is_built_in
                                  ? Draw::among({Semantics::xla, Semantics::stablehlo})
                                  : declared_.freedoms.semantics;
  if (chains) return draw_chain(row, links_, draw, semantics);
  Sample sample = draw_sample(row, draw);
  Trial trial{{{std::move(sample.op), std::move(sample.inputs)}}, semantics};
  return mutates ? draw_mutant(std::move(trial), draw) : trial;
}

bool Planner::admits(const Trial& trial) const {
  for (const Step& step : trial.steps) {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const bool is_mask =
          step.inputs[i].dtype() == DType::pred && is_mask_input(step.op, i, step.inputs.size());
      if (!is_mask && !is_index_input(step.op, i, step.inputs.size()) &&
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
  double best_appeal = -1;
  for (int draws = 0; draws < kMostDraws || !best; ++draws) {
    std::optional<Trial> trial = draw_trial(*ticket.row);
    if (!trial) continue;
    Edges edges = edges_of(*trial);
    const double chance = admits(*trial) ? appeal(edges, *ticket.experience) : 0;
    if (static_cast<double>(Draw::between(1, kChances)) <= chance * kChances)
      return {std::move(*trial), std::move(edges)};
    if (chance <= best_appeal) continue;
    best_appeal = chance;
    best = {std::move(*trial), std::move(edges), chance > 0};
  }
  return std::move(*best);
}

}  // namespace optruth::fuzz
