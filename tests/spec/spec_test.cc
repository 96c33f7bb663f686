#include <set>

#include "spec/registry/registry.h"
#include "spec/registry/rules.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

TEST(Shape, RefusesSizesThatOverflow) {
  constexpr std::int64_t kLarge = std::int64_t{1} << 32;
  EXPECT_THAT(error_of([] { Shape(DType::s8, {kLarge, kLarge}); }), StartsWith("limit"));
  EXPECT_THAT(error_of([] { Shape(DType::s8, {0, kLarge, kLarge}); }), StartsWith("limit"));
  EXPECT_THAT(error_of([] { Shape(DType::s8, Dims(33, 1)); }), HasSubstr("rank limit of 32"));
  EXPECT_EQ(Shape(DType::c128, {kLarge, 3}).bytes(), kLarge * 48);
}

TEST(Attributes, SurviveEncodingForEveryOp) {
  for (const OpDefinition& row : registered_ops()) {
    if (row.availability == Availability::in_text) continue;
    const Attributes attributes = attributes_of(AnyOp(row));
    const AnyOp decoded = decode_op(row, attributes);
    EXPECT_EQ(&decoded.definition(), &row);
    EXPECT_TRUE(attributes_of(decoded) == attributes) << row.name;
  }
}

TEST(Attributes, ErrorsNameTheCause) {
  EXPECT_EQ(error_of([] { decode_op(op_named("concatenate"), {{"dimensoin", 0}}); }),
            "malformed: concatenate: unknown attribute 'dimensoin'; did you mean 'dimension'?");
  EXPECT_THAT(error_of([] { decode_op(op_named("concatenate"), {}); }),
              HasSubstr("dimension is missing"));
  EXPECT_THAT(error_of([] { decode_op(op_named("concatenate"), {{"dimension", Dims{0}}}); }),
              HasSubstr("dimension must be an integer, not [0]"));
  EXPECT_THAT(error_of([] { decode_op(op_named("scater"), {}); }),
              HasSubstr("did you mean 'scatter'?"));
}

TEST(Attributes, ResolvingSpellsOutStridesAndPadding) {
  AnyOp op = SelectAndScatter{.window_dimensions = {4, 1}, .padding = PaddingMode::same};
  resolve_op(op, Shapes{{DType::f32, {5, 2}}, {DType::f32, {5, 2}}, {DType::f32, {}}});
  const Attributes attributes = attributes_of(op);
  EXPECT_EQ(format_attribute(attributes.at("window_strides")), "[1,1]");
  EXPECT_EQ(format_attribute(attributes.at("padding")), "[[1,2],[0,0]]");
}

TEST(Rules, EveryOpHasSomeAndNoIdRepeats) {
  std::set<std::string_view> ids;
  std::set<std::string_view> pages_with_rules;
  for (const Rule& rule : rules()) {
    EXPECT_TRUE(ids.insert(rule.id).second) << rule.id;
    pages_with_rules.insert(rule.page);
  }
  for (const OpDefinition& row : registered_ops())
    EXPECT_TRUE(pages_with_rules.contains(row.page_path())) << row.name;
}

}  // namespace
}  // namespace optruth
