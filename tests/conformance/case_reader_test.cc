#include "conformance/format/suite.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/numeric/floats.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

class CaseReader : public testing::Test {
 protected:
  Suite load(const std::string& text) const {
    return load_suite(std::vector{scratch.write("c.yaml", text)});
  }

  static std::string with_input(const std::string& input) {
    return "format: 1\ncases:\n- name: a\n  op: tuple\n  inputs:\n  - " + input + "\n";
  }

  Tensor input(const std::string& text) const {
    const Suite suite = load(with_input(text));
    for (const Error& error : suite.errors) ADD_FAILURE() << error.what();
    return suite.cases.at(0).inputs.at(0).make();
  }

  std::string error(const std::string& text) const {
    const Suite suite = load(text);
    if (suite.errors.empty()) return "no error";
    return std::string(suite.errors[0].what()).substr(scratch.path().string().size() + 1);
  }

  Scratch scratch;
};

TEST_F(CaseReader, ReadsEveryFormOfTensor) {
  const Tensor counting = tensor("s8[2,2]", "{{1, 2}, {3, 4}}");
  scratch.write("data/x.npy", encode_npy(counting));
  for (const std::string form : {"data: [[1, 2], [3, 4]]", "data: [+1, 2.0, 0x3, 4e0]", "iota: 1",
                                 "bits: [0x01, 2, 3, 4]", "file: data/x.npy"}) {
    EXPECT_EQ(input("{dtype: s8, shape: [2, 2], " + form + "}"), counting) << form;
  }
  EXPECT_EQ(input("{dtype: f16, shape: [3], data: [.nan, -.inf, -0.0]}"),
            tensor("f16[3]", "{0x7e00, 0xfc00, 0x8000}"));
  EXPECT_EQ(input("{dtype: pred, shape: [2], data: [true, 0]}"),
            tensor("pred[2]", "{true, false}"));
  EXPECT_EQ(input("{dtype: c64, shape: [], data: [1, 2]}"), tensor("c64[]", "(1, 2)"));
  EXPECT_EQ(input("{dtype: c64, shape: [1, 2], data: [[1, 2], [3, 4]]}"),
            tensor("c64[1,2]", "{{(1, 2), (3, 4)}}"));
  EXPECT_EQ(input("{dtype: c64, shape: [1], fill: 3}"), tensor("c64[1]", "{(3, 0)}"));
  EXPECT_EQ(input("{dtype: u8, shape: [2, 0], data: []}"),
            input("{dtype: u8, shape: [2, 0], data: [[], []]}"));
}

TEST_F(CaseReader, RandomBitsNeverChange) {
  // SplitMix64's published outputs for the seed 1234567.
  EXPECT_EQ(
      input(
          "{dtype: u64, shape: [2], random: {seed: 1234567, low: 0, high: 18446744073709551616}}"),
      tensor("u64[2]", "{6457827717110365317, 3203168211198807973}"));
  // As fractions of 2^64 they are 0.3500795... and 0.1736440...
  EXPECT_EQ(input("{dtype: s32, shape: [2], random: {seed: 1234567, low: -1000, high: 0}}"),
            tensor("s32[2]", "{-650, -827}"));
  EXPECT_EQ(input("{dtype: f16, shape: [2], random: {seed: 1234567, low: 1024, high: 2024}}"),
            tensor("f16[2]", "{1374, 1198}"));
  // This seed is 1234567 inverted, whose first and third outputs are multiples of 3.
  EXPECT_EQ(input("{dtype: f32, shape: [5], random: {seed: 18446744073708317048, low: 7, high: 8, "
                  "whole: true, one_in: 3, otherwise: 1}}"),
            tensor("f32[5]", "{7, 1, 7, 1, 1}"));
}

TEST_F(CaseReader, RandomFloatsStayBelowHighAfterRounding) {
  const Tensor values =
      input("{dtype: f4e2m1fn, shape: [500], random: {seed: 1, low: -1.2, high: 0}}");
  for (int i = 0; i < values.elements(); ++i) {
    ASSERT_THAT(to_double(values.at(i)), testing::AnyOf(-1, -0.5));
  }
}

