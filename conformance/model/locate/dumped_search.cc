// A device seldom dumps every value. So each one that it has is judged together with the ops that
// lead to it from other dumped values.
#include <list>

#include "conformance/model/locate/device.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/ir/unsupported.h"

namespace optruth::locate {
namespace {

namespace fs = std::filesystem;

// The enclosures of more would say nothing.
constexpr std::size_t kLargestGroup = 400;

class DumpedFiles {
 public:
  DumpedFiles(const Program& model, const fs::path& folder, const Limits& limits)
      : limits_(limits) {
    if (!fs::is_directory(folder))
      throw Error(ErrorKind::malformed, "this is not a folder", {}, {folder.string()});
    for (const fs::path& file : fs::directory_iterator(folder)) {
      const std::string stem = file.stem().string();
      if (file.extension() == ".npy" && !stem.starts_with('.'))
        files_[stem.substr(stem.starts_with('%') ? 1 : 0)] = file;
    }
    for (const Computation& computation : model.computations) {
      for (const Instruction& instruction : computation.instructions) {
        ++bearers_[instruction.provenance.name];
        if (std::holds_alternative<Constant>(instruction.action))
          given_.insert(instruction.provenance.name);
      }
    }
    for (const Instruction& instruction : model.main().instructions) in_entry_.insert(&instruction);
    for (const auto& [id, names] : model.main().parameter_names) {
      for (const std::string& name : {names.name, names.op_name}) given_.insert(name);
    }
  }

  // For each result. MLIR's functions reuse names, and such a name is then the entry's.
  std::vector<std::optional<Tensor>> take(const Step& step) {
    std::vector<std::optional<Tensor>> values(step.results.size());
    const std::string& name = step.instruction->provenance.name;
    if (name.empty() || (bearers_[name] > 1 && !in_entry_.contains(step.instruction)))
      return values;
    const std::int64_t run = runs_[step.instruction]++;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string own = values.size() > 1 ? fmt::format("{}#{}", name, i) : name;
      auto found = files_.find(fmt::format("{}@{}", own, run));
      if (found == files_.end() && step.iterations.empty() && run == 0) found = files_.find(own);
      if (found == files_.end()) continue;
      const Shape& shape = step.results[i]->shape;
      const Tensor& value = values[i].emplace(read_npy(found->second, shape.dtype(), limits_));
      if (value.shape() != shape) {
        throw Error(ErrorKind::invalid,
                    fmt::format("it holds {}, but the instruction gives {}", value.shape(), shape),
                    {}, {found->second.string()});
      }
      files_.erase(found);
    }
    return values;
  }

  std::vector<std::string> unused() const {
    std::vector<std::string> names;
    for (const auto& [name, file] : files_) {
      if (!given_.contains(name)) names.push_back(file.filename().string());
    }
    return names;
  }

 private:
  Limits limits_;
  std::map<std::string, fs::path> files_;
  std::map<std::string, int> bearers_;
  std::set<const Instruction*> in_entry_;
  std::set<std::string> given_;  // The names of parameters and constants, which need no judging.
  std::map<const Instruction*, std::int64_t> runs_;
};

class DumpFollower final : public Follower {
 public:
  DumpFollower(const Program& model, DumpedFiles& files, const Freedoms& freedoms,
               const Judging& judging, const Progress& progress)
      : model_(model), files_(files), freedoms_(freedoms), judging_(judging), progress_(progress) {}

  void add(Step step) override {
    progress_(fmt::format("{} ops, up to line {}", search_.points.size(),
                          step.instruction->provenance.position.line));
    const Step& kept = open_.emplace_back(std::move(step));
    points_[&kept] = search_.points.size();
    search_.points.push_back({kept.instruction, Point::Kind::not_dumped});
    take_values(kept);
    // Those that nothing needs any more.
    for (auto at = open_.end(); at != open_.begin();) {
      const bool is_done = std::ranges::all_of((--at)->results, [](const SlotPointer& result) {
        return result->tensor || result.use_count() == 1;
      });
      if (is_done) points_.erase(&*at), at = open_.erase(at);
    }
  }

