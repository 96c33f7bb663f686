#include "fuzz/campaign/finding_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "conformance/format/case_writer.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/writers.h"

namespace optruth::fuzz {
namespace {

namespace fs = std::filesystem;

WrittenCase written_case(const Failure& failure, const Discovery& from) {
  const Trial& trial = failure.trial;
  const Case test = case_of(trial, from.backend);
  const Tensors inputs = trial.parameters();
  WrittenCase written{.name = {},
                      .rules = rules_reached(trial, failure.features, false),
                      .semantics = trial.semantics,
                      .subject = test.subject,
                      .inputs = {inputs.begin(), inputs.end()},
                      .expect_error = test.expect_error};
  if (!trial.refusal) written.expect = evaluate_program(trial.program(), inputs, {trial.semantics});
  written.notes = {{"verdict", std::string(name_of(failure.outcome.verdict))},
                   {"detail", failure.outcome.detail},
                   {"backend", from.backend.name},
                   {"version", from.backend.version},
                   {"seed", std::to_string(from.seed)},
                   {"case", std::to_string(from.number)}};
  if (failure.outcome.mismatch)
    written.notes.emplace(written.notes.begin(), "observed", failure.outcome.mismatch->actual);
  // What `fuzz --known` goes by.
  const Finding finding = finding_of(failure, from.backend, from.number);
  written.notes.emplace_back("ops", names_of(finding.group));
  written.notes.emplace_back("features", to_string(finding.signature));
  if (from.is_strict) written.notes.emplace_back("replay", "with --strict");
  if (!from.remark.empty()) written.notes.emplace_back("remark", from.remark);
  return written;
}

// A file's name has room for only a few.
std::string file_name_of(const OpChain& ops) {
  constexpr std::size_t kMostOps = 5;
  return ops.size() <= kMostOps ? names_of(ops) : "program";
}

// A name that no case file has, and that no other campaign can take while this lasts.
class Claim {
 public:
  Claim(const fs::path& folder, const std::string& wanted) {
    fs::create_directories(folder);
    for (int copy = 1;; ++copy) {
      stem_ = copy == 1 ? wanted : fmt::format("{}-{}", wanted, copy);
      lock_ = folder / fmt::format(".{}.lock", stem_);
      if (mkdir(lock_.c_str(), S_IRWXU) != 0) {
        if (errno == EEXIST) continue;
        throw fs::filesystem_error("cannot save a finding", folder,
                                   {errno, std::generic_category()});
      }
      if (!fs::exists(folder / (stem_ + ".yaml"))) return;
      rmdir(lock_.c_str());
    }
  }
  ~Claim() { rmdir(lock_.c_str()); }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  const std::string& stem() const { return stem_; }

 private:
  std::string stem_;
  fs::path lock_;
};

}  // namespace

std::vector<fs::path> save_finding(const fs::path& folder, const Failure& failure,
                                   const Discovery& from) {
  const Claim claim(folder, fmt::format("{}-{}-{}{}", file_name_of(failure.trial.ops()), from.seed,
                                        from.number, from.is_shrunk ? "" : "-unshrunk"));
  const std::string& stem = claim.stem();
  WrittenCase written = written_case(failure, from);
  written.name = fmt::format("{}/{}", failure.trial.steps.back().op.name(), stem);
  std::vector<fs::path> files = write_case_file(folder / (stem + ".yaml"), {written});
  // Not .mlir, which `optruth check` on the folder would take for a test file.
  for (const Dialect dialect : {Dialect::hlo, Dialect::stablehlo}) {
    if (failure.trial.refusal) break;
    std::string text;
    try {
      text = write_program(failure.trial.program(), dialect);
    } catch (const Error&) {
      continue;
    }
    write_file(*files.insert(files.begin(), folder / fmt::format("{}.{}", stem, name_of(dialect))),
               text);
  }
  return files;
}

}  // namespace optruth::fuzz
