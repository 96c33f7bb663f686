#include "conformance/model/locate/device.h"

#include <cmath>

#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/judge.h"
#include "spec/types/overloaded.h"

namespace optruth::locate {
namespace {

// Null unless the program is one op on its parameters, in their order.
const Apply* lone_op_of(const Program& program) {
  const Computation& main = program.main();
  if (main.instructions.size() != 1) return nullptr;
  const Instruction& only = main.instructions[0];
  const auto* apply = std::get_if<Apply>(&only.action);
  const bool is_plain = apply != nullptr && !apply->is_custom() && only.results == main.results &&
                        apply->op.definition().availability == Availability::both;
  return is_plain ? apply : nullptr;
}

bool has_constants(const Steps& steps) {
  return std::ranges::any_of(steps, [](const Step* step) {
    return std::ranges::any_of(step->operands, &Slot::is_constant);
  });
}

}  // namespace

Place place_of(const Instruction& instruction) {
  const auto op = Overloaded{[](const Apply& apply) { return std::string(apply.op.name()); },
                             [](const Opaque& opaque) { return opaque.what; },
                             [](const While&) { return std::string("while"); },
                             [](const Branch&) { return std::string("case"); },
                             [](const Map&) { return std::string("map"); },
                             [](const auto&) { return std::string("call"); }};
  return {std::visit(op, instruction.action), instruction.provenance};
}

std::string to_string(const Place& place) {
  const Provenance& from = place.from;
  return fmt::format("{}{}{} at line {}{}{}", place.op, from.name.empty() ? "" : " %", from.name,
                     from.position.line, from.source.empty() ? "" : ", from ", from.source);
}

Case case_for(Program program, Tensors inputs, bool is_in_loop, const Declarations& declared) {
  Case test;
  test.semantics = declared.freedoms.semantics;
  if (is_in_loop) program = in_loop(std::move(program), inputs);
  if (const Apply* lone = lone_op_of(program)) {
    test.subject = lone->op;
    // One value may be several operands.
    const ValueIds& parameters = program.main().parameters;
    Tensors operands;
    for (const ValueId id : program.main().instructions[0].operands)
      operands.push_back(inputs[std::ranges::find(parameters, id) - parameters.begin()]);
    if (!declared.dialects.empty() && operands.size() != inputs.size())
      test.subject = ProgramText();
    if (std::holds_alternative<AnyOp>(test.subject)) inputs = std::move(operands);
  } else {
    test.subject = ProgramText();
  }
  if (auto* text = std::get_if<ProgramText>(&test.subject)) {
    std::vector<Dialect> dialects(declared.dialects.rbegin(), declared.dialects.rend());
    if (dialects.empty()) dialects = {Dialect::stablehlo, Dialect::hlo};
    for (const Dialect dialect : dialects) {
      try {
        *text = {write_program(program, dialect), {}, dialect};
        break;
      } catch (const Error&) {
        if (dialect == dialects.back()) throw;
      }
    }
  }
  for (const Tensor& input : inputs)
    test.inputs.push_back({input.shape(), [input] { return input; }});
  return test;
}

Measured measure(const Piece& piece, const Tensors& actual, const Freedoms& freedoms,
                 const Judging& judging) {
  Tensors canonical =
      evaluate_program(piece.program, piece.inputs, {freedoms.semantics, judging.limits});
  if (canonical == actual && freedoms.accumulates_in.empty()) return {};
  Judgement judgement =
      judge_results(piece.program, piece.inputs, freedoms, actual, judging.limits);
  const Ruling ruling = judgement.ruling;
  const auto error = static_cast<float>(judgement.error_over_allowance);
  if (ruling.passes()) return {{}, std::min(error, 1.0F)};
  const bool fails = ruling.legality == Legality::wrong ||
                     (ruling.legality == Legality::inaccurate && !judging.proof_only);
  const Mismatch mismatch{std::move(canonical), actual, std::move(judgement.blamed),
                          std::move(judgement.remarks)};
  Outcome outcome{fails ? Verdict::fail : Verdict::undecided, describe(mismatch)};
  if (!ruling.why.empty()) outcome.detail += fmt::format("\nOf the first: {}.", ruling.why);
  outcome.mismatch = mismatch;
  return {std::move(outcome), fails ? (error > 1 ? error : INFINITY) : std::min(error, 1.0F)};
}

Finding finding_of(const Steps& group, Piece piece, Outcome outcome) {
  Finding finding{{},
                  group.back()->iterations,
                  std::move(outcome),
                  std::move(piece.program),
                  std::move(piece.inputs)};
  for (const Step* step : group) finding.group.push_back(place_of(*step->instruction));
  return finding;
}

Device::Device(const Program& model, Backend& backend, const Judging& judging)
    : model_(model),
      backend_(backend),
      judging_(judging),
      freedoms_(as_judged(backend.declarations(), judging).freedoms),
      takes_loops_(takes_programs() && backend.declarations().takes_op("while")) {}

bool Device::takes_programs() const {
  return backend_.declarations().is_built_in || !backend_.declarations().dialects.empty();
}

Reply Device::ask(const Piece& piece, bool is_in_loop) try {
  Tensors inputs = piece.inputs;
  Program program = is_in_loop ? in_loop(piece.program, inputs) : piece.program;
  const Case test = case_for(program, inputs, false, backend_.declarations());
  if (const auto* op = std::get_if<AnyOp>(&test.subject)) {
    inputs = make_tensors(test.inputs);
    program = single_op_program(*op, inputs);
  }
  Reply reply = backend_.run({test, inputs, &program, nullptr, judging_.limits});
  const Shapes wanted = program.main().shapes_of(program.main().results);
  if (reply.kind == Reply::Kind::outputs && shapes_of(reply.outputs) != wanted)
    return {.kind = Reply::Kind::error, .detail = "its results have other shapes or types"};
  return reply;
} catch (const Error& error) {
  if (error.kind() != ErrorKind::unsupported) throw;
  return {.kind = Reply::Kind::withheld, .detail = error.message()};
}

Reply Device::run(const Steps& steps, const Piece& piece) {
  Reply reply = ask(piece, wraps(steps));
  return reply.kind == Reply::Kind::outputs || !wraps(steps) ? reply : ask(piece, false);
}

std::optional<Finding> Device::try_case(const Steps& group, const SlotSet& hidden,
                                        bool counts_errors) {
  SlotSet inner = inner_values(group);
  std::erase_if(inner, [&](const Slot* slot) { return !hidden.contains(slot); });
  // The plainest form first.
  for (const auto& [keeps_constants, is_in_loop] :
       {std::pair(false, false), {true, false}, {true, true}}) {
    if (is_in_loop ? !wraps(group) : keeps_constants && !(has_constants(group) && takes_programs()))
      continue;
    Piece piece = piece_of(model_, group, inner, keeps_constants);
    Outcome outcome;
    try {
      outcome = run_case(case_for(piece.program, piece.inputs, is_in_loop, backend_.declarations()),
                         backend_, judging_);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unsupported) throw;
    }
    const bool is_broken = outcome.verdict > Verdict::unsupported && !outcome.bad_input;
    if (outcome.verdict != Verdict::fail && !(counts_errors && is_broken)) continue;
    Finding finding = finding_of(group, std::move(piece), std::move(outcome));
    finding.needs_loop = is_in_loop;
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> Device::try_in_context(const Steps& steps, const Steps& group,
                                              const SlotSet& hidden) {
  const auto attempt = [&](const Steps& tried) { return try_case(tried, hidden, false); };
  Steps tried;
  std::optional<Finding> finding;
  for (int depth = 0; !finding; depth = 2 * depth + 1) {
    Steps wider = with_ancestors(steps, group, depth);
    if (wider == tried) return std::nullopt;
    finding = attempt(tried = std::move(wider));
  }
  constexpr std::size_t kMostToThin = 32;
  for (std::size_t i = 0; i < tried.size() && tried.size() <= kMostToThin;) {
    Steps fewer = tried;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    std::optional<Finding> smaller =
        std::ranges::count(group, tried[i]) == 0 ? attempt(fewer) : std::nullopt;
    if (smaller)
      std::tie(finding, tried) = std::pair(std::move(smaller), std::move(fewer));
    else
      ++i;
  }
  return finding;
}

}  // namespace optruth::locate