  void leave(const Step& whole) override { take_values(whole); }

  void settle(const SlotPointer& slot) override {
    const Steps group = leading_to({slot});
    const Piece piece = piece_of(model_, group);
    if (const std::vector<Unsupported> unknown = unsupported_in(piece.program); !unknown.empty()) {
      throw Error(ErrorKind::unsupported,
                  fmt::format("a loop or a branch depends on {}, whose value was not dumped",
                              optruth::to_string(unknown)),
                  {}, model_.locate(unknown[0].position));
    }
    const Tensors values =
        evaluate_program(piece.program, piece.inputs, {freedoms_.semantics, judging_.limits});
    // Only integers are sure to be what the device had. A float is left to the ops that lead to it.
    const bool is_exact = std::ranges::all_of(
        piece.outputs, [](const SlotPointer& each) { return info(each->shape.dtype()).is(kBits); });
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_exact || piece.outputs[i] == slot) piece.outputs[i]->tensor = values[i];
    }
  }

  Search take() { return std::move(search_); }

 private:
  Steps leading_to(const Slots& slots) const {
    Steps all;
    Steps seeds;
    for (const Step& step : open_) {
      all.push_back(&step);
      if (std::ranges::find_first_of(step.results, slots) != step.results.end())
        seeds.push_back(&step);
    }
    return with_ancestors(all, seeds, INT32_MAX, false);
  }

  void take_values(const Step& step) {
    std::vector<std::optional<Tensor>> values = files_.take(step);
    Slots dumped;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!values[i] || step.results[i]->tensor) continue;
      dumped.push_back(step.results[i]);
      dumped.back()->tensor = std::move(values[i]);
    }
    if (!dumped.empty()) judge(leading_to(dumped), dumped);
  }

  void judge(const Steps& group, const Slots& dumped) {
    if (group.size() > kLargestGroup) return;
    SlotSet hidden;
    for (const Step* step : group) {
      for (const SlotPointer& result : step->results) hidden.insert(result.get());
    }
    for (const SlotPointer& slot : dumped) hidden.erase(slot.get());
    Piece piece = piece_of(model_, group, hidden, group.size() > 1);
    Point& last = search_.points[points_[group.back()]];
    if (!unsupported_in(piece.program).empty()) {
      if (std::holds_alternative<Opaque>(last.instruction->action))
        last.kind = Point::Kind::unknown;
      return;
    }
    Measured measured = measure(piece, tensors_in(piece.outputs), freedoms_, judging_);
    const Verdict verdict = measured.outcome.verdict;
    for (const Step* step : group) {
      Point::Kind& kind = search_.points[points_[step]].kind;
      if (kind == Point::Kind::not_dumped)
        kind = verdict == Verdict::pass ? Point::Kind::right : Point::Kind::undecided;
    }
    last.error = measured.error;
    if (verdict != Verdict::fail) return;
    last.kind = Point::Kind::wrong;
    if (search_.first) return;
    search_.first = finding_of(group, std::move(piece), std::move(measured.outcome));
    search_.first->point = points_[group.back()];
  }

  const Program& model_;
  DumpedFiles& files_;
  const Freedoms& freedoms_;
  const Judging& judging_;
  const Progress& progress_;
  std::list<Step> open_;  // Those with a result that was not dumped.
  std::map<const Step*, std::size_t> points_;
  Search search_;
};

}  // namespace

Search search_dumped_values(const Model& model, const fs::path& folder, const Freedoms& freedoms,
                            const Judging& judging, const Progress& progress) {
  DumpedFiles files(model.program, folder, judging.limits);
  DumpFollower follower(model.program, files, freedoms, judging, progress);
  trace(model.program, model.inputs, judging.limits, follower);
  Search search = follower.take();
  if (const std::vector<std::string> unused = files.unused(); !unused.empty()) {
    search.warnings.push_back(
        fmt::format("{} of the files belong to no instruction that ran, such as {}.", unused.size(),
                    unused[0]));
  }
  return search;
}

}  // namespace optruth::locate
