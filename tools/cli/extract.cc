#include <cstdio>
#include <map>

#include "conformance/format/program_files.h"
#include "conformance/model/extraction.h"
#include "tools/cli/commands.h"
#include "tools/cli/terminal.h"

namespace optruth::cli {
namespace {

// Cases that someone extracted earlier, and may have edited, are kept.
std::string free_label(const Path& dump, const Path& folder) {
  std::string label = dump.stem().string();
  for (int number = 2; std::filesystem::exists(folder / (label + ".yaml")); ++number) {
    label = fmt::format("{}.{}", dump.stem().string(), number);
  }
  return label;
}

class Extracting {
 public:
  explicit Extracting(const ExtractOptions& options) : options_(options) {}

  int run() {
    for (const Path& path : options_.dumps) {
      attempt([&] {
        for (const Path& dump : programs_under(path)) attempt([&] { extract_file(dump); });
      });
    }
    return has_errors_ || cases_ == 0 ? 2 : 0;
  }

 private:
  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      report(error);
    }
  }

  // What optruth cannot evaluate is no fault of the input.
  void report(const Error& error) {
    warn("{}\n", error.what());
    has_errors_ |= error.kind() != ErrorKind::unsupported;
  }

  void extract_file(const Path& dump) {
    const std::string label = free_label(dump, options_.output);
    Extraction extraction;
    const bool had_errors = std::exchange(has_errors_, false);
    for (const ProgramText& text : options_.function.empty()
                                       ? split_programs(dump)
                                       : std::vector{std::get<ProgramText>(
                                             case_of_program(dump, options_.function).subject)}) {
      attempt([&] {
        const Program program = survey_program(text);
        for (const Error& error : program.unread)
          report(Error(error.kind(), "left out, since it cannot be read: " + error.message(),
                       error.rule(), error.location()));
        extraction = extract_cases(program, text.dialect, label, options_.ops,
                                   options_.profile.value_or(Freedoms()), options_.limits,
                                   std::move(extraction));
      });
    }
    for (const auto& [what, where] : extraction.left_out) {
      warn("{}: {} is left out{}: {}\n", where.first, what.first,
           where.count > 1 ? fmt::format(" in {} places", where.count) : "", what.second);
    }
    if (extraction.cases.empty() && !has_errors_)
      warn("{}: there is no op to extract\n", dump.string());
    has_errors_ |= had_errors;
    if (extraction.cases.empty()) return;
    const Path file = options_.output / (label + ".yaml");
    write_case_file(file, extraction.cases);
    say("Wrote {} cases to {}:\n", extraction.cases.size(), file.string());
    for (const auto& [op, count] : extraction.counts) say("{:>6} {}\n", count, op);
    cases_ += extraction.cases.size();
  }

  const ExtractOptions& options_;
  std::size_t cases_ = 0;
  bool has_errors_ = false;
};

}  // namespace

int extract(const ExtractOptions& options) {
  for (const std::string& name : options.ops) op_named(name);
  return Extracting(options).run();
}

}  // namespace optruth::cli
