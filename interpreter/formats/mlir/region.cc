#include "interpreter/formats/mlir/region.h"

#include <algorithm>
#include <unordered_map>

#include "interpreter/formats/control.h"
#include "interpreter/formats/mlir/assertions.h"
#include "interpreter/formats/mlir/attributes.h"
#include "interpreter/formats/scanner.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::mlir {
namespace {

constexpr std::string_view kDialect = "stablehlo.";

class RegionReader {
 public:
  RegionReader(Module& module, RegionReader* outer)
      : module_(module),
        source_(module.context.source()),
        outer_(outer),
        builder_(module.program) {}

  Definition read(const Region& region, bool returns_checked_values) {
    builder_.set_position(source_.position(region.body.data()));
    add_parameters(region.parameters);
    for_each_statement(source_, inside(region.body), [&](const Statement& statement) {
      source_.at(statement.name, [&] { read_statement(statement); });
    });
    if (!returned_) source_.fail_expecting(&region.body.back(), "a return");
    Value results = tuple_of(*returned_);
    if (returns_checked_values)
      results.tensors.insert(results.tensors.end(), checked_.begin(), checked_.end());
    definition_.results = std::move(results.type.elements);
    definition_.callee.computation = builder_.finish(std::move(results.tensors));
    return std::move(definition_);
  }

 private:
  using Reader = Values (RegionReader::*)(const Operation&, const Values&);

  static Reader reader_of(std::string_view name) {
    static const std::unordered_map<std::string_view, Reader> readers = {
        {"stablehlo.constant", &RegionReader::read_constant},
        {"stablehlo.tuple", &RegionReader::read_tuple},
        {"stablehlo.get_tuple_element", &RegionReader::read_tuple_element},
        {"stablehlo.optimization_barrier", &RegionReader::read_identity},
        {"stablehlo.while", &RegionReader::read_while},
        {"stablehlo.if", &RegionReader::read_branch},
        {"stablehlo.case", &RegionReader::read_branch},
        {"stablehlo.map", &RegionReader::read_map},
        {"stablehlo.composite", &RegionReader::read_call},
        {"stablehlo.custom_call", &RegionReader::read_custom_call},
        {"stablehlo.return", &RegionReader::read_return},
        {"func.return", &RegionReader::read_return},
        {"return", &RegionReader::read_return},
        {"func.call", &RegionReader::read_call},
        {"call", &RegionReader::read_call}};
    if (const auto found = readers.find(name); found != readers.end()) return found->second;
    if (table_row(name) != nullptr) return &RegionReader::read_table_op;
    return is_assertion(name) ? &RegionReader::read_check : nullptr;
  }

  static const OpRow* table_row(std::string_view name) {
    const OpRow* row = name.starts_with(kDialect) ? find_op(name.substr(kDialect.size())) : nullptr;
    return row == nullptr || !row->is_core() ? nullptr : row;
  }

  void read_statement(const Statement& statement) {
    builder_.set_position(source_.position(statement.name.data()));
    if (statement.name.starts_with('^')) return read_label(statement);
    if (returned_) fail(ErrorKind::malformed, "{} follows the return", excerpt(statement.name));
    has_ops_ = true;
    const Reader reader = reader_of(statement.name);
    if (reader == nullptr) return define(statement, read_unknown(statement));

    const Operation op = read_operation(source_, statement);
    Values operands;
    for (const std::string_view name : op.operands) operands.push_back(use(name));
    if (op.operand_types) {
      require_type("program.operand-type", fmt::format("{}: the operand list", op.name),
                   Type::tuple(module_.context.read_types(*op.operand_types)),
                   tuple_of(operands).type);
    }
    const Values results = (this->*reader)(op, operands);
    if (op.result_types.size() != 1 || !op.result_types[0].empty()) {
      require_type("program.result-type", fmt::format("{}: the result", op.name),
                   Type::tuple(result_types(op)), tuple_of(results).type);
    }
    define(statement, results);
  }

  void read_label(const Statement& statement) {
    if (has_ops_ || !definition_.parameters.empty()) {
      fail(ErrorKind::unsupported, "unsupported: a region of several blocks");
    }
    if (!statement.pieces.empty() && statement.pieces.front().starts_with('(')) {
      add_parameters(read_parameters(source_, statement.pieces.front()));
    }
  }

  void add_parameters(const std::vector<Parameter>& parameters) {
    for (const auto& [name, text] : parameters) {
      const Type& type = definition_.parameters.emplace_back(module_.context.read_type(text));
      const Value value = declare_value(builder_, type);
      for (const ValueId tensor : value.tensors) builder_.add_parameter(tensor);
      bind(name, {value});
    }
  }

  void bind(std::string_view name, Values values) {
    if (!values_.emplace(name, std::move(values)).second) {
      source_.fail(name.data(), fmt::format("{} is defined twice", excerpt(name)));
    }
  }

