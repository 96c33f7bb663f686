#include "conformance/format/program_files.h"

#include <ranges>

#include "interpreter/formats/files.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/formats/wrong_kinds.h"
#include "spec/types/errors.h"

namespace optruth {
namespace {

constexpr std::string_view kHloModule = "HloModule ";

bool starts_a_program(std::string_view line, Dialect dialect) {
  if (dialect == Dialect::hlo) return line.starts_with(kHloModule);
  // MLIR splits at the mark even behind another "//".
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  return line.ends_with("// -----") && line.find_first_not_of(" \t/-") == std::string_view::npos;
}

void refuse_binary_model(std::string_view bytes, const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& why) {
    throw Error(ErrorKind::malformed, why, {}, {path.string()});
  };
  if (bytes.starts_with("\x93NUMPY")) refuse("this is a .npy file, and not a program");
  // A ModelProto starts with its field ir_version.
  if (path.extension() == ".onnx" ||
      (bytes.starts_with('\x08') && bytes.size() > 1 && bytes[1] < ' '))
    refuse("this is an ONNX model, which optruth does not read; export the model as StableHLO");
  const std::size_t bytecode = bytes.find("ML\xEFR");
  const char* const kind = bytes.starts_with("PK\x03\x04") && path.extension() == ".pt2"
                               ? "a PyTorch program"
                           : bytecode != std::string_view::npos &&
                                   bytes.substr(0, bytecode).find('\0') != std::string_view::npos
                               ? "a serialized jax.export"
                               : nullptr;
  if (kind != nullptr)
    refuse(fmt::format("this is {}, which only the optruth command of the Python package reads",
                       kind));
}

Dialect dialect_of(const std::string& text) {
  return is_mlir(Source(text)) ? Dialect::stablehlo : Dialect::hlo;
}

// The names by which a text of several may be picked, each with the function that it then runs.
std::vector<std::pair<std::string, std::string>> names_in(const ProgramText& program) try {
  const Source source(program.text, program.origin);
  if (program.dialect == Dialect::hlo) {
    Scanner in(source, source.text());
    in.expect(kHloModule);
    return {{std::string(in.word("a name", "%.-")), ""}};
  }
  std::vector<std::pair<std::string, std::string>> names;
  for (const Entry& entry : entries_of_stablehlo(source))
    names.emplace_back(entry.function, entry.function);
  return names;
} catch (const Error&) {
  // It can still be picked by its number, and then gives its error.
  return {};
}

ProgramText picked(std::vector<ProgramText> programs, const std::string& function,
                   const std::filesystem::path& path) {
  std::vector<ProgramText> found;
  std::vector<std::string> choices;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const std::string number = fmt::format("#{}", i + 1);
    if (function == number) return std::move(programs[i]);
    for (const auto& [name, entry] : names_in(programs[i])) {
      const std::string& full = choices.emplace_back(number + "@" + name);
      if (function == name || function == full || function == "@" + name)
        found.emplace_back(programs[i]).function = entry;
    }
  }
  if (found.size() == 1) return std::move(found[0]);
  throw Error(ErrorKind::malformed,
              fmt::format("{}; pick one of its {} programs, as with --function '{}'",
                          function.empty()
                              ? "this file has no one entry"
                              : fmt::format("{} are named {}", found.size(), excerpt(function)),
                          programs.size(), choices.empty() ? "#1" : excerpt(choices[0])),
              {}, {path.string()});
}

// MLIR itself takes the marks between programs for comments, unless it is told to split.
bool has_default_entry(const ProgramText& whole) try {
  const std::vector<Entry> entries = entries_of_stablehlo(Source(whole.text));
  const std::size_t first = whole.text.find("@main(");
  return std::ranges::any_of(entries, &Entry::is_default) &&
         (first == std::string::npos || first == whole.text.rfind("@main("));
} catch (const Error&) {
  return false;
}

}  // namespace

std::vector<ProgramText> split_programs(const std::filesystem::path& path,
                                        std::optional<Dialect> dialect) {
  const std::string text = read_file(path);
  refuse_binary_model(text, path);
  refuse_all_but_utf8(text, {path.string()});
  refuse_wrapped(text, {path.string(), 1, 1});
  if (!dialect) dialect = dialect_of(text);
  std::vector<ProgramText> programs;
  std::int64_t number = 0;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string_view line(piece.begin(), piece.end());
    if (++number == 1 || starts_a_program(line, *dialect))
      programs.push_back({{}, {path.string(), number, 1}, *dialect});
    programs.back().text.append(line);
    if (piece.end() != text.end()) programs.back().text.push_back('\n');
  }
  std::erase_if(programs, [](const ProgramText& program) {
    const Source source(program.text);
    return Scanner(source, source.text()).at_end();
  });
  return programs;
}

Case case_of_program(const std::filesystem::path& path, const std::string& function) {
  std::vector<ProgramText> programs = split_programs(path);
  ProgramText text{{}, {path.string(), 1, 1}};
  if (programs.size() == 1) {
    text = std::move(programs[0]);
    text.function = function;
  } else if (programs.size() > 1) {
    text.dialect = programs[0].dialect;
    if (function.empty() && text.dialect == Dialect::stablehlo) text.text = read_file(path);
    if (text.text.empty() || !has_default_entry(text))
      text = picked(std::move(programs), function, path);
  }
  Case test;
  test.semantics = reading_of(text.dialect);
  test.subject = std::move(text);
  return test;
}

}  // namespace optruth
