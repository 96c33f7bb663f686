#include "interpreter/formats/mlir/types.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "interpreter/formats/literal.h"
#include "spec/types/limits.h"

namespace optruth::mlir {
namespace {

constexpr LiteralSyntax kLiteral{'[', ']', true};

// What MLIR has and optruth lacks is `unsupported`. Any other word is a slip.
void refuse_mistyped_element(std::string_view text) {
  constexpr auto kForeign =
      std::to_array<std::string_view>({"index", "tf32", "f80", "f128", "vector"});
  if (text.starts_with("complex<")) text = inside(text);
  const std::string_view word = text.substr(0, text.find_first_of(",< "));
  const std::string_view width =
      word.substr(word.starts_with("si") || word.starts_with("ui") ? 1 : 0);
  const bool is_integer = width.size() > 1 && width[0] == 'i' &&
                          width.find_first_not_of("0123456789", 1) == std::string_view::npos;
  const bool is_small_float = word.size() > 4 && word[0] == 'f' && word[2] == 'E';
  std::vector<std::string_view> names(kElementTypes.size());
  std::ranges::transform(kElementTypes, names.begin(), &ElementType::mlir_name);
  if (word.starts_with('!') || is_integer || std::ranges::count(kForeign, word) > 0 ||
      std::ranges::count(names, word) > 0)
    return;
  // MLIR keeps gaining small floats, so only another letter case is surely a slip.
  const auto has_same_letters = [&](std::string_view name) {
    return std::ranges::equal(word, name, {}, ::tolower, ::tolower);
  };
  if (is_small_float && std::ranges::none_of(names, has_same_letters)) return;
  const auto* const own = std::ranges::find(kElementTypes, word, &ElementType::name);
  throw Error(ErrorKind::malformed,
              own == kElementTypes.end()
                  ? unknown_word("element type", word, names)
                  : fmt::format("unknown element type '{}'; StableHLO spells it '{}'", word,
                                own->mlir_name));
}

Type read_tensor_type(std::string_view piece) {
  std::string_view rest = inside(piece);
  const bool has_rank = !rest.starts_with("*x");
  if (!has_rank) rest.remove_prefix(2);
  bool is_dynamic = !has_rank;
  Dims dims;
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    std::int64_t extent = -1;
    const auto [end, error] = rest.starts_with('?')
                                  ? std::from_chars_result{rest.begin() + 1, {}}
                                  : std::from_chars(rest.begin(), rest.end(), extent);
    is_dynamic |= rest.starts_with('?');
    if (error == std::errc::result_out_of_range) {
      fail(ErrorKind::limit, "an extent of {} is past the limit of 2^60", excerpt(piece));
    }
    if (error != std::errc()) break;
    rest = {end, rest.end()};
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    if (!rest.starts_with('x'))
      fail(ErrorKind::malformed, "{} lacks an element type", excerpt(piece));
    rest.remove_prefix(1);
    dims.push_back(extent);
  }
  rest = rest.substr(0, rest.find_last_not_of(' ') + 1);
  const auto* const type =
      std::ranges::find(kElementTypes, rest == "index" ? "i64" : rest, &ElementType::mlir_name);
  if (type == kElementTypes.end()) {
    refuse_mistyped_element(rest);
    return {.kind = Type::Kind::unsupported, .text = piece};
  }
  if (!is_dynamic) return Type::tensor({type->dtype, std::move(dims)});
  return {Type::Kind::unsupported,
          {type->dtype, {}},
          {},
          piece,
          true,
          has_rank ? std::optional(dims) : std::nullopt};
}

std::vector<std::byte> read_hex(const Source& source, std::string_view digits) {
  if (!digits.starts_with("0x") || digits.size() % 2 != 0) {
    source.fail_expecting(digits.data(), "0x and pairs of hexadecimal digits");
  }
  std::vector<std::byte> bytes(digits.size() / 2 - 1);
  const char* at = digits.begin() + 2;
  for (std::byte& byte : bytes) {
    std::uint8_t value = 0;
    if (std::from_chars(at, at + 2, value, 16).ptr != at + 2)
      source.fail_expecting(at, "a hexadecimal digit");
    byte = std::byte{value};
    at += 2;
  }
  return bytes;
}

Tensor from_bytes(const Shape& shape, std::span<const std::byte> bytes) {
  const std::int64_t size = std::ssize(bytes);
  if (size == shape.bytes()) return {shape, bytes};
  // Older releases of MLIR pack eight booleans into a byte.
  if (shape.dtype() == DType::pred && size == (shape.elements() + 7) / 8) {
    Tensor tensor(shape);
    for (std::int64_t i = 0; i < shape.elements(); ++i) {
      tensor.set(i, from_bits(DType::pred, std::to_integer<unsigned>(bytes[i / 8]) >> i % 8));
    }
    return tensor;
  }
  if (size != byte_width(shape.dtype())) {
    fail(ErrorKind::malformed, "{} takes {} bytes, but this constant has {}", shape, shape.bytes(),
         size);
  }
  return {Shape(shape.dtype(), {}), bytes};
}

}  // namespace

