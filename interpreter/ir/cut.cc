// Needs spread backwards from the wanted values until nothing more is needed. A computation that
// has several callers is cut once, to what any of them needs.
#include "interpreter/ir/cut.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "interpreter/ir/unsupported.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

struct Needed {
  std::vector<bool> values;
  std::vector<bool> results;  // By their place in the computation's list.
  bool has_effects = false;   // It or a callee has an instruction that is always needed.
  bool is_reached = false;
  bool is_stale = true;  // Its needs have grown since its instructions were last gone through.
};

template <class Keeps>
void keep_places(ValueIds& values, const Keeps& keeps) {
  ValueIds kept;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (keeps(i)) kept.push_back(values[i]);
  }
  values = std::move(kept);
}

class Cutter {
 public:
  explicit Cutter(Program& program) : program_(program) {
    for (const Computation& computation : program.computations) {
      needed_.push_back({std::vector<bool>(computation.values.size()),
                         std::vector<bool>(computation.results.size()),
                         std::ranges::any_of(computation.instructions, [&](const Instruction& i) {
                           return has_effects(i);
                         })});
    }
  }

  void run() {
    need_whole(program_.entry);
    for (std::int64_t before = -1; std::exchange(before, changes_) != changes_;) {
      for (Needed& needed : needed_) needed.is_stale = true;
      spread(program_.entry);
    }
    // Callers go first, since they read their callees' lists as they were.
    for (std::size_t number = needed_.size(); number-- > 0;) {
      if (needed_[number].is_reached) trim(number);
    }
  }

 private:
  bool has_effects(const Instruction& instruction) const {
    const auto* opaque = std::get_if<Opaque>(&instruction.action);
    return (opaque != nullptr && opaque->is_always_needed) ||
           std::holds_alternative<Assertion>(instruction.action) ||
           std::holds_alternative<CheckIndices>(instruction.action) ||
           std::ranges::any_of(callees_of(instruction), [&](const Callee* callee) {
             return needed_[callee->computation].has_effects;
           });
  }

  bool is_kept(std::size_t number, const Instruction& instruction) const {
    return std::ranges::any_of(instruction.results,
                               [&](ValueId value) { return needed_[number].values[value]; }) ||
           has_effects(instruction);
  }

  bool takes(const Callee& callee, std::size_t parameter) const {
    return needed_[callee.computation].values[parameters_of(callee)[parameter]];
  }
  bool takes_capture(const Callee& callee, std::size_t capture) const {
    return needed_[callee.computation]
        .values[program_.computations[callee.computation].captured[capture]];
  }
  bool gives(const Callee& callee, std::size_t result) const {
    return needed_[callee.computation].results[result];
  }
  const ValueIds& parameters_of(const Callee& callee) const {
    return program_.computations[callee.computation].parameters;
  }

  void need(std::size_t number, ValueId value) {
    if (needed_[number].values[value]) return;
    needed_[number].values[value] = true;
    ++changes_;
  }

  void need_result(std::size_t number, std::size_t place) {
    if (needed_[number].results[place]) return;
    needed_[number].results[place] = true;
    needed_[number].is_stale = true;
    ++changes_;
    need(number, program_.computations[number].results[place]);
  }

  void need_whole(std::size_t number) {
    const Computation& computation = program_.computations[number];
    for (const ValueId parameter : computation.parameters) need(number, parameter);
    for (std::size_t i = 0; i < computation.results.size(); ++i) need_result(number, i);
  }

  void spread(std::size_t number) {
    needed_[number].is_reached = true;
    if (!std::exchange(needed_[number].is_stale, false)) return;
    for (const Instruction& instruction :
         std::views::reverse(program_.computations[number].instructions)) {
      if (!is_kept(number, instruction)) continue;
      std::visit(Overloaded{[&](const While& loop) { spread_loop(number, instruction, loop); },
                            [&](const Branch&) { spread_calls(number, instruction, 1); },
                            [&](const Call&) { spread_calls(number, instruction, 0); },
                            [&](const auto&) { spread_whole(number, instruction); }},
                 instruction.action);
      for (const Callee* callee : callees_of(instruction)) {
        for (std::size_t i = 0; i < callee->captures.size(); ++i) {
          if (takes_capture(*callee, i)) need(number, callee->captures[i]);
        }
      }
    }
  }

  void spread_whole(std::size_t number, const Instruction& instruction) {
    for (const ValueId operand : instruction.operands) need(number, operand);
    for (const Callee* callee : callees_of(instruction)) {
      need_whole(callee->computation);
      spread(callee->computation);
    }
  }

