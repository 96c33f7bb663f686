#include <algorithm>
#include <cstdlib>
#include <thread>

#include "conformance/format/suite.h"
#include "fuzz/campaign/campaign.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/placements.h"
#include "interpreter/formats/files.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/constraints.h"
#include "tests/fuzz/planted_faults.h"
#include "tests/support/cli.h"

namespace optruth {
namespace {

using fuzz::Campaign;
using fuzz::CampaignOptions;

const PlantedFault& fault_named(std::string_view name) {
  return *std::ranges::find(planted_faults(), name, &PlantedFault::name);
}

Case load_finding(const fuzz::Finding& finding) {
  Suite suite = load_suite(std::vector{finding.file});
  for (const Error& error : suite.errors) ADD_FAILURE() << error.what();
  return suite.cases.at(0);
}

class Planted : public testing::TestWithParam<std::string> {};

TEST_P(Planted, IsFoundAndShrunk) {
  const PlantedFault& fault = fault_named(GetParam());
  VariantBackend backend(fault.variation);
  for (std::uint64_t seed = 1; seed <= 3 * static_cast<std::uint64_t>(fuzz_scale()); ++seed) {
    const Scratch scratch;
    Campaign campaign(backend.declarations(),
                      {.seed = seed, .ops = {fault.op}, .end = 3000, .folder = scratch.path()});
    while (campaign.findings().empty() && campaign.step(backend)) {
    }
    ASSERT_FALSE(campaign.findings().empty()) << "seed " << seed;
    const fuzz::Finding& finding = campaign.findings()[0];
    const Case test = load_finding(finding);
    std::int64_t elements = 0;
    for (const LazyTensor& input : test.inputs) elements += input.shape.elements();
    EXPECT_LE(elements, fault.most_elements) << read_file(finding.file);
    EXPECT_EQ(run_case(test, backend, {.repeat = 20}).verdict, finding.verdict)
        << read_file(finding.file);
    EXPECT_EQ(run_case(test, *make_backend({"cpu"})).verdict, Verdict::pass);
    RecordProperty(fmt::format("seed_{}", seed),
                   fmt::format("case {}, {} elements", finding.first_seen_at, elements));
  }
}

std::vector<std::string> fault_names() {
  std::vector<std::string> names;
  for (const PlantedFault& fault : planted_faults()) names.push_back(fault.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Fault, Planted, testing::ValuesIn(fault_names()),
                         [](const auto& fault) { return fault.param; });

class Fuzzing : public CliTest {
 protected:
  std::unique_ptr<Campaign> run(Backend& backend, CampaignOptions options) const {
    options.folder = scratch.path() / "findings";
    auto campaign = std::make_unique<Campaign>(backend.declarations(), options);
    while (campaign->step(backend)) {
    }
    return campaign;
  }

  static std::string findings_of(const Campaign& campaign) {
    std::string text;
    for (const fuzz::Finding& finding : campaign.findings())
      text += describe(finding) + read_file(finding.file);
    return text;
  }
};

class Lawful : public Fuzzing, public testing::WithParamInterface<std::string> {};

TEST_P(Lawful, GetsNoFinding) {
  VariantBackend backend(refolding(lawful_folding(GetParam())));
  const auto campaign = run(backend, {.seed = 1, .end = 4000 * fuzz_scale()});
  EXPECT_EQ(findings_of(*campaign), "");
  EXPECT_GT(campaign->tally().count(Grade::legal), 0);
  RecordProperty("summary", summarize(*campaign));
}

INSTANTIATE_TEST_SUITE_P(Way, Lawful, testing::Values("reverse", "shuffle", "tree", "widen"),
                         [](const auto& way) { return way.param; });

TEST_F(Fuzzing, FindsAnAcceptedInvalidOp) {
  class Lax final : public Backend {
   public:
    const Declarations& declarations() const override { return declared_; }
    Reply run(const Request& request) override {
      if (request.refusal == nullptr)
        return {.outputs = evaluate_program(*request.program, request.inputs)};
      return {request.refusal->rule().ends_with("updates-shape") ? Reply::Kind::crash
                                                                 : Reply::Kind::rejected};
    }

   private:
    Declarations declared_{.name = "lax", .reads_op = true, .validates = true};
  } backend;
  const auto campaign = run(backend, {.seed = 1, .ops = {"nd4j.scatter_nd"}, .end = 1000});
  ASSERT_EQ(campaign->findings().size(), 1) << findings_of(*campaign);
  const Case test = load_finding(campaign->findings()[0]);
  EXPECT_EQ(test.expect_error, ErrorKind::invalid);
  EXPECT_EQ(run_case(test, backend).verdict, Verdict::crash);
}

TEST_F(Fuzzing, ReportsACommonFaultOnceAndStillFindsARareOne) {
  for (const char* common : {"scatter_clamps", "scalar_index_ignored", "one_collision_dropped"}) {
    VariantBackend backend([&](const AnyOp& op, const Invocation& call) {
      const std::optional<Tensors> first = fault_named(common).variation(op, call);
      return first == invoke(op, call) ? fault_named("second_result_untouched").variation(op, call)
                                       : first;
    });
    const auto campaign = run(backend, {.seed = 1, .ops = {"scatter"}, .end = 2000});
    const auto is_rare = [](const fuzz::Finding& finding) {
      return finding.signature.contains(fuzz::Trait::several_operands);
    };
    EXPECT_EQ(std::ranges::count_if(campaign->findings(), is_rare), 1) << findings_of(*campaign);
    EXPECT_THAT(campaign->findings().size(), AllOf(testing::Ge(2), testing::Le(3)))
        << findings_of(*campaign);
  }
}

// Takes only what ONNX's ScatterND can say.
class Picky final : public Backend {
 public:
  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& request) override {
    const auto& op = std::get<AnyOp>(request.test.subject).as<Scatter>();
    kept_to_declarations &= indices_in_range(op, request.inputs) &&
                            request.inputs[0].dtype() == DType::f32 &&
                            request.inputs[request.inputs.size() / 2].dtype() == DType::s64;
    kept_promises &= !breaks_promise(op, request.inputs);
    const Dims leading = other_axes(std::ssize(op.inserted_window_dims), {});
    const bool fits = request.inputs.size() == 3 && op.combiner <= Combiner::add &&
                      op.input_batching_dims.empty() &&
                      op.scatter_dims_to_operand_dims == leading &&
                      op.inserted_window_dims == leading &&
                      op.index_vector_dim == request.inputs[1].shape().rank() - 1;
    return fits ? Reply{.outputs = evaluate_op(op, request.inputs)}
                : Reply{Reply::Kind::unsupported};
  }

  bool kept_to_declarations = true;
  bool kept_promises = true;

 private:
  Declarations declared_{.name = "picky",
                         .reads_op = true,
                         .ops = {{"scatter"}},
                         .dtypes = {{DType::f32}},
                         .index_dtypes = {{DType::s64}},
                         .in_range_indices_only = true};
};

TEST_F(Fuzzing, HonoursDeclarationsAndSteersTowardWhatIsAccepted) {
  Picky backend;
  const auto campaign = run(backend, {.seed = 1, .end = 1000});
  EXPECT_GT(campaign->tally().count(Verdict::pass), 550);
  EXPECT_TRUE(backend.kept_to_declarations);
  EXPECT_TRUE(backend.kept_promises);
}

// Answers select_and_scatter just as the gradient of a plain two-dimensional pool.
class PoolsOnly final : public Backend {
 public:
  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& request) override {
    AnyOp op = std::get<AnyOp>(request.test.subject);
    resolve_op(op, shapes_of(request.inputs));
    const auto* pool = op.is<SelectAndScatter>() ? &op.as<SelectAndScatter>() : nullptr;
    const bool fits =
        op.is<Reverse>() ||
        (pool != nullptr && pool->select == Direction::ge && pool->combiner == Combiner::add &&
         pool->window_dimensions.size() == 3 && pool->window_dimensions[0] == 1 &&
         pool->window_strides[0] == 1 && pool->padding == Padding(PaddingPairs(3)) &&
         request.inputs[0].dtype() == DType::f32 && is_zero(request.inputs[2].at(0)));
    return fits ? Reply{.outputs = evaluate_op(op, request.inputs)}
                : Reply{Reply::Kind::unsupported};
  }

