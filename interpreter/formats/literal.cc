#include "interpreter/formats/literal.h"

#include "interpreter/numeric/scalar_text.h"

namespace optruth {
namespace {

class LiteralReader {
 public:
  LiteralReader(Scanner& in, const Shape& shape, const LiteralSyntax& syntax)
      : in_(in), shape_(shape), syntax_(syntax) {
    // Text too short for the shape is bound to fail, so nothing is allocated for it.
    if (shape.elements() <= std::ssize(in.rest())) tensor_ = Tensor(shape);
  }

  void read(std::int64_t axis) {
    if (axis == shape_.rank()) {
      const Scalar value = read_element(in_, shape_.dtype(), syntax_);
      if (offset_ < tensor_.elements()) tensor_.set(offset_++, value);
      return;
    }
    const char* const start = in_.rest().data();
    std::int64_t count = 0;
    in_.list(syntax_.open, syntax_.close, [&] {
      read(axis + 1);
      ++count;
    });
    if (count != shape_.dim(axis) && (count != 0 || shape_.elements() != 0)) {
      in_.source().fail(start, fmt::format("axis {} of {} has extent {}, but this list holds {}",
                                           axis, shape_, shape_.dim(axis), count));
    }
  }

  const Tensor& tensor() const { return tensor_; }

 private:
  Scanner& in_;
  const Shape& shape_;
  const LiteralSyntax& syntax_;
  Tensor tensor_;
  std::int64_t offset_ = 0;
};

}  // namespace

Scalar read_element(Scanner& in, DType dtype, const LiteralSyntax& syntax) {
  if (info(dtype).is(kComplex)) {
    in.expect("(");
    const Scalar real = read_element(in, part_type(dtype), syntax);
    in.expect(",");
    const Scalar imag = read_element(in, part_type(dtype), syntax);
    in.expect(")");
    return make_complex(real, imag);
  }
  const std::string_view text = in.scalar();
  return in.source().at(text, [&] {
    const bool is_unsigned_integer =
        info(dtype).is(kSigned) && text.find_first_not_of("0123456789") == std::string_view::npos;
    return syntax.is_signless && (text.starts_with("0x") || is_unsigned_integer)
               ? parse_bits(text, dtype)
               : parse_scalar(text, dtype);
  });
}

Tensor read_literal(Scanner& in, const Shape& shape, const LiteralSyntax& syntax) {
  LiteralReader reader(in, shape, syntax);
  reader.read(0);
  return reader.tensor();
}

}  // namespace optruth
