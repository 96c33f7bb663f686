#include "interpreter/formats/mlir/reader.h"

#include <algorithm>
#include <deque>

#include <cctype>
#include "interpreter/formats/mlir/region.h"
#include "interpreter/formats/scanner.h"

namespace optruth {

namespace mlir {
namespace {

struct FunctionSyntax {
  std::string_view name;
  bool is_private = false;
  Region region{};
  Pieces result_types{};
};

// The first braces that do not hold attributes. Empty if there are none.
std::string_view find_body(const Source& source, const Statement& statement) {
  if (statement.is_generic) {
    const std::vector<Region> regions = read_generic_form(source, statement).regions;
    return regions.empty() ? "" : regions.front().body;
  }
  const Pieces& pieces = statement.pieces;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool is_other = pieces[i].starts_with("{-#") || (i > 0 && pieces[i - 1] == "attributes");
    if (pieces[i].starts_with('{') && !is_other) return pieces[i];
  }
  return {};
}

FunctionSyntax read_function_header(const Source& source, const Statement& statement) {
  FunctionSyntax function{.name = {}, .region = {find_body(source, statement)}};
  if (Scanner(source, inside(function.region.body)).at_end() && statement.is_generic)
    function.region.body = {};
  if (statement.is_generic) {
    const Operation op = read_generic_form(source, statement);
    function.name = bare(op.get("sym_name").value);
    const Attribute* visibility = op.find("sym_visibility");
    function.is_private = visibility != nullptr && bare(visibility->value) != "public";
    const Attribute* type = op.find("function_type");
    if (type == nullptr)
      fail(ErrorKind::malformed, "func.func: the attribute function_type is missing");
    function.result_types = read_type_list(source, type->type);
    return function;
  }
  const Pieces& pieces = statement.pieces;
  const auto name =
      std::ranges::find_if(pieces, [](std::string_view piece) { return piece.starts_with('@'); });
  if (pieces.end() - name < 2 || !name[1].starts_with('(')) {
    source.fail_expecting(statement.name.end(), "a function's @name and its parameters");
  }
  function.name = bare(*name);
  function.is_private = name != pieces.begin() && pieces.front() != "public";
  if (!function.region.body.empty()) function.region.parameters = read_parameters(source, name[1]);
  if (pieces.end() - name > 3 && name[2] == "->")
    function.result_types = read_type_list(source, name[3]);
  return function;
}

// Other ops beside the functions, such as a mesh of devices, compute nothing. Their text is kept
// for the opaque instructions that may refer to them.
void collect(Module& module, std::string_view text, std::deque<FunctionSyntax>& functions) {
  const Source& source = module.context.source();
  for_each_statement(source, text, [&](const Statement& statement) {
    source.at(statement.name, [&] {
      if (statement.name == "module" || statement.name == "builtin.module") {
        collect(module, inside(find_body(source, statement)), functions);
      } else if (statement.name == "func.func") {
        if (functions.emplace_back(read_function_header(source, statement)).region.body.empty())
          module.program.declarations += fmt::format("  {}\n", statement.text());
      } else if (statement.name.starts_with('#') && statement.pieces.empty()) {
        module.locations.add_alias(statement);
      } else if (statement.name.starts_with('#') || statement.name.starts_with('!')) {
        module.context.add_alias(statement);
        module.program.aliases += fmt::format("{}\n", statement.text());
      } else if (statement.results.empty()) {
        module.program.declarations += fmt::format("  {}\n", statement.text());
      } else {
        fail(ErrorKind::malformed, "{} stands outside of any func.func", excerpt(statement.name));
      }
    });
  });
}

std::string_view entry_name(const Source& source, const std::deque<FunctionSyntax>& functions) {
  std::vector<std::string_view> candidates;
  for (const FunctionSyntax& function : functions) {
    if (function.region.body.empty()) continue;
    if (function.name == "main") return function.name;
    if (!function.is_private || functions.size() == 1) candidates.push_back(function.name);
  }
  if (candidates.size() != 1) {
    source.fail(
        source.text().data(),
        fmt::format("the entry is @main, or else the only public function, but there are {}",
                    candidates.size()));
  }
  return candidates.front();
}

}  // namespace
}  // namespace mlir

Program read_stablehlo(const Source& source, bool returns_checked_values) {
  if (source.text().starts_with("ML\xEFR")) {
    source.fail(source.text().data(),
                "this is MLIR bytecode; print it as text, with stablehlo-opt for one");
  }
  Program program;
  program.file = source.file();
  mlir::Module module{
      mlir::Context(source), mlir::Locations(source), program, Definitions(source), {},
      returns_checked_values};
  std::deque<mlir::FunctionSyntax> functions;
  mlir::collect(module, source.text(), functions);
  const std::string_view entry = mlir::entry_name(source, functions);
  for (const mlir::FunctionSyntax& function : functions) {
    if (function.region.body.empty()) {
      module.bodiless.insert(function.name);
      continue;
    }
    module.functions.add(function.name, [&] {
      Definition definition =
          read_function(module, function.region, returns_checked_values && function.name == entry);
      require_type("program.result-type", "the function's result",
                   Type::tuple(module.context.read_types(function.result_types)),
                   Type::tuple(definition.results));
      return definition;
    });
  }
  module.functions.build_all();
  program.entry = module.functions.get(entry).callee.computation;
  return program;
}

bool is_mlir(const Source& source) {
  Scanner in(source, source.text());
  const std::string_view text = in.rest();
  // An op such as `sdy.mesh @grid` may come first. HLO has no symbols.
  if (!text.empty() && std::isalpha(static_cast<unsigned char>(text.front())) != 0) {
    in.word("a name", ".");
    if (in.next_is('@')) return true;
  }
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"module", "builtin.module", "func.func", "\"", "#",
                                              "!", "ML\xEFR"},
      [&](std::string_view start) { return text.starts_with(start); });
}

}  // namespace optruth