 private:
  Declarations declared_{
      .name = "pools", .reads_op = true, .ops = {{"select_and_scatter", "reverse", "sort"}}};
};

TEST_F(Fuzzing, AnOpWithFewFormsIsNotStarvedAndOneWithNoneIsNamed) {
  PoolsOnly backend;
  const auto campaign = run(backend, {.seed = 1, .end = 4000});
  EXPECT_GT(campaign->tally().ops.at("select_and_scatter").hit, 200) << summarize(*campaign);
  EXPECT_THAT(summarize(*campaign), HasSubstr("hardly reached: sort (0 of "));
}

TEST_F(Fuzzing, AFaultOfArithmeticIsOneFindingInAllItsOps) {
  VariantBackend backend(
      refolding([](Combiner combiner, std::vector<Scalar> terms, std::int64_t) {
        const bool adds = combiner == Combiner::add || combiner == Combiner::subtract;
        if (adds && terms[0].dtype == DType::f16) std::erase_if(terms, is_nan);
        return terms.empty() ? Scalar{DType::f16} : fold_left(combiner, terms);
      }),
      {.name = "variant", .reads_op = true, .dtypes = {{DType::f16, DType::s32}}});
  const auto campaign = run(
      backend, {.seed = 1,
                .ops = {"scatter", "nd4j.scatter_add", "nd4j.scatter_sub", "nd4j.scatter_nd_add"},
                .end = 3000});
  EXPECT_EQ(campaign->findings().size(), 1) << findings_of(*campaign);
}

TEST_F(Fuzzing, GoesTheSameWayOnAnyNumberOfThreads) {
  Picky alone;
  const std::string expected = summarize(*run(alone, {.seed = 5, .end = 400}));
  Campaign campaign(alone.declarations(), {.seed = 5, .end = 400});
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 3; ++i) {
      threads.emplace_back([&] {
        for (Picky backend; campaign.step(backend);) {
        }
      });
    }
  }
  EXPECT_EQ(summarize(campaign), expected);
}

