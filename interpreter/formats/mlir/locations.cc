#include "interpreter/formats/mlir/locations.h"

#include "interpreter/formats/mlir/cursor.h"
#include "spec/types/limits.h"

namespace optruth::mlir {

Provenance Locations::provenance_of(const Statement& statement) const {
  Provenance provenance{source_.position(statement.name.data())};
  if (!statement.results.empty()) provenance.name = statement.results.front().name.substr(1);
  try {
    std::string_view group = statement.location;
    // Aliases may form a cycle.
    for (int depth = 0; depth < kMaxNesting && !group.empty(); ++depth)
      group = read_outermost(group, provenance);
    return provenance;
  } catch (const Error&) {
    return provenance;
  }
}

std::string_view Locations::read_outermost(std::string_view group, Provenance& provenance) const {
  Cursor in(source_, group);
  const std::string_view first = in.take("a location");
  if (const auto alias = aliases_.find(first); alias != aliases_.end()) return alias->second;
  // The first part of these is the innermost frame, or the first of the ops that were fused.
  if (first == "callsite" || first.starts_with("fused")) return in.peek();
  if (!first.starts_with('"')) return {};
  if (in.accept(":")) {
    provenance.source = fmt::format("{}:{}", inside(first), in.take("a line"));
    return {};
  }
  // JAX may put the op's kind, as "add:", around its name. Names within it are those of frames.
  if (provenance.op_name.empty() && !inside(first).ends_with(':'))
    provenance.op_name = inside(first);
  return in.next_is("(") ? in.peek() : "";
}

}  // namespace optruth::mlir
