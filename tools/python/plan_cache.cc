#include "tools/python/plan_cache.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace optruth::python {
namespace {

constexpr std::size_t kMostPlans = 256;

std::unordered_map<std::string, cpu::Plan> recent_plans;

// Each value is written after its kind and its length, so that no two calls share a key.
class KeyWriter {
 public:
  // False for a value that is not plain.
  bool add(PyObject* value, int depth = 0) {
    if (PyUnicode_CheckExact(value)) {
      Py_ssize_t length = 0;
      const char* const text = PyUnicode_AsUTF8AndSize(value, &length);
      if (text == nullptr) throw nb::python_error();
      return add('s', length) && append(text, length);
    }
    if (PyBool_Check(value)) return add('b', value == Py_True ? 1 : 0);
    if (PyLong_CheckExact(value)) {
      int overflows = 0;
      return add('i', PyLong_AsLongLongAndOverflow(value, &overflows)) && overflows == 0;
    }
    if (depth == 2 || !(PyList_CheckExact(value) || PyTuple_CheckExact(value))) return false;
    const std::span items(PySequence_Fast_ITEMS(value), PySequence_Fast_GET_SIZE(value));
    return add('l', std::ssize(items)) &&
           std::ranges::all_of(items, [&](PyObject* item) { return add(item, depth + 1); });
  }

  bool add(const Array& array) {
    const Shape& shape = array.shape();
    return add(array.strides().empty() ? 't' : 'v',
               shape.rank() << 8 | static_cast<int>(shape.dtype())) &&
           append(shape.dims().data(), shape.rank() * sizeof(std::int64_t)) &&
           append(array.strides().data(), array.strides().size() * sizeof(std::int64_t));
  }

  bool add(char kind, std::int64_t number) {
    return append(&kind, 1) && append(&number, sizeof(number));
  }

  std::string key() const { return {bytes_.data(), size_}; }

 private:
  bool append(const void* data, std::size_t size) {
    if (size > bytes_.size() - size_) return false;
    if (size > 0) std::memcpy(bytes_.data() + size_, data, size);
    size_ += size;
    return true;
  }

  std::array<char, 2048> bytes_;
  std::size_t size_ = 0;
};

}  // namespace

std::string plan_key(const OpDefinition& definition, const nb::dict& keywords,
                     const Arrays& inputs) {
  KeyWriter writer;
  writer.add('o', &definition - registered_ops().data());
  PyObject* name = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t place = 0; PyDict_Next(keywords.ptr(), &place, &name, &value) != 0;) {
    const bool is_out =
        PyUnicode_GET_LENGTH(name) == 3 && PyUnicode_CompareWithASCIIString(name, "out") == 0;
    if (!is_out && !(writer.add(name) && writer.add(value))) return {};
  }
  for (const Array& input : inputs) {
    if (!writer.add(input)) return {};
  }
  return writer.key();
}

std::optional<cpu::Plan> recall_plan(const std::string& key) {
  const auto found = recent_plans.find(key);
  return found == recent_plans.end() ? std::nullopt : std::optional(found->second);
}

void remember_plan(std::string key, const cpu::Plan& plan) {
  if (key.empty()) return;
  if (recent_plans.size() == kMostPlans) recent_plans.clear();
  recent_plans.emplace(std::move(key), plan);
}

}  // namespace optruth::python
