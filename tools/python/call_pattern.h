#pragma once

#include <array>

#include "tools/python/raw_call.h"

namespace optruth::python {

// All about a call but its arrays' addresses and its start indices, as a list of words.
class CallPattern {
 public:
  explicit CallPattern(const RawCall& call);

  // Whether the call has only NumPy arrays and plain values, so that the words tell all.
  bool is_plain() const { return is_plain_; }
  std::span<const std::uint64_t> words() const { return std::span(words_).first(word_count_); }
  // Those whose addresses are among the words.
  std::span<PyObject* const> objects() const { return std::span(objects_).first(object_count_); }

 private:
  bool add(std::uint64_t word);
  bool add_identity(PyObject* object);
  bool add_array(PyObject* object);
  bool add_input(std::size_t i);
  bool add_integer(PyObject* value);
  bool add_attribute(PyObject* value, int depth);
  bool add_out(PyObject* out);

  const RawCall& call_;
  bool is_plain_ = false;
  std::array<std::uint64_t, 256> words_;
  unsigned word_count_ = 0;  // Not of the words' type, or each store of one might change it.
  std::array<PyObject*, 64> objects_;
  unsigned object_count_ = 0;
};

}  // namespace optruth::python
