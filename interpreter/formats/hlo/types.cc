#include "interpreter/formats/hlo/types.h"

#include <algorithm>
#include <cctype>

#include "interpreter/formats/literal.h"

namespace optruth::hlo {
namespace {

constexpr LiteralSyntax kLiteral{'{', '}', false};

// XLA has these beside StableHLO's.
bool is_foreign_element_type(std::string_view name) { return name == "s1" || name == "u1"; }

Type read_type(Scanner& in) {
  if (in.next_is('(')) {
    Type tuple;
    in.list('(', ')', [&] { tuple.elements.push_back(read_type(in)); });
    return tuple;
  }
  const std::string_view name = in.word("a type");
  const std::string_view extents = in.group();
  const std::string_view text(name.begin(), extents.end());
  if (in.next_is('{')) in.group();  // A layout does not change the values.
  if (name == "token" || name == "opaque") return {.kind = Type::Kind::opaque, .text = name};
  if (is_foreign_element_type(name) || extents.find_first_of("?<") != std::string_view::npos) {
    return {.kind = Type::Kind::unsupported, .text = text};
  }
  return in.source().at(text, [&] {
    return Type::tensor({parse_dtype(name), Scanner(in.source(), extents).integers('[', ']')});
  });
}

// Before 2019 a literal repeated its type, and the elements of a tuple still do.
void skip_type_prefix(Scanner& in) {
  const std::string_view rest = in.rest();
  const auto end_of_word =
      std::ranges::find_if_not(rest, [](unsigned char c) { return std::isalnum(c); });
  if (end_of_word == rest.end() || *end_of_word != '[') return;
  in.word("a type");
  const std::string_view extents = in.group();
  if (in.next_is('{') && in.rest().data() == extents.end()) {
    Scanner ahead = in;
    ahead.group();
    if (!ahead.next_is(',') && !ahead.next_is(')')) in.group();
  }
}

Value read_value(Scanner& in, const Type& type, Builder& builder) {
  if (type.kind == Type::Kind::tuple) {
    Values elements;
    in.expect("(");
    for (const Type& element : type.elements) {
      if (!elements.empty()) in.expect(",");
      elements.push_back(read_value(in, element, builder));
    }
    in.expect(")");
    return tuple_of(elements);
  }
  if (type.kind != Type::Kind::tensor) in.fail_expecting("a constant of a tensor type");
  skip_type_prefix(in);
  if (in.accept("{...}")) {
    const Opaque elided{
        "constant({...}), whose data the dump left out (print it whole with "
        "XLA_FLAGS=--xla_dump_large_constants=true, or HloPrintOptions.print_large_constants)"};
    return append_typed(builder, elided, {}, {&type, 1}).front();
  }
  return {type, {builder.constant(read_literal(in, type.shape, kLiteral))}};
}

}  // namespace

Type read_type(const Source& source, std::string_view text) {
  Scanner in(source, text);
  return read_type(in);
}

Value read_constant(const Source& source, std::string_view arguments, const Type& type,
                    Builder& builder) {
  Scanner in(source, arguments);
  in.expect("(");
  Value value = read_value(in, type, builder);
  in.expect(")");
  return value;
}

}  // namespace optruth::hlo
