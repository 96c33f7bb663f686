#include "conformance/format/test_file.h"

#include <ranges>

#include "interpreter/formats/files.h"
#include "interpreter/formats/scanner.h"

namespace optruth {
namespace {

bool is_separator(std::string_view line) {
  // MLIR splits at the mark even behind another "//".
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  return line.ends_with("// -----") && line.find_first_not_of(" \t/-") == std::string_view::npos;
}

std::vector<ProgramText> split_programs(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  std::vector<ProgramText> programs;
  std::int64_t number = 0;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string_view line(piece.begin(), piece.end());
    if (++number == 1 || is_separator(line)) {
      programs.push_back({{}, {path.string(), number, 1}, Dialect::stablehlo, true});
    }
    programs.back().text.append(line).push_back('\n');
  }
  std::erase_if(programs, [](const ProgramText& program) {
    const Source source(program.text);
    return Scanner(source, source.text()).at_end();
  });
  if (programs.empty())
    throw Error(ErrorKind::malformed, "this test file is empty", {}, {path.string(), 1, 1});
  return programs;
}

}  // namespace

void read_test_file(const std::filesystem::path& path, Suite& suite) {
  try {
    std::vector<ProgramText> programs = split_programs(path);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      Case& test = suite.cases.emplace_back();
      test.name =
          path.lexically_normal().string() + (programs.size() > 1 ? fmt::format("#{}", i + 1) : "");
      test.location = programs[i].origin;
      test.semantics = Semantics::stablehlo;
      test.subject = std::move(programs[i]);
    }
  } catch (const Error& error) {
    suite.errors.push_back(error);
  }
}

}  // namespace optruth
