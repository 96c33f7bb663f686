// Each op has a pretty form of its own. Its hook reads that with the steps of a PrettyReader.
#pragma once

#include "interpreter/formats/mlir/operation.h"

namespace optruth::mlir {

class PrettyReader : public Cursor {
 public:
  PrettyReader(const Source& source, const Statement& statement, std::int64_t result_count)
      : Cursor(source, statement.pieces, statement.name),
        op_{statement.name},
        result_count_(result_count) {}

  Operation& operation() { return op_; }

  // Each of these passes over what is not there.
  // "%a, %b" or "(%a, %b)"
  void operands();
  // "{name = value}"
  void dictionary();
  // An enumerator that stands for that field.
  void word_for(std::string_view field);
  // Dictionaries, "keyword = value" and ": types", in any order.
  void attributes_and_types();

  void give(Attributes fields) { op_.given.merge(fields); }

 private:
  Operation op_;
  std::int64_t result_count_;
};

struct PrettyForm {
  void (*read)(PrettyReader& in) = nullptr;  // Without it, the form starts with the operands.
  // Results that nothing uses need no names, and then this many of the last types are theirs.
  std::int64_t unnamed_results = 0;
};

// From the generic form, or else from that pretty one.
Operation read_operation(const Source& source, const Statement& statement, const PrettyForm& form);

}  // namespace optruth::mlir