TEST_F(Fuzzing, ShardsShareOutTheCasesOfOneSeed) {
  const auto backend = make_backend({"interpreter"});
  fuzz::Tally::Counts features =
      run(*backend, {.seed = 3, .first = 0, .stride = 2, .end = 300})->tally().features;
  const auto odd = run(*backend, {.seed = 3, .first = 1, .stride = 2, .end = 300});
  for (const auto& [feature, count] : odd->tally().features) features[feature] += count;
  EXPECT_EQ(features, run(*backend, {.seed = 3, .end = 300})->tally().features);
}

TEST_F(Fuzzing, TheCpuPathHasNoFindingAndEveryEdgeIsReached) {
  const std::string printed = optruth("fuzz --seed 1 --cases 12000");
  EXPECT_THAT(printed,
              AllOf(StartsWith("0: "), HasSubstr("12000 cases, 12000 passed; 0 findings")));
  for (const char* edge :
       {"rank 0", "empty index vector", "index past 2^32", "extent past the index type",
        "over 1,000 collisions", "window of padding alone", "over 100 operands", "subnormal",
        "unique_indices", "chain", "invalid", "scatter.order"}) {
    EXPECT_THAT(printed, testing::AnyOf(HasSubstr(fmt::format(" {}  ", edge)),
                                        HasSubstr(fmt::format(" {}\n", edge))));
  }
  EXPECT_THAT(shell("ls"), Not(HasSubstr("findings")));
}

// StableHLO has no top_k of the smallest.
TEST_F(Fuzzing, AProgramThatNoTextCanSayIsNotDrawn) {
  EXPECT_THAT(optruth("fuzz --op top_k --seed 1 --cases 600"), StartsWith("0: "));
}

TEST_F(Fuzzing, AFindingIsReplayedAndNeverOverwritten) {
  const std::string backend =
      R"( --backend 'exec:python3 "$SOURCE/tests/conformance/mock_backend.py" "{\"dtypes\": [\"u8\"]}" 7')";
  const std::string fuzz = "fuzz --op reverse --seed 2 --cases 3 --out f --json r.json" + backend;
  EXPECT_THAT(optruth(fuzz), AllOf(StartsWith("1: "), HasSubstr("FINDING")));
  EXPECT_THAT(file("r.json"),
              AllOf(HasSubstr(R"("cases_run": 3,)"), HasSubstr(R"("file": "f/reverse-2-)")));
  EXPECT_THAT(
      shell("cat f/*.yaml f/*.stablehlo"),
      AllOf(HasSubstr("backend: mock"), HasSubstr("seed: 2"), HasSubstr("stablehlo.reverse")));
  EXPECT_THAT(optruth("check f" + backend), AllOf(StartsWith("1: "), HasSubstr("mock: 0 passed")));
  const std::string before = shell("ls f | wc -l");
  optruth(fuzz);
  EXPECT_EQ(shell("echo $(($(ls f | wc -l) / 2))"), before);
  EXPECT_THAT(optruth("check f"), StartsWith("0: "));
}

}  // namespace

}  // namespace optruth