  // The first `own` operands are no arguments. All branches must give the same results.
  void spread_calls(std::size_t number, const Instruction& instruction, std::size_t own) {
    const std::vector<const Callee*> callees = callees_of(instruction);
    for (std::size_t i = 0; i < instruction.results.size(); ++i) {
      if (!needed_[number].values[instruction.results[i]] &&
          std::ranges::none_of(callees, [&](const Callee* callee) { return gives(*callee, i); }))
        continue;
      for (const Callee* callee : callees) need_result(callee->computation, i);
    }
    std::size_t next = 0;
    while (next < own) need(number, instruction.operands[next++]);
    for (const Callee* callee : callees) {
      spread(callee->computation);
      for (std::size_t i = 0; i < parameters_of(*callee).size(); ++i, ++next) {
        if (takes(*callee, i)) need(number, instruction.operands[next]);
      }
    }
  }

  // A part of the state that is needed anywhere is needed all the way round.
  void spread_loop(std::size_t number, const Instruction& instruction, const While& loop) {
    need_result(loop.condition.computation, 0);
    for (std::int64_t before = -1; std::exchange(before, changes_) != changes_;) {
      spread(loop.condition.computation);
      for (std::size_t i = 0; i < instruction.results.size(); ++i) {
        if (!needed_[number].values[instruction.results[i]] && !takes(loop.condition, i) &&
            !takes(loop.body, i) && !gives(loop.body, i))
          continue;
        need(number, instruction.operands[i]);
        need(loop.condition.computation, parameters_of(loop.condition)[i]);
        need(loop.body.computation, parameters_of(loop.body)[i]);
        need_result(loop.body.computation, i);
      }
      spread(loop.body.computation);
    }
  }

  // A loop's arguments and results are those of its body, which is its last callee.
  void trim_call(Instruction& instruction) const {
    const std::vector<Callee*> callees = callees_of(instruction);
    const bool branches = std::holds_alternative<Branch>(instruction.action);
    std::vector<bool> passed(branches ? 1 : 0, true);
    for (const Callee* callee : std::span(callees).last(branches ? callees.size() : 1)) {
      for (std::size_t i = 0; i < parameters_of(*callee).size(); ++i)
        passed.push_back(takes(*callee, i));
    }
    keep_places(instruction.operands, [&](std::size_t i) -> bool { return passed[i]; });
    keep_places(instruction.results, [&](std::size_t i) { return gives(*callees.back(), i); });
  }

  void trim(std::size_t number) {
    Computation& computation = program_.computations[number];
    const Needed& needed = needed_[number];
    std::erase_if(computation.instructions,
                  [&](const Instruction& i) { return !is_kept(number, i); });
    for (Instruction& instruction : computation.instructions) {
      if (std::holds_alternative<While>(instruction.action) ||
          std::holds_alternative<Branch>(instruction.action) ||
          std::holds_alternative<Call>(instruction.action))
        trim_call(instruction);
      for (Callee* callee : callees_of(instruction))
        keep_places(callee->captures, [&](std::size_t i) { return takes_capture(*callee, i); });
    }
    for (ValueIds* taken : {&computation.parameters, &computation.captured})
      std::erase_if(*taken, [&](ValueId value) { return !needed.values[value]; });
    keep_places(computation.results, [&](std::size_t i) { return needed.results[i]; });
    computation.find_last_uses();
  }

  Program& program_;
  std::vector<Needed> needed_;
  std::int64_t changes_ = 0;
};

}  // namespace

Program cut(Program program, ValueIds wanted) {
  program.computations[program.entry].results = std::move(wanted);
  Cutter(program).run();
  return program;
}

Program with_results(Program program, const ValueIds& extra) {
  Computation& entry = program.computations[program.entry];
  entry.results.insert(entry.results.end(), extra.begin(), extra.end());
  entry.find_last_uses();
  return program;
}

Program without_needless_unknowns(Program program) {
  std::vector<Unsupported> unknowns = unsupported_in(program);
  // A program without results would be cut to nothing, and then pass on any back end.
  if (unknowns.empty() || program.main().results.empty()) return program;
  ValueIds results = program.main().results;
  program = cut(std::move(program), std::move(results));
  const std::vector<Unsupported> kept = unsupported_in(program);
  std::erase_if(unknowns, [&](const Unsupported& item) {
    return std::ranges::count(kept, item.what, &Unsupported::what) > 0;
  });
  program.left_out = std::move(unknowns);
  return program;
}

}  // namespace optruth
