// Campaigns on a compiler: whole programs, batches, and known faults.
#include <algorithm>

#include "conformance/format/suite.h"
#include "fuzz/campaign/campaign.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/files.h"
#include "interpreter/numeric/arithmetic.h"
#include "tests/fuzz/planted_passes.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

const PlantedPass& pass_named(std::string_view name) {
  return *std::ranges::find(planted_passes(), name, &PlantedPass::name);
}

class OnACompiler : public testing::Test {
 protected:
  fuzz::CampaignRecord fuzzed(Backend& backend, fuzz::CampaignOptions options,
                              bool until_found = false) const {
    options.folder = scratch.path();
    fuzz::Campaign campaign(backend.declarations(), options);
    while ((!until_found || campaign.findings().empty()) && campaign.step(backend)) {
    }
    return campaign.record();
  }

  static Suite cases_in(const std::filesystem::path& path) { return load_suite(std::vector{path}); }

  Scratch scratch;
};

class BetweenOps : public OnACompiler, public testing::WithParamInterface<std::size_t> {};

TEST_P(BetweenOps, IsFoundAndShrunk) {
  const PlantedPass& fault = planted_passes()[GetParam()];
  for (std::uint64_t seed = 1; seed <= 3 * static_cast<std::uint64_t>(fuzz_scale()); ++seed) {
    Compiler backend(fault.pass);
    const fuzz::CampaignRecord record =
        fuzzed(backend, {.seed = seed, .ops = {fault.op}, .end = 3000}, true);
    ASSERT_FALSE(record.findings.empty()) << "seed " << seed;
    const fuzz::Finding& finding = record.findings[0];
    const Case test = cases_in(finding.file).cases.at(0);
    std::int64_t elements = 0;
    for (const LazyTensor& input : test.inputs) elements += input.shape.elements();
    EXPECT_THAT(finding.op, testing::MatchesRegex(fault.shrunk)) << read_file(finding.file);
    EXPECT_LE(elements, fault.most_elements) << read_file(finding.file);
    EXPECT_EQ(run_case(test, backend).verdict, Verdict::fail);
    Compiler sound;
    EXPECT_EQ(run_case(test, sound).verdict, Verdict::pass);
  }
}

INSTANTIATE_TEST_SUITE_P(Fault, BetweenOps, testing::Range<std::size_t>(0, planted_passes().size()),
                         [](const auto& fault) { return planted_passes()[fault.param].name; });

// Worked by hand: the counter takes 3 and 8, so two trips turn 5 into 5 + 2 + 2.
TEST(TrialProgram, ALoopCarriesItsOperandAndGivesItsCounter) {
  const auto number = [](int value) { return from_integer(DType::s32, value); };
  fuzz::Trial trial{{{Elementwise{Function::add}, {Tensor(number(5)), Tensor(number(2))}}}};
  trial.steps[0].control = {
      fuzz::Counter{.start = number(3), .limit = number(9), .stride = 5, .is_returned = true}};
  EXPECT_EQ(evaluate_program(trial.program(), trial.parameters()),
            (Tensors{Tensor(number(9)), Tensor(number(13))}));
}

TEST_F(OnACompiler, ASoundOneGetsNoFindingAndEveryKindOfProgram) {
  Compiler backend;
  const fuzz::CampaignRecord record = fuzzed(backend, {.seed = 1, .end = 3000 * fuzz_scale()});
  EXPECT_TRUE(record.findings.empty()) << summarize(record);
  for (const char* feature : {"loop of no trips", "counter overshoots", "counter as an index",
                              "branch index out of range", "reducer: argmax", "constant operands",
                              "extent over 8,192", "window over 4"})
    EXPECT_TRUE(record.tally.features.contains(feature)) << feature;
  EXPECT_LT(std::ssize(backend.texts), record.tally.cases / 2);
}

// A promise keeps the runner from passing the canonical answer unseen, so each case meets the
// judge.
TEST_F(OnACompiler, TheJudgeAcceptsTheCanonicalResultOfEveryProgram) {
  Compiler backend;
  backend.declared.freedoms.accumulates_in = {{DType::f64, DType::f64}};
  for (const std::vector<DType>& dtypes : {std::vector<DType>(), {DType::c64}}) {
    const fuzz::CampaignRecord record =
        fuzzed(backend, {.seed = 1, .dtypes = dtypes, .end = 1000 * fuzz_scale()});
    EXPECT_TRUE(record.findings.empty()) << summarize(record);
  }
}