void Context::add_alias(const Statement& statement) {
  const Pieces& pieces = statement.pieces;
  if (pieces.empty()) return;
  if (statement.name.starts_with('!')) {
    type_aliases_[statement.name] = read_type(pieces.front());
  } else {
    attribute_aliases_[statement.name] = resolve({statement.name, pieces.front(), pieces.back()});
  }
}

Attribute Context::resolve(Attribute attribute) const {
  if (const auto alias = attribute_aliases_.find(attribute.value);
      alias != attribute_aliases_.end()) {
    attribute.value = alias->second.value;
    attribute.type = alias->second.type;
  }
  return attribute;
}

Type Context::read_type(std::string_view piece) const {
  if (piece.starts_with("tensor<") || piece.starts_with("tensor "))
    return source_.at(piece, [&] { return read_tensor_type(piece); });
  if (piece.starts_with("tuple<")) {
    Pieces elements = pieces_inside(source_, piece);
    std::erase(elements, ",");
    Type tuple = Type::tuple(read_types(elements));
    source_.at(piece, [&] { check_tuple_size(tuple); });
    return tuple;
  }
  if (piece == "!stablehlo.token" || piece == "!mhlo.token")
    return {.kind = Type::Kind::opaque, .text = "token"};
  if (const std::string_view head = piece.substr(0, piece.find('<'));
      head != piece && !head.starts_with('!') && !head.starts_with('#') &&
      is_very_near(head, "tensor"))
    source_.fail(piece.data(), fmt::format("unknown type '{}'; did you mean 'tensor'?", head));
  const auto alias = type_aliases_.find(piece);
  return alias == type_aliases_.end() ? Type{.kind = Type::Kind::unsupported, .text = piece}
                                      : alias->second;
}

std::vector<Type> Context::read_types(const Pieces& pieces) const {
  std::vector<Type> types;
  types.reserve(pieces.size());
  for (const std::string_view piece : pieces) types.push_back(read_type(piece));
  return types;
}

Tensor Context::read_dense(const Attribute& attribute, const Shape& shape) const {
  if (!attribute.value.starts_with("dense<"))
    source_.fail_expecting(attribute.value.data(), "dense<...>");
  Scanner in(source_, inside(attribute.value));
  return source_.at(attribute.value, [&] {
    if (in.at_end() && shape.elements() == 0) return Tensor(shape);
    Tensor tensor =
        in.next_is('"')
            ? from_bytes(shape, read_hex(source_, in.quoted()))
            : read_literal(in, in.next_is('[') ? shape : Shape(shape.dtype(), {}), kLiteral);
    in.expect_end();
    return tensor;
  });
}

Value add_constant(const Context& context, Builder& builder, const Operation& op) {
  const Attribute value = context.resolve(op.get("value"));
  if (value.type.empty()) fail(ErrorKind::malformed, "{}: the value has no type", op.name);
  const Type type = context.read_type(value.type);
  if (value.value.starts_with("dense_resource<") || value.value.starts_with("dense<__elided__")) {
    const Opaque elided{
        "a constant whose data the dump left out (print it whole, without large_elements_limit or "
        "--mlir-elide-elementsattrs-if-larger)"};
    return append_typed(builder, elided, {}, {&type, 1}).front();
  }
  if (type.kind == Type::Kind::unsupported)
    return append_typed(builder, Opaque{}, {}, {&type, 1}).front();
  if (type.kind != Type::Kind::tensor)
    context.source().fail_expecting(value.type.data(), "a tensor type");
  const Tensor tensor = context.read_dense(value, type.shape);
  const ValueId constant = builder.constant(tensor);
  if (tensor.shape() == type.shape) return {type, {constant}};
  return {type, {builder.op(BroadcastInDim{type.shape.dims()}, {constant})}};
}

}  // namespace optruth::mlir
