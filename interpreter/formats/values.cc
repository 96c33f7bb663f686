#include "interpreter/formats/values.h"

#include "spec/types/limits.h"

namespace optruth {
namespace {

void collect_shapes(const Type& type, Shapes& shapes) {
  if (type.kind == Type::Kind::tensor) shapes.push_back(type.shape);
  for (const Type& element : type.elements) collect_shapes(element, shapes);
}

std::int64_t count_tensors(const Type& type) {
  std::int64_t count = type.kind == Type::Kind::tensor ? 1 : 0;
  for (const Type& element : type.elements) count += count_tensors(element);
  return count;
}

std::int64_t count_parts(const Type& type, int depth) {
  if (depth > kMaxNesting)
    fail(ErrorKind::limit, "tuples nest past the nesting limit of {}", kMaxNesting);
  std::int64_t count = 1;
  for (const Type& element : type.elements) count += count_parts(element, depth + 1);
  return count;
}

}  // namespace

std::string to_string(const Type& type) {
  if (type.kind == Type::Kind::tensor) return to_string(type.shape);
  if (type.kind != Type::Kind::tuple) return excerpt(type.text);
  std::string text;
  for (const Type& element : type.elements) text += (text.empty() ? "" : ", ") + to_string(element);
  return "(" + text + ")";
}

const Type* unsupported_part(const Type& type) {
  for (const Type& element : type.elements) {
    if (const Type* part = unsupported_part(element)) return part;
  }
  return type.kind == Type::Kind::unsupported ? &type : nullptr;
}

Shapes shapes_in(std::span<const Type> types) {
  Shapes shapes;
  for (const Type& type : types) collect_shapes(type, shapes);
  return shapes;
}

void check_tuple_size(const Type& type) {
  if (count_parts(type, 0) > kMaxResults) {
    fail(ErrorKind::limit, "a tuple has more parts than the limit of {}", kMaxResults);
  }
}

Value declare_value(Builder& builder, const Type& type) {
  if (const Type* part = unsupported_part(type)) {
    builder.mark_unsupported("the type " + to_string(*part));
  }
  Value value{type};
  for (Shape& shape : shapes_in({&type, 1}))
    value.tensors.push_back(builder.declare(std::move(shape)));
  return value;
}

Values tensor_values(const Builder& builder, const ValueIds& ids) {
  Values values;
  for (const ValueId id : ids) values.push_back({Type::tensor(builder.shape(id)), {id}});
  return values;
}

Values regroup(std::span<const Type> types, const ValueIds& tensors) {
  Values values;
  auto next = tensors.begin();
  for (const Type& type : types) {
    values.push_back({type, {next, next + count_tensors(type)}});
    next += count_tensors(type);
  }
  return values;
}

Value tuple_of(std::span<const Value> elements) {
  Value tuple;
  for (const Value& element : elements) {
    tuple.type.elements.push_back(element.type);
    tuple.tensors.insert(tuple.tensors.end(), element.tensors.begin(), element.tensors.end());
  }
  return tuple;
}

Value tuple_element(const Value& tuple, std::int64_t index) {
  const std::vector<Type>& elements = tuple.type.elements;
  if (index < 0 || index >= std::ssize(elements)) {
    require(false, "program.tuple-index", "get_tuple_element: {} has no element {}",
            to_string(tuple.type), index);
  }
  auto first = tuple.tensors.begin();
  for (std::int64_t i = 0; i < index; ++i) first += count_tensors(elements[i]);
  return {elements[index], {first, first + count_tensors(elements[index])}};
}

ValueIds require_tensors(std::string_view op, std::span<const Value> operands) {
  ValueIds ids;
  for (const Value& operand : operands) {
    if (operand.type.kind != Type::Kind::tensor) {
      require(false, "program.operands-are-tensors", "{}: operand {} is {}, not a tensor", op,
              ids.size(), to_string(operand.type));
    }
    ids.push_back(operand.tensors.front());
  }
  return ids;
}

void require_type(std::string_view rule, std::string_view what, const Type& declared,
                  const Type& actual) {
  if (declared == actual || unsupported_part(declared) != nullptr) return;
  require(false, rule, "{} is declared as {}, but is {}", what, to_string(declared),
          to_string(actual));
}

}  // namespace optruth
