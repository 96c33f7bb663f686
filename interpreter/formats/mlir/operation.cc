#include "interpreter/formats/mlir/operation.h"

#include <algorithm>
#include <set>
#include <span>

namespace optruth::mlir {
namespace {

class Cursor {
 public:
  // `before` is the text that the pieces follow, which places an error where they run out.
  Cursor(const Source& source, std::span<const std::string_view> pieces, std::string_view before)
      : source_(source), rest_(pieces), last_(before) {}

  bool at_end() const { return rest_.empty(); }
  std::string_view peek(std::size_t ahead = 0) const {
    return ahead < rest_.size() ? rest_[ahead] : "";
  }
  std::string_view take(std::string_view what, std::string_view start = {}) {
    if (at_end() || !peek().starts_with(start)) {
      source_.fail_expecting(at_end() ? last_.end() : peek().data(), what);
    }
    last_ = rest_.front();
    rest_ = rest_.subspan(1);
    return last_;
  }
  bool accept(std::string_view piece) { return peek() == piece && !take(piece).empty(); }

 private:
  const Source& source_;
  std::span<const std::string_view> rest_;
  std::string_view last_;
};

std::int64_t count_results(const Statement& statement) {
  std::int64_t count = 0;
  for (const ResultName& result : statement.results) count += result.count;
  return count;
}

class OperationReader {
 public:
  OperationReader(const Source& source, const Statement& statement, std::size_t first_piece = 0)
      : source_(source),
        statement_(statement),
        in_(source, std::span(statement.pieces).subspan(first_piece), statement.name),
        op_{statement.name} {}

  Operation read_generic() {
    read_operands(in_.take("operands", "("));
    if (in_.peek().starts_with('<')) {
      for (const std::string_view properties : pieces_inside(source_, in_.take("properties"))) {
        read_dictionary(properties, false);
      }
    }
    if (in_.peek().starts_with('(')) {
      for (const std::string_view body : pieces_inside(source_, in_.take("regions"))) {
        if (body != "," && !body.starts_with('{')) source_.fail_expecting(body.data(), "a region");
        if (body != ",") op_.regions.push_back({body});
      }
    }
    if (in_.peek().starts_with('{')) read_dictionary(in_.take("attributes"), true);
    in_.take("':' and the op's type", ":");
    read_signature();
    return std::move(op_);
  }

  Operation read_pretty() {
    while (!in_.at_end()) read_item(in_.take("more"));
    op_.operands.insert(op_.operands.end(), inits_.begin(), inits_.end());
    if (const Attribute* value = op_.find("value"); value != nullptr && op_.operands.empty()) {
      op_.result_types = {value->type};
    }
    return std::move(op_);
  }

  // "(a, b) -> (c, d)", "a, b -> c", or a list of types that ends with those of the results.
  const Pieces& read_signature() {
    Pieces types = read_type_list(source_, in_.take("a type"));
    while (in_.peek() == "," && in_.peek(2) != "=" && in_.accept(","))
      types.push_back(in_.take("a type"));
    if (in_.accept("->")) {
      op_.operand_types = std::move(types);
      op_.result_types = read_type_list(source_, in_.take("a type"));
    } else {
      const std::int64_t results = std::min(result_count(), std::ssize(types));
      op_.result_types = {types.end() - results, types.end()};
    }
    return op_.result_types;
  }

 private:
  // Results that nothing uses need no names.
  std::int64_t result_count() const {
    const std::string_view name = statement_.name;
    if (!statement_.results.empty() || !name.starts_with("stablehlo.") || name.ends_with("return"))
      return count_results(statement_);
    return name.ends_with("while") || name.ends_with("optimization_barrier") ? INT64_MAX : 1;
  }

  void read_item(std::string_view piece) {
    if (piece == "," || piece == "attributes" || piece == "across") return;
    if (piece == ":") {
      read_signature();
    } else if (piece.starts_with('%')) {
      op_.operands.push_back(piece);
    } else if (in_.accept("=") || piece == "applies") {
      op_.attributes.push_back({piece, in_.take("a value")});
      if (in_.peek(1) == "f64" || in_.peek(1) == "i64" || in_.peek(1) == "ui64") {
        in_.take("':'", ":");
        in_.take("a type");
      }
    } else if (piece.starts_with("dense")) {
      in_.take("':' and a type", ":");
      op_.attributes.push_back({"value", piece, in_.take("a type")});
    } else if (piece.starts_with('{')) {
      read_dictionary(piece, true);
    } else if (piece.starts_with('(')) {
      read_operands(piece);
    } else if (piece == "cond" || piece == "do") {
      read_loop_region();
    } else if (piece == "reducer") {
      read_reducer();
    } else {
      op_.unnamed.push_back(piece);
    }
  }

