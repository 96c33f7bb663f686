#include <cstdio>
#include <random>

#include "conformance/backends/interruption.h"
#include "conformance/format/suite.h"
#include "conformance/runner/workers.h"
#include "fuzz/campaign/campaign.h"
#include "interpreter/formats/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/progress.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

fuzz::CampaignOptions campaign_options(const FuzzOptions& options) {
  constexpr std::int64_t kDefaultCases = 10'000;
  fuzz::CampaignOptions campaign{.seed = options.seed ? *options.seed : std::random_device()(),
                                 .ops = options.ops,
                                 .first = options.driving.shard.index,
                                 .stride = options.driving.shard.count,
                                 .folder = options.output,
                                 .judging = options.driving.judging,
                                 .batch = static_cast<std::size_t>(options.batch),
                                 .threads = options.driving.jobs};
  for (const std::string& name : options.ops) fuzz::op_to_fuzz(name);
  for (const std::string& name : options.dtypes) campaign.dtypes.push_back(parse_dtype(name));
  if (options.seconds > 0) campaign.time.emplace(options.seconds);
  if (options.cases > 0 || !campaign.time)
    campaign.end = options.cases > 0 ? options.cases : kDefaultCases;
  return campaign;
}

// A nightly run may name its own folder of findings, which is empty or missing on the first night.
Suite known_cases(const FuzzOptions& options) {
  std::vector<Path> paths = options.known;
  std::erase_if(paths, [&](const Path& path) {
    const bool is_own = std::filesystem::absolute(path / "").lexically_normal() ==
                        std::filesystem::absolute(options.output / "").lexically_normal();
    return std::filesystem::exists(path) ? std::filesystem::is_directory(path) && !holds_cases(path)
                                         : is_own;
  });
  Suite suite = load_suite(paths, options.driving.judging.limits);
  if (!suite.errors.empty()) throw Error(suite.errors.front());
  // One that was not shrunk has too many features to tell its fault by.
  std::erase_if(suite.cases, [](const Case& test) { return test.name.ends_with("-unshrunk"); });
  return suite;
}

}  // namespace

int run_campaign(const FuzzOptions& options) {
  if (options.driving.shard.count > 1 && !options.seed)
    fail(ErrorKind::malformed, "--shard needs a --seed, the same for all shards");
  fuzz::CampaignOptions settings = campaign_options(options);
  require_writable_folder(options.output);
  const Suite known = known_cases(options);
  std::vector<Path> inputs = files_named_by(options.driving.backend, options.driving.profile);
  inputs.insert(inputs.end(), known.files.begin(), known.files.end());
  require_free_outputs({options.json}, inputs);
  catch_interruptions();
  Workers workers(options.driving.backend, options.driving.jobs);
  settings.known = fuzz::replay_known(known.cases, workers.first(), settings.judging);
  Progress progress;
  const auto start = std::chrono::steady_clock::now();
  fuzz::Campaign campaign(
      as_judged(workers.declarations(), settings.judging), settings,
      [&](const fuzz::Campaign& so_far, const fuzz::Finding* finding) {
        if (finding != nullptr) {
          progress.clear();
          say("{}", describe(*finding));
          std::fflush(stdout);
        }
        if (!progress.is_due()) return;
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        progress.show(
            fmt::format("{:.0f} s: {} cases, {:.0f} a second, {} unsupported, {} findings", seconds,
                        so_far.tally().cases, static_cast<double>(so_far.tally().cases) / seconds,
                        so_far.tally().count(Verdict::unsupported), so_far.findings().size()));
      });
  say("Fuzzing {} with seed {}.\n", workers.declarations().name, settings.seed);
  std::fflush(stdout);
  const std::string start_failure =
      workers.run([&](Backend& backend) { return campaign.step(backend); });
  progress.clear();
  fuzz::CampaignRecord record = campaign.record();
  record.cut_short = interruption() != 0 ? "it was interrupted" : start_failure;
  say("\n{}", summarize(record));
  if (!options.json.empty()) write_file(options.json, to_json(record));
  return exit_status(record);
}

}  // namespace optruth::cli
