#include "interpreter/formats/hlo/body.h"

#include <algorithm>

#include "interpreter/formats/writing.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/ops/constraints.h"

namespace optruth::hlo {
namespace {

std::string element_text(const Scalar& x) {
  if (x.is(kComplex))
    return fmt::format("({}, {})", element_text(real_part(x)), element_text(imag_part(x)));
  return is_nan(x) || is_infinite(x) ? to_string(x) : exact_decimal(x);
}

std::string names(const WrittenValues& values) {
  return comma_list(values, [](const Written& w) { return w.name(); });
}

}  // namespace

std::string Written::name() const { return fmt::format("v{}", line); }

Written Body::add_line(const std::string& type, const std::string& text) {
  lines_.push_back(fmt::format("v{} = {}", lines_.size(), text));
  return {lines_.size() - 1, type};
}

Written Body::add(const std::string& type, std::string_view opcode, const std::string& arguments,
                  const std::string& attributes) {
  return add_line(type, fmt::format("{} {}({}){}", type, opcode, arguments, attributes));
}

Written Body::tensor(const Shape& shape, std::string_view opcode, const std::string& arguments,
                     const std::string& attributes) {
  Written value = add(to_string(shape), opcode, arguments, attributes);
  value.shape = shape;
  return value;
}

WrittenValues Body::results(InputShapes shapes, std::string_view opcode,
                            const WrittenValues& operands, const std::string& attributes) {
  if (shapes.size() == 1) return {tensor(shapes[0], opcode, names(operands), attributes)};
  return unpack(add(to_string(shapes), opcode, names(operands), attributes), shapes);
}

Written Body::pack(const WrittenValues& elements) {
  return add("(" + comma_list(elements, [](const Written& w) { return w.type; }) + ")", "tuple",
             names(elements));
}

WrittenValues Body::unpack(const Written& tuple, InputShapes shapes) {
  WrittenValues elements;
  for (const Shape& shape : shapes)
    elements.push_back(tensor(shape, "get-tuple-element", tuple.name(),
                              fmt::format(", index={}", elements.size())));
  return elements;
}

Written Body::broadcast(Written x, const Dims& dims, Dims axes) {
  Dims kept;
  for (std::int64_t axis = 0; axis < x.shape.rank(); ++axis) {
    if (x.shape.dim(axis) == dims[axes[axis]]) kept.push_back(axis);
  }
  axes = take(axes, kept);
  const DType dtype = x.shape.dtype();
  if (std::ssize(kept) < x.shape.rank()) x = tensor({dtype, take(dims, axes)}, "reshape", x.name());
  if (!std::ranges::is_sorted(axes)) {
    Dims permutation = other_axes(std::ssize(axes), {});
    std::ranges::sort(permutation, {}, [&](std::int64_t i) { return axes[i]; });
    std::ranges::sort(axes);
    x = tensor({dtype, take(dims, axes)}, "transpose", x.name(),
               fmt::format(", dimensions={{{}}}", comma_list(permutation)));
  }
  return tensor({dtype, dims}, "broadcast", x.name(),
                fmt::format(", dimensions={{{}}}", comma_list(axes)));
}

Written Body::constant(const Tensor& value) {
  if (value.elements() == 0)
    return broadcast(constant(Tensor(Scalar{value.dtype()})), value.dims(), {});
  return tensor(value.shape(), "constant", format_elements(value, {'{', '}', element_text}));
}

std::string Body::text(const std::string& name, const Written& root) const {
  std::string all = name + " {\n";
  for (std::size_t i = 0; i < lines_.size(); ++i)
    all += (i == root.line ? "  ROOT " : "  ") + lines_[i] + "\n";
  return all + "}\n";
}

}  // namespace optruth::hlo