  // "(%a, %b)", a reduction's "(%a init: %b)", or a loop's "(%name = %a, ...)".
  void read_operands(std::string_view group) {
    const Pieces pieces = pieces_inside(source_, group);
    for (Cursor in(source_, pieces, group.substr(0, 1)); !in.at_end(); in.accept(",")) {
      if (in.peek(1) == "=") {
        loop_names_.push_back(in.take("a name", "%"));
        in.accept("=");
      }
      op_.operands.push_back(in.take("an operand", "%"));
      if (in.accept("init") && in.accept(":")) inits_.push_back(in.take("an init", "%"));
    }
  }

  void read_loop_region() {
    Region region{in_.take("a region", "{")};
    if (loop_names_.size() != op_.result_types.size()) {
      source_.fail(op_.name.data(),
                   fmt::format("this loop has {} values, but {} results with a type",
                               loop_names_.size(), op_.result_types.size()));
    }
    for (std::size_t i = 0; i < loop_names_.size(); ++i) {
      region.parameters.push_back({loop_names_[i], op_.result_types[i]});
    }
    op_.regions.push_back(std::move(region));
  }

  // The pairs "(%a0, %a1) (%b0, %b1)" stand for the parameters a0, b0, a1, b1.
  void read_reducer() {
    Region region;
    std::vector<Parameter> seconds;
    while (in_.peek().starts_with('(')) {
      const std::string_view group = in_.take("parameters");
      const std::vector<Parameter> pair = read_parameters(source_, group);
      if (pair.size() != 2) source_.fail_expecting(group.data(), "two parameters");
      region.parameters.push_back(pair[0]);
      seconds.push_back(pair[1]);
    }
    region.parameters.insert(region.parameters.end(), seconds.begin(), seconds.end());
    region.body = in_.take("a region", "{");
    op_.regions.push_back(std::move(region));
  }

  void read_dictionary(std::string_view group, bool is_discardable) {
    std::set<std::string_view> names;
    const Pieces pieces = pieces_inside(source_, group);
    for (Cursor in(source_, pieces, group.substr(0, 1)); !in.at_end();) {
      Attribute attribute{.name = bare(in.take("a name")), .is_discardable = is_discardable};
      if (!names.insert(attribute.name).second)
        source_.fail(attribute.name.data(),
                     fmt::format("{} is given twice", excerpt(attribute.name)));
      if (in.accept("=")) attribute.value = in.take("a value");
      if (in.accept(":") || in.accept("->")) attribute.type = in.take("a type");
      while (!in.at_end() && in.take("','") != ",") continue;
      if (attribute.value.starts_with("#stablehlo.scatter<") ||
          attribute.value.starts_with("#stablehlo.gather<")) {
        read_dictionary(attribute.value, false);
      } else {
        op_.attributes.push_back(attribute);
      }
    }
  }

  const Source& source_;
  const Statement& statement_;
  Cursor in_;
  Operation op_;
  Pieces inits_;
  Pieces loop_names_;
};

}  // namespace

const Attribute* Operation::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::string_view Operation::named_or_first(std::string_view attribute) const {
  if (const Attribute* found = find(attribute); found != nullptr && !found->value.empty())
    return found->value;
  if (unnamed.empty())
    fail(ErrorKind::malformed, "{}: the attribute {} is missing", name, attribute);
  return unnamed.front();
}

Operation read_operation(const Source& source, const Statement& statement) {
  OperationReader reader(source, statement);
  return statement.is_generic ? reader.read_generic() : reader.read_pretty();
}

Pieces read_result_types(const Source& source, const Statement& statement) {
  const Pieces& pieces = statement.pieces;
  const auto after_colon =
      static_cast<std::size_t>(pieces.rend() - std::find(pieces.rbegin(), pieces.rend(), ":"));
  if (after_colon == 0) return {};
  return OperationReader(source, statement, after_colon).read_signature();
}

std::vector<Parameter> read_parameters(const Source& source, std::string_view group) {
  const Pieces pieces = pieces_inside(source, group);
  std::vector<Parameter> parameters;
  for (Cursor in(source, pieces, group.substr(0, 1)); !in.at_end(); in.accept(",")) {
    const std::string_view name = in.take("a parameter", "%");
    in.take("':' and a type", ":");
    parameters.push_back({name, in.take("a type")});
    if (in.peek().starts_with('{')) in.take("attributes");
  }
  return parameters;
}

Pieces read_type_list(const Source& source, std::string_view piece) {
  if (!piece.starts_with('(')) return {piece};
  Pieces types = pieces_inside(source, piece);
  std::erase_if(types, [](std::string_view text) { return text == "," || text.starts_with('{'); });
  return types;
}

}  // namespace optruth::mlir