TEST_F(CaseReader, ReadsFilesAsPeopleSaveThem) {
  const Suite suite = load(
      "\xEF\xBB\xBF# caf\xC3\xA9\r\nformat: 1\r\nanchors: [&base {op: tuple, name: "
      "x}]\r\ncases:\r\n"
      "- {<<: *base, name: a}\r\n---\r\nformat: 1\r\ncases: [{name: b, op: tuple}]\r\n---\r\n");
  EXPECT_TRUE(suite.errors.empty());
  ASSERT_EQ(suite.cases.size(), 2U);
  EXPECT_EQ(suite.cases[0].name + suite.cases[1].name, "ab");
}

TEST_F(CaseReader, ErrorsGivePlaceAndCause) {
  const std::string start = "format: 1\ncases:\n- name: a\n";
  const std::vector<std::pair<std::string, std::string>> errors = {
      {start + "  op: tuple\n  expcet: []",
       "c.yaml:5:3: unknown key 'expcet'; did you mean 'expect'?"},
      {start + "  op: scatter\n  attrs: {update_windows_dim: [1]}",
       "c.yaml:5:11: scatter: unknown attribute 'update_windows_dim'; did you mean "
       "'update_window_dims'?"},
      {start + "  op: scatter\n  attrs: {combiner: mulitply}",
       "c.yaml:5:11: scatter: unknown combiner 'mulitply'; did you mean 'multiply'?"},
      {start + "  op: tuple\n  op: tuple", "c.yaml:5:3: the key 'op' is given twice"},
      {start + "  op: tuple\n- {name: a, op: tuple}", "c.yaml:5:3: the case name 'a' is taken"},
      {start, "c.yaml:3:3: one of these keys is needed: op, hlo"},
      {start + "  op: [", "c.yaml:"},
      {"format: 2\nnew: 1", "c.yaml:1:9: format 2 is unknown"},
      {"cases: []", "c.yaml:1:1: the key 'format' is missing"},
      {"", "c.yaml:1:1: this case file is empty"},
      {"&a {<<: *a}", "c.yaml:1:1: a map merges more than the limit"},
      {with_input("{dtype: s8, shape: [1], data: [200]}"),
       "c.yaml:6:36: '200' is not a value of s8"},
      {with_input("{dtype: s8, shape: [3], data: [1, 2]}"),
       "c.yaml:6:35: s8[3] has 3 elements, but 2 are given"},
      {with_input("{dtype: s8, shape: [2, 1], data: [[1, 2]]}"),
       "c.yaml:6:38: axis 0 of s8[2,1] needs a list of 2"},
      {with_input("{dtype: s8, shap: [], data: 1}"),
       "c.yaml:6:17: unknown key 'shap'; did you mean 'shape'?"},
      {with_input("{dtype: s8, shape: [], data: 1, fill: 1}"),
       "c.yaml:6:37: give 'data' or 'fill', not both"},
      {with_input("{dtype: s8, shape: [10000000000000], fill: 1}"),
       "c.yaml:6:5: s8[10000000000000] takes"},
      {with_input("{dtype: s8, shape: [1], random: {seed: 1, low: 0, high: 9, one_in: 0}}"),
       "c.yaml:6:37: random: one_in must be at least 1"},
      {with_input("{dtype: s8, shape: [1], random: {seed: 1, low: 0, high: 129}}"),
       "c.yaml:6:37: random: [low, high) reaches outside s8"},
      {with_input("{file: none.npy}"), "c.yaml:6:12: "},
  };
  for (const auto& [text, message] : errors) EXPECT_THAT(error(text), StartsWith(message));
  EXPECT_THAT(error(std::string(100'000, '[')), HasSubstr("nesting limit"));
}

TEST_F(CaseReader, ABadCaseOrFileLeavesTheOthers) {
  scratch.write("a.yaml", "}{");
  scratch.write("sub/b.yml", "format: 1\ncases: [{name: bad}, {name: good, op: tuple}]");
  const Suite suite = load_suite(std::vector{scratch.path()});
  EXPECT_EQ(suite.errors.size(), 2U);
  ASSERT_EQ(suite.cases.size(), 1U);
  EXPECT_EQ(suite.cases[0].name, "good");
}

}  // namespace
}  // namespace optruth
