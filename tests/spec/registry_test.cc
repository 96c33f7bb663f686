#include <set>

#include "fuzz/generate/fuzzing.h"
#include "interpreter/eval/implementation.h"
#include "spec/registry/rules.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Hooks {
  explicit Hooks(const OpDefinition& op)
      : definition(op), interpreter(implementation_of(op)), fuzzer(fuzz::fuzzing_of(op)) {}

  std::vector<std::string> missing() const {
    std::vector<std::string> names;
    const auto need = [&](const char* name, bool is_needed, bool is_there) {
      if (is_needed && !is_there) names.emplace_back(name);
    };
    need("resolve", true, definition.resolve != nullptr);
    need("draw", true, fuzzer.draw != nullptr);
    need("hlo_name", definition.is_in_text() && !definition.is_chlo, !definition.hlo_name.empty());
    const bool has_plain_indices =
        definition.has_operand(Role::indices) && !has_attribute(definition, Meaning::indexed_axes);
    need("addressed_axis", has_plain_indices, fuzzer.addressed_axis != nullptr);
    need("index_rule", definition.has_operand(Role::indices) || definition.has_operand(Role::start),
         definition.index_rule != IndexRule::none);
    const bool has_element = interpreter.pointwise.element != nullptr;
    const bool is_evaluated = interpreter.evaluate != nullptr || has_element;
    need("evaluate or lower", true, is_evaluated || definition.lower != nullptr);
    const auto is = [&](OpClass op_class) {
      // An op that is lowered only when it has an accumulator is still judged as itself without.
      const bool is_judged = definition.lower == nullptr ||
                             (is_evaluated && has_attribute(definition, Meaning::accumulator));
      return is_judged && definition.op_class == op_class;
    };
    const bool explains = interpreter.explain != nullptr;
    need("element", is(OpClass::pointwise), has_element);
    need("legal_results", is(OpClass::pointwise), interpreter.pointwise.legal_results != nullptr);
    need("move_rule", is(OpClass::move),
         explains || interpreter.is_view || !interpreter.move_rule.empty());
    need("terms", is(OpClass::fold), interpreter.fold.terms != nullptr);
    need("candidates", is(OpClass::fold) && definition.has_operand(Role::keys),
         interpreter.fold.candidates != nullptr);
    need("order", is(OpClass::selection), interpreter.selection.order != nullptr);
    need("keeps_ties_in_order", is(OpClass::selection),
         interpreter.selection.keeps_ties_in_order != nullptr);
    const auto& [factors, depth, as_matrices, types] = interpreter.contraction;
    need("contraction", is(OpClass::contraction),
         factors != nullptr && depth != nullptr && as_matrices != nullptr && types != nullptr);
    const NormHooks& norm = interpreter.norm;
    need("norm", is(OpClass::normwise),
         norm.own_axes != nullptr && norm.reach != nullptr && norm.rule != nullptr);
    need("form", is(OpClass::composite), interpreter.composite.form != nullptr);
    need("explain", is(OpClass::fold) || is(OpClass::selection) || is(OpClass::contraction),
         explains);
    return names;
  }

  OpDefinition definition;
  OpImplementation interpreter;
  fuzz::OpFuzzing fuzzer;
};

TEST(Registry, EveryOpHasTheHooksOfItsClass) {
  for (const OpDefinition& op : registered_ops()) {
    if (op.availability == Availability::in_text) continue;
    EXPECT_THAT(Hooks(op).missing(), IsEmpty()) << op.name;
  }
}

TEST(Registry, AMissingHookIsFound) {
  Hooks scatter(op_named("scatter"));
  scatter.interpreter.fold.terms = nullptr;
  scatter.fuzzer.draw = nullptr;
  EXPECT_THAT(scatter.missing(), ElementsAre("draw", "terms"));
  Hooks add(op_named("add"));
  add.interpreter.pointwise.legal_results = nullptr;
  EXPECT_THAT(add.missing(), ElementsAre("legal_results"));
  Hooks stack(op_named("nd4j.stack"));
  stack.definition.lower = nullptr;
  EXPECT_THAT(stack.missing(), ElementsAre("evaluate or lower", "move_rule"));
}

TEST(Registry, HooksNameFieldsAndRulesThatExist) {
  for (const OpDefinition& op : registered_ops()) {
    const Hooks hooks(op);
    std::vector<std::string_view> cited;
    if (!hooks.interpreter.move_rule.empty()) cited.push_back(hooks.interpreter.move_rule);
    for (const fuzz::RuleCondition& condition : hooks.fuzzer.rules) cited.push_back(condition.rule);
    for (const std::string_view id : cited) {
      ASSERT_NE(find_rule(id), nullptr) << id;
      EXPECT_EQ(find_rule(id)->page, op.page_path());
    }
    // The ops of one page share their hooks.
    Attributes fields;
    for (const OpDefinition& other : registered_ops()) {
      if (other.page_path() == op.page_path()) fields.merge(attributes_of(AnyOp(other)));
    }
    for (const HloAttribute& attribute : hooks.interpreter.hlo.attributes) {
      for (const std::string_view field : attribute.fields)
        EXPECT_TRUE(fields.contains(field)) << field;
    }
    for (const MlirAttribute& attribute : hooks.interpreter.mlir.attributes)
      EXPECT_TRUE(fields.contains(attribute.field)) << attribute.field;
  }
}

TEST(Registry, NoNameRepeats) {
  EXPECT_EQ(std::set(op_names().begin(), op_names().end()).size(), op_names().size());
}

}  // namespace
}  // namespace optruth