  void define(const Statement& statement, const Values& results) {
    std::int64_t named = 0;
    for (const ResultName& result : statement.results) named += result.count;
    if (named != 0 && named != std::ssize(results)) {
      fail(ErrorKind::malformed, "{} has {} results, but {} are named", excerpt(statement.name),
           results.size(), named);
    }
    auto next = results.begin();
    for (const auto& [name, count] : statement.results) {
      bind(name, {next, next + count});
      next += count;
    }
  }

  // "%name" or "%name#number".
  Value use(std::string_view text) {
    const std::size_t mark = text.find('#');
    const auto found = values_.find(text.substr(0, mark));
    if (found == values_.end()) return capture(text);
    const std::int64_t number =
        mark == std::string_view::npos ? 0 : read_integer(source_, text.substr(mark + 1));
    if (number < 0 || number >= std::ssize(found->second)) {
      source_.fail(text.data(),
                   fmt::format("{} has {} values", found->first, found->second.size()));
    }
    return found->second[number];
  }

  // A scalar constant is copied in, which leaves most combiners without captures.
  Value capture(std::string_view text) {
    if (outer_ == nullptr) {
      source_.fail(text.data(), fmt::format("{} is not defined before this use", excerpt(text)));
    }
    Value value = outer_->use(text);
    for (ValueId& tensor : value.tensors) {
      const auto [entry, is_new] = captured_.try_emplace(tensor);
      if (is_new) {
        if (const std::optional<Scalar> known = outer_->builder_.scalar_constant(tensor)) {
          entry->second = builder_.constant(Tensor(*known));
        } else {
          entry->second = builder_.declare(outer_->builder_.shape(tensor));
          builder_.add_capture(entry->second);
          definition_.callee.captures.push_back(tensor);
        }
      }
      tensor = entry->second;
    }
    return value;
  }

  std::vector<Type> result_types(const Operation& op) const {
    return module_.context.read_types(op.result_types);
  }

  std::vector<Definition> read_regions(const Operation& op, std::size_t count) {
    if (op.regions.size() != count) {
      fail(ErrorKind::malformed, "{} takes {} regions, but has {}", op.name, count,
           op.regions.size());
    }
    std::vector<Definition> definitions;
    for (const Region& region : op.regions) {
      const Definitions::Nesting nesting(module_.functions);
      definitions.push_back(RegionReader(module_, this).read(region, false));
    }
    return definitions;
  }

  Values unsupported(std::string what, const std::vector<Type>& types) {
    builder_.mark_unsupported(std::move(what));
    Values results;
    for (const Type& type : types) results.push_back(declare_value(builder_, type));
    return results;
  }

  Values read_unknown(const Statement& statement) {
    std::vector<Type> types = module_.context.read_types(read_result_types(source_, statement));
    std::size_t named = 0;
    for (const ResultName& result : statement.results) named += result.count;
    if (named > types.size() + statement.pieces.size() + 1) {
      fail(ErrorKind::malformed, "{} gives no types for its {} results", excerpt(statement.name),
           named);
    }
    types.resize(named, {.kind = Type::Kind::unsupported, .text = "?"});
    Values results = unsupported(excerpt(statement.name), types);
    if (statement.name == "interpreter.run_parallel") note_parallel_programs(statement);
    return results;
  }

  // What a user wants named is the collective that the test runs in parallel.
  void note_parallel_programs(const Statement& statement) {
    const Operation op = read_operation(source_, statement);
    for (const std::string_view row : pieces_inside(source_, op.named_or_first("programs"))) {
      for (const std::string_view name : pieces_inside(source_, row)) {
        if (!name.starts_with('@')) continue;
        const std::size_t called = module_.functions.get(bare(name)).callee.computation;
        for (const Unsupported& item : module_.program.computations[called].unsupported)
          builder_.note_unsupported(item);
      }
    }
  }

  Values read_constant(const Operation& op, const Values& /*operands*/) {
    return {add_constant(module_.context, builder_, op)};
  }

  Values read_tuple(const Operation& /*op*/, const Values& operands) {
    return {tuple_of(operands)};
  }

  Values read_identity(const Operation& /*op*/, const Values& operands) { return operands; }

  static const Value& only(const Operation& op, const Values& operands) {
    require(operands.size() == 1, "op.input-count", "{}: takes 1 input, but has {}", op.name,
            operands.size());
    return operands.front();
  }

  Values read_tuple_element(const Operation& op, const Values& operands) {
    return {tuple_element(only(op, operands), read_integer(source_, op.named_or_first("index")))};
  }

  Values read_return(const Operation& /*op*/, const Values& operands) {
    returned_ = operands;
    return {};
  }

  Values read_while(const Operation& op, const Values& operands) {
    const std::vector<Definition> regions = read_regions(op, 2);
    return add_while(builder_, regions[0], regions[1], operands);
  }

