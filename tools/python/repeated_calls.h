// A short cut for a call that is like an earlier one, on NumPy arrays and plain numbers. Reading
// the arguments in full takes several times as long as NumPy takes over a small op.
#pragma once

#include <array>
#include <span>

#include "tools/python/calls.h"

namespace optruth::python {

// The arguments of a call, as Python passes them.
struct RawCall {
  const OpDefinition& definition;
  std::span<PyObject* const> inputs;
  std::span<PyObject* const> names;  // Of the keywords, whose values follow the inputs.

  PyObject* value(std::size_t keyword) const { return inputs.data()[inputs.size() + keyword]; }
};

// All about a call but its arrays' addresses and its start indices.
class CallPattern {
 public:
  explicit CallPattern(const RawCall& call);

  // Null unless a call of this pattern is remembered, and this one succeeds.
  nb::object repeat() const;
  void remember(const CallResult& outcome) const;

  static constexpr std::size_t kMostArrays = 16;

 private:
  bool add(std::uint64_t word);
  bool add_identity(PyObject* object);
  bool add_array(PyObject* object);
  bool add_input(std::size_t i);
  bool add_integer(PyObject* value);
  bool add_attribute(PyObject* value, int depth);
  bool add_out(PyObject* out);
  bool is_index(std::size_t i) const;
  std::size_t place_in_table() const;

  const RawCall& call_;
  bool is_plain_ = false;
  std::array<std::uint64_t, 256> words_;
  unsigned word_count_ = 0;  // Not of the words' type, or each store of one might change it.
  // Those whose addresses are among the words.
  std::array<PyObject*, 64> objects_;
  unsigned object_count_ = 0;
  std::array<PyObject*, kMostArrays> outs_;
  std::size_t out_count_ = 0;
};

}  // namespace optruth::python