TEST_F(OnACompiler, BatchesChangeNoVerdict) {
  std::vector<std::map<Verdict, std::int64_t>> verdicts;
  for (const std::size_t batch : {1, 32}) {
    Compiler backend(pass_named("narrowing_convert_skipped").pass);
    backend.spoil = [](const Program& program, Reply& reply) {
      if (std::ranges::count(program.main().values, DType::bf16, &Shape::dtype) > 0)
        reply = {Reply::Kind::unsupported};
    };
    verdicts.push_back(fuzzed(backend, {.seed = 1, .ops = {"convert"}, .end = 600, .batch = batch})
                           .tally.verdicts);
  }
  EXPECT_EQ(verdicts[0], verdicts[1]);
  EXPECT_GT(verdicts[0][Verdict::fail], 0);
  EXPECT_GT(verdicts[0][Verdict::unsupported], 0);
}

TEST_F(OnACompiler, AFaultThatNeedsABatchIsStillAFinding) {
  Compiler backend;
  backend.spoil = [](const Program&, Reply& reply) {
    if (reply.outputs.size() > 14) reply = {Reply::Kind::crash};
  };
  const fuzz::CampaignRecord record = fuzzed(backend, {.seed = 1, .ops = {"iota"}, .end = 32});
  ASSERT_EQ(record.findings.size(), 1);
  EXPECT_EQ(run_case(cases_in(record.findings[0].file).cases.at(0), backend).verdict,
            Verdict::crash);
}

TEST_F(OnACompiler, OneThatDeclinesLargeProgramsGetsNoFinding) {
  Compiler backend;
  backend.spoil = [](const Program&, Reply& reply) {
    if (reply.outputs.size() > 14) reply = {Reply::Kind::unsupported};
  };
  const fuzz::CampaignRecord record = fuzzed(backend, {.seed = 1, .ops = {"iota"}, .end = 200});
  EXPECT_EQ(record.tally.count(Verdict::pass), 200);
  EXPECT_TRUE(record.findings.empty());
}

TEST_F(OnACompiler, ACachedProgramIsRunOnOtherInputs) {
  Compiler backend;
  backend.declared.caches_programs = true;
  fuzz::Campaign campaign(backend.declared,
                          {.seed = 1, .ops = {"gather"}, .folder = scratch.path()});
  for (int batches = 0; batches < 4; ++batches) campaign.step(backend);
  EXPECT_TRUE(campaign.findings().empty());
  EXPECT_GT(campaign.tally().cases, 4 * 32 * 4);
  EXPECT_LT(4 * std::set(backend.texts.begin(), backend.texts.end()).size(), backend.texts.size());
}

TEST_F(OnACompiler, AKnownFaultIsCountedAndANewOneIsFound) {
  const Compiler::Pass old_fault = pass_named("trip_count_rounded_down").pass;
  const Compiler::Pass new_fault = pass_named("last_trip_of_a_countdown_lost").pass;
  Compiler backend(old_fault);
  ASSERT_FALSE(fuzzed(backend, {.seed = 1, .ops = {"while"}, .end = 400}).findings.empty());
  const Suite known = cases_in(scratch.path());
  const auto next_night = [&](Compiler tonight) {
    return fuzzed(tonight, {.seed = 2,
                            .ops = {"while"},
                            .end = 400,
                            .known = fuzz::replay_known(known.cases, tonight, {})});
  };

  const fuzz::CampaignRecord same = next_night(Compiler(old_fault));
  EXPECT_EQ(exit_status(same), 0) << summarize(same);
  EXPECT_GT(same.known.at(0).count, 0);
  const fuzz::CampaignRecord worse = next_night(Compiler([&](auto&&... place) {
    old_fault(place...);
    new_fault(place...);
  }));
  ASSERT_EQ(exit_status(worse), 1) << summarize(worse);
  EXPECT_TRUE(worse.findings[0].signature.contains(fuzz::Trait::counter_falls));
  // It needs fewer features than the known fault, and must not pass for it.
  Compiler wider(old_fault);
  wider.spoil = [](const Program& program, Reply& reply) {
    for (Tensor& output : reply.outputs) {
      if (program.computations.size() > 1 && output.shape() == Shape(DType::s32, {}))
        output = Tensor(from_integer(DType::s32, 77));
    }
  };
  EXPECT_EQ(exit_status(next_night(wider)), 1);
  EXPECT_THAT(summarize(next_night(Compiler())), HasSubstr("its verdict is now pass"));
}

}  // namespace
}  // namespace optruth