  Values read_branch(const Operation& op, const Values& operands) {
    std::vector<Arm> arms;
    for (Definition& region : read_regions(op, op.regions.size()))
      arms.push_back({std::move(region)});
    return add_branch(builder_, op.name.ends_with("if") ? DType::pred : DType::s32,
                      only(op, operands), arms);
  }

  Values read_map(const Operation& op, const Values& operands) {
    if (!has_supported_types(op, operands))
      return unsupported(std::string(op.name), result_types(op));
    const Attribute* dimensions = op.find("dimensions");
    if (dimensions == nullptr)
      fail(ErrorKind::malformed, "{}: the attribute dimensions is missing", op.name);
    return {add_map(builder_, read_regions(op, 1).front(), operands,
                    read_integers(module_.context, module_.context.resolve(*dimensions)))};
  }

  Values read_call(const Operation& op, const Values& operands) {
    const std::string_view name =
        bare(op.named_or_first(op.name.ends_with("call") ? "callee" : "decomposition"));
    if (module_.bodiless.contains(name)) {
      return unsupported(fmt::format("a call of @{}, which has no body", excerpt(name)),
                         result_types(op));
    }
    return add_call(builder_, module_.functions.get(name), operands);
  }

  Values read_custom_call(const Operation& op, const Values& operands) {
    const std::string_view target = bare(op.named_or_first("call_target_name"));
    if (is_assertion(target)) return add_assertion(op, target, operands);
    return unsupported(fmt::format("{} @{}", op.name, excerpt(target)), result_types(op));
  }

  Values read_check(const Operation& op, const Values& operands) {
    Values both = operands;
    if (op.name.ends_with("_const")) both.push_back(add_constant(module_.context, builder_, op));
    return add_assertion(op, op.name, both);
  }

  Values add_assertion(const Operation& op, std::string_view name, const Values& operands) {
    if (!has_supported_types(op, operands)) return {};
    require(operands.size() == 2, "op.input-count", "{}: takes 2 inputs, but has {}", name,
            operands.size());
    const ValueIds ids = require_tensors(name, operands);
    require_type("program.operand-type", fmt::format("{}: the checked value", name),
                 operands[1].type, operands[0].type);
    builder_.append(read_assertion(op, name), ids, {});
    checked_.push_back(ids.front());
    // The older check.eq returns whether it holds, and here it does or the program stops.
    if (op.result_types.empty() || name != "check.eq") return {};
    return tensor_values(builder_, {builder_.constant(Tensor(from_bool(true)))});
  }

  bool has_supported_types(const Operation& op, const Values& operands) const {
    const auto supported = [](const Type& type) { return unsupported_part(type) == nullptr; };
    return std::ranges::all_of(operands, supported, &Value::type) &&
           std::ranges::all_of(result_types(op), supported);
  }

  Values read_table_op(const Operation& op, const Values& operands) {
    const std::vector<Type> types = result_types(op);
    if (!has_supported_types(op, operands)) return unsupported(std::string(op.name), types);
    const OpRow& row = *table_row(op.name);
    Apply apply{read_attributes(module_.context, op, row.prototype,
                                types.empty() ? Type{} : types.front())};
    const Attribute* applies = op.find("applies");
    if (auto* reduce = std::get_if<Reduce>(&apply.op); reduce != nullptr && applies != nullptr) {
      const OpRow* applied = table_row(applies->value);
      const auto* function =
          applied == nullptr ? nullptr : std::get_if<Elementwise>(&applied->prototype);
      const std::optional<Combiner> combiner =
          function == nullptr ? std::nullopt : combiner_of({function->kind});
      if (!combiner)
        return unsupported(fmt::format("{} applies {}", op.name, excerpt(applies->value)), types);
      reduce->combiner = *combiner;
    } else {
      const auto [has_predicate, has_combiner] = computations_of(apply.op);
      const std::vector<Definition> regions =
          read_regions(op, (has_predicate ? 1 : 0) + (has_combiner ? 1 : 0));
      if (has_predicate) apply.predicate = regions.front().callee;
      if (has_combiner) apply.combiner = regions.back().callee;
    }
    return tensor_values(builder_,
                         builder_.apply(std::move(apply), require_tensors(row.name, operands)));
  }

  Module& module_;
  const Source& source_;
  RegionReader* outer_;
  Builder builder_;
  Definition definition_;
  std::unordered_map<std::string_view, Values> values_;
  std::unordered_map<ValueId, ValueId> captured_;  // From the outer region's ids to this one's.

  std::optional<Values> returned_;
  ValueIds checked_;
  bool has_ops_ = false;
};

}  // namespace

Definition read_function(Module& module, const Region& region, bool returns_checked_values) {
  return RegionReader(module, nullptr).read(region, returns_checked_values);
}

}  // namespace optruth::mlir
