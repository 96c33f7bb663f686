// Legal evaluators must never fail. RC_PARAMS has no effect here: OPTRUTH_FUZZ_SCALE multiplies the
// number of cases.
#include <algorithm>
#include <cmath>
#include <map>

#include "interpreter/formats/hlo/reader.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/judge.h"
#include "interpreter/numeric/floats.h"
#include "tests/support/lawful_sums.h"
#include "tests/support/support.h"

namespace optruth::lawful {
namespace {

struct Setting {
  explicit Setting(std::uint64_t seed) : engine(seed) {}

  // Each power of two is about as likely as the next.
  std::size_t length(int bits) {
    const std::size_t least = std::size_t{1} << engine() % bits;
    return least + engine() % least;
  }

  Engine engine;
  Way way = static_cast<Way>(engine() % kWays);
  Data data = static_cast<Data>(engine() % kKindsOfData);
  DType dtype =
      std::array{DType::f32, DType::f32, DType::bf16, DType::f16, DType::f64}[engine() % 5];
};

// It writes a random program and works out its values, as a legal back end might.
class Writer {
 public:
  explicit Writer(Setting& setting) : s_(setting), count_(setting.length(8)) {
    for (int i = 0; i < 2; ++i) {
      const Numbers values =
          draw_data(i == 0 ? s_.data : Data::normal, s_.dtype, count_, s_.engine);
      inputs_.push_back(tensor_of(s_.dtype, {std::ssize(values)}, values));
      define(fmt::format("parameter({})", i), values);
    }
    for (auto left = 1 + s_.engine() % (count_ < 16 ? 24 : 6); left > 0; --left) add_step();
    if (s_.engine() % 6 == 0) {
      end_with_argmax();
      return;
    }
    result_ = tensor_of(s_.dtype, {static_cast<std::int64_t>(count_)}, values_.back());
    body_ += fmt::format("ROOT r = {} copy(v{})\n", type(), values_.size() - 1);
  }

  std::string text() const {
    return fmt::format(
        R"(add {{ a = {0}[] parameter(0) b = {0}[] parameter(1) ROOT r = {0}[] add(a, b) }}
pick {{ a = {0}[] parameter(0) i = s32[] parameter(1) b = {0}[] parameter(2) j = s32[] parameter(3)
  g = pred[] compare(a, b), direction=GT  n = pred[] compare(a, a), direction=NE  w = pred[] or(g, n)
  e = pred[] compare(a, b), direction=EQ  l = pred[] compare(i, j), direction=LT
  t = pred[] and(e, l)  k = pred[] or(w, t)  v = {0}[] select(w, a, b)  x = s32[] select(k, i, j)
  ROOT r = ({0}[], s32[]) tuple(v, x) }}
ENTRY e {{ zero = {0}[] constant(-0)
{1}}})",
        s_.dtype, body_);
  }
  const Tensors& inputs() const { return inputs_; }
  const Tensor& result() const { return result_; }

 private:
  std::string type() const { return fmt::format("{}[{}]", s_.dtype, count_); }

  void define(const std::string& op, Numbers values) {
    body_ += fmt::format("v{} = {} {}\n", values_.size(), type(), op);
    values_.push_back(std::move(values));
  }

  Number stored(Number x, bool is_product) const {
    if (s_.way == Way::extended || (s_.way == Way::fused && is_product)) return x;
    return rounded(s_.way == Way::wide ? DType::f64 : s_.dtype, x);
  }

  void add_step() {
    const std::size_t a = values_.size() - 1;
    const std::size_t b = s_.engine() % values_.size();
    const Numbers x = values_[a];
    const Numbers y = values_[b];
    const auto each = [&](const std::function<Number(std::size_t)>& element) {
      Numbers values;
      for (std::size_t k = 0; k < count_; ++k) values.push_back(element(k));
      return values;
    };
    const auto binary = [&](std::string_view op, Number (*apply)(Number, Number)) {
      define(fmt::format("{}(v{}, v{})", op, a, b),
             each([&](std::size_t k) { return stored(apply(x[k], y[k]), op == "multiply"); }));
    };
    switch (s_.engine() % (count_ <= 64 ? 10 : 9)) {
      case 0:
        return binary("add", [](Number p, Number q) { return p + q; });
      case 1:
        return binary("subtract", [](Number p, Number q) { return p - q; });
      case 2:
      case 3:
        return binary("multiply", [](Number p, Number q) { return p * q; });
      case 4:
        return binary("divide", [](Number p, Number q) { return p / q; });
      case 5:
        return define(fmt::format("abs(v{})", a),
                      each([&](std::size_t k) { return std::abs(x[k]); }));
      case 6:
        body_ += fmt::format("p{0} = pred[{1}] compare(v{0}, v{2}), direction=LT\n", a, count_, b);
        return define(fmt::format("select(p{0}, v{0}, v1)", a),
                      each([&](std::size_t k) { return x[k] < y[k] ? x[k] : values_[1][k]; }));
      case 7:
      case 8:
        body_ += fmt::format("s{0} = {1}[] reduce(v{0}, zero), dimensions={{0}}, to_apply=add\n", a,
                             s_.dtype);
        return define(fmt::format("broadcast(s{}), dimensions={{}}", a),
                      Numbers(count_, sum_of(x, count_)));
      default:
        return define(
            fmt::format("reduce-window(v{}, zero), window={{size={} pad={}_0}}, to_apply=add", a,
                        count_, count_ - 1),
            each([&](std::size_t k) { return sum_of(x, k + 1); }));
    }
  }

