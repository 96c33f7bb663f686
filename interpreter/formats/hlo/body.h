// The lines of one HLO computation, as the writer and the ops' hooks add them.
#pragma once

#include <string>
#include <vector>

#include "interpreter/formats/spelling.h"
#include "interpreter/tensor/tensor.h"

namespace optruth::hlo {

// The value of a line.
struct Written {
  std::size_t line = 0;
  std::string type;
  Shape shape{};  // Of a tensor.

  std::string name() const;
};

// `attributes` starts with its comma.
class Body {
 public:
  // `text` is all that follows the '='.
  Written add_line(const std::string& type, const std::string& text);
  Written add(const std::string& type, std::string_view opcode, const std::string& arguments,
              const std::string& attributes = {});
  Written tensor(const Shape& shape, std::string_view opcode, const std::string& arguments,
                 const std::string& attributes = {});
  // An instruction with one result gives a tensor, and any other a tuple.
  WrittenValues results(InputShapes shapes, std::string_view opcode, const WrittenValues& operands,
                        const std::string& attributes);

  Written pack(const WrittenValues& elements);
  WrittenValues unpack(const Written& tuple, InputShapes shapes);
  // As broadcast_in_dim, although HLO's broadcast neither permutes nor stretches an axis of
  // extent 1.
  Written broadcast(Written x, const Dims& dims, Dims axes);
  Written constant(const Tensor& value);
  Written result(const WrittenValues& values) {
    return values.size() == 1 ? values[0] : pack(values);
  }

  std::string text(const std::string& name, const Written& root) const;

 private:
  std::vector<std::string> lines_;
};

}  // namespace optruth::hlo
