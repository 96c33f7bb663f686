#include "interpreter/ir/unsupported.h"

#include <algorithm>

namespace optruth {
namespace {

class UnsupportedFinder {
 public:
  explicit UnsupportedFinder(const Program& program)
      : program_(program), visited_(program.computations.size()) {}

  std::vector<Unsupported> run() {
    visit(program_.entry);
    return std::move(found_);
  }

 private:
  void visit(std::size_t number) {
    if (visited_[number]) return;
    visited_[number] = true;
    const Computation& computation = program_.computations[number];
    note_types(computation, computation.parameters);
    for (const Instruction& instruction : computation.instructions) {
      const auto* opaque = std::get_if<Opaque>(&instruction.action);
      if (opaque != nullptr && !opaque->what.empty())
        note({opaque->what, instruction.provenance.position, opaque->cause});
      note_types(computation, instruction.results);
      for (const Callee* callee : callees_of(instruction)) visit(callee->computation);
    }
  }

  void note_types(const Computation& computation, const ValueIds& values) {
    for (const ValueId value : values) {
      const auto type = computation.foreign_types.find(value);
      if (type != computation.foreign_types.end() && !type->second.text.empty())
        note({"the type " + excerpt(type->second.text), type->second.position});
    }
  }

  void note(Unsupported item) {
    constexpr std::size_t kMostListed = 20;
    if (found_.size() < kMostListed &&
        std::ranges::count(found_, item.what, &Unsupported::what) == 0)
      found_.push_back(std::move(item));
  }

  const Program& program_;
  std::vector<bool> visited_;
  std::vector<Unsupported> found_;
};

}  // namespace

std::vector<Unsupported> unsupported_in(const Program& program) {
  return UnsupportedFinder(program).run();
}

std::string to_string(const std::vector<Unsupported>& items) {
  std::string list;
  for (const Unsupported& item : items) list += (list.empty() ? "" : ", ") + item.what;
  return list;
}

void require_supported(const Program& program) {
  const std::vector<Unsupported> items = unsupported_in(program);
  if (items.empty()) return;
  const Location first = program.locate(items.front().position);
  if (items.front().cause) throw located(*items.front().cause, first);
  throw Error(ErrorKind::unsupported, "unsupported: " + to_string(items), {}, first);
}

}  // namespace optruth
