#include <cstdio>
#include <random>

#include "conformance/backends/interruption.h"
#include "conformance/runner/workers.h"
#include "fuzz/campaign/campaign.h"
#include "interpreter/formats/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"

namespace optruth::cli {
namespace {

fuzz::CampaignOptions campaign_options(const FuzzOptions& options) {
  constexpr std::int64_t kDefaultCases = 10'000;
  fuzz::CampaignOptions campaign{.seed = options.seed ? *options.seed : std::random_device()(),
                                 .ops = options.ops,
                                 .first = options.driving.shard.index,
                                 .stride = options.driving.shard.count,
                                 .folder = options.output,
                                 .judging = options.driving.judging};
  for (const std::string& name : options.ops) op_named(name);
  for (const std::string& name : options.dtypes) campaign.dtypes.push_back(parse_dtype(name));
  if (options.seconds > 0) campaign.time.emplace(options.seconds);
  if (options.cases > 0 || !campaign.time)
    campaign.end = options.cases > 0 ? options.cases : kDefaultCases;
  return campaign;
}

}  // namespace

int run_campaign(const FuzzOptions& options) {
  if (options.driving.shard.count > 1 && !options.seed)
    fail(ErrorKind::malformed, "--shard needs a --seed, the same for all shards");
  const fuzz::CampaignOptions settings = campaign_options(options);
  require_writable_folder(options.output);
  if (!options.json.empty()) require_writable_file(options.json);
  catch_interruptions();
  Workers workers(options.driving.backend, options.driving.jobs);
  Progress progress;
  const auto start = std::chrono::steady_clock::now();
  fuzz::Campaign campaign(
      as_judged(workers.declarations(), settings.judging), settings,
      [&](const fuzz::Campaign& so_far, const fuzz::Finding* finding) {
        if (finding != nullptr) {
          progress.clear();
          fmt::print("{}", describe(*finding));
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
  fmt::print("Fuzzing {} with seed {}.\n", workers.declarations().name, settings.seed);
  std::fflush(stdout);
  const std::string start_failure =
      workers.run([&](Backend& backend) { return campaign.step(backend); });
  progress.clear();
  // Neither a full disk nor a closed pipe may cost both.
  std::fputs(("\n" + summarize(campaign)).c_str(), stdout);
  if (!options.json.empty()) write_file(options.json, to_json(campaign));
  if (!start_failure.empty()) throw StartFailure(start_failure);
  return exit_status(campaign);
}

}  // namespace optruth::cli