  Number sum_of(Numbers terms, std::size_t count) {
    terms.resize(count);
    if (std::ranges::any_of(terms, [](Number x) { return std::isnan(x); })) return NAN;
    return sum(s_.way, s_.dtype, terms, s_.engine);
  }

  void end_with_argmax() {
    const Numbers& x = values_.back();
    auto best = std::ranges::find_if(x, [](Number v) { return std::isnan(v); });
    if (best == x.end()) best = std::ranges::max_element(x);
    result_ = tensor_of(DType::s32, {}, {static_cast<Number>(best - x.begin())});
    body_ += fmt::format(R"(low = {0}[] constant(-inf)  first = s32[] constant(0)
places = s32[{1}] iota(), iota_dimension=0
both = ({0}[], s32[]) reduce(v{2}, places, low, first), dimensions={{0}}, to_apply=pick
ROOT r = s32[] get-tuple-element(both), index=1
)",
                         s_.dtype, count_, values_.size() - 1);
  }

  Setting& s_;
  std::size_t count_;
  std::string body_;
  std::vector<Numbers> values_;
  Tensors inputs_;
  Tensor result_;
};

// `trial` returns its ruling, and may describe itself.
void expect_sound(std::uint64_t cases, const std::function<Ruling(Setting&, std::string&)>& trial) {
  std::map<Legality, std::uint64_t> counts;
  cases *= fuzz_scale();
  for (std::uint64_t seed = 0;
       seed < cases && counts[Legality::wrong] + counts[Legality::inaccurate] < 10; ++seed) {
    Setting setting(seed);
    std::string text;
    const Ruling ruling = trial(setting, text);
    ++counts[ruling.legality];
    EXPECT_LE(ruling.legality, Legality::undecided)
        << fmt::format("seed {}, way {}, data {}, {}: {}\n{}", seed, static_cast<int>(setting.way),
                       static_cast<int>(setting.data), setting.dtype, ruling.why, text);
  }
  fmt::print("{} cases: {} exact, {} legal, {} bounded, {} undecided\n", cases,
             counts[Legality::exact], counts[Legality::legal], counts[Legality::bounded],
             counts[Legality::undecided]);
  EXPECT_GT(counts[Legality::legal] + counts[Legality::bounded], cases / 5);
  EXPECT_LT(counts[Legality::undecided], cases / 10);
}

TEST(Soundness, NoLegalSumFails) {
  expect_sound(2000, [](Setting& s, std::string& text) {
    const std::size_t count = s.length(s.engine() % 16 == 0 ? 15 : 10);
    const Numbers terms = draw_data(s.data, s.dtype, count, s.engine);
    const Tensors inputs = {tensor_of(s.dtype, {std::ssize(terms)}, terms),
                            tensor_of(s.dtype, {}, {-0.0L})};
    const Number total = sum(s.way, s.dtype, terms, s.engine);
    text = fmt::format("{} terms give {}", count, total);
    return judge_results(single_op_program(Reduce{Combiner::add, {0}}, inputs), inputs, {},
                         {tensor_of(s.dtype, {}, {total})})
        .ruling;
  });
}

// The program adds up rows and then their sums, and the back end takes that for one sum.
TEST(Soundness, NoMergedSumOfSumsFails) {
  expect_sound(400, [](Setting& s, std::string& text) {
    const std::size_t rows = s.length(8);
    const std::size_t columns = s.length(8);
    const Numbers terms = draw_data(s.data, s.dtype, rows * columns, s.engine);
    Numbers taken = terms;
    for (std::size_t k = s.engine() % 2 * terms.size(); k-- > 0;)
      taken[k] = terms[k % rows * columns + k / rows];
    // No compiler sorts the terms of several instructions together.
    const Number total = sum(s.way == Way::sorted ? Way::fused : s.way, s.dtype, taken, s.engine);
    text = fmt::format(
        R"(add {{ a = {0}[] parameter(0) b = {0}[] parameter(1) ROOT r = {0}[] add(a, b) }}
ENTRY e {{ x = {0}[{1},{2}] parameter(0)  zero = {0}[] constant(-0)
  rows = {0}[{1}] reduce(x, zero), dimensions={{1}}, to_apply=add
  ROOT r = {0}[] reduce(rows, zero), dimensions={{0}}, to_apply=add }})",
        s.dtype, rows, columns);
    const Dims dims = {static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns)};
    return judge_results(read_hlo(Source(text)), {tensor_of(s.dtype, dims, terms)}, {},
                         {tensor_of(s.dtype, {}, {total})})
        .ruling;
  });
}

Ruling rule_on_program(Setting& s, std::string& text) {
  const Writer writer(s);
  text = writer.text();
  const Judgement found =
      judge_results(read_hlo(Source(text)), writer.inputs(), {}, {writer.result()});
  text = text.substr(text.find("ENTRY"));
  if (!found.blamed.empty() && !found.blamed[0].empty())
    text += fmt::format(" element {} is {}; {}", found.blamed[0][0],
                        to_string(writer.result().at(found.blamed[0][0])), found.remarks[0][0]);
  return found.ruling;
}

TEST(Soundness, NoLegalProgramFails) { expect_sound(2000, rule_on_program); }

// Equal values that cancel, x / x where x may be zero, and a quotient of a subnormal.
TEST(Soundness, NorDoesOneThatIsHardOnPerturbedRuns) {
  for (const std::uint64_t seed : {19'161, 240'080, 246'353}) {
    Setting setting(seed);
    std::string text;
    EXPECT_LE(rule_on_program(setting, text).legality, Legality::undecided) << text;
  }
}

}  // namespace
}  // namespace optruth::lawful
