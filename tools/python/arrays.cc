#include "tools/python/arrays.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <sys/mman.h>

#include <algorithm>

#include "fastpath/common/strides.h"
#include "fastpath/common/views.h"
#include "fastpath/cpu/strided_copy.h"
#include "fastpath/cpu/tuning.h"
#include "spec/types/element_type.h"
#include "tools/python/imported.h"
#include "tools/python/unlocked.h"

namespace optruth::python {
namespace {

using Code = nb::dlpack::dtype_code;
using Lent = nb::ndarray<nb::ro>;

// As in _foreign.py.
enum class Library : std::uint8_t { numpy, torch, jax, other, masked };

nb::module_ foreign() { return nb::module_::import_("optruth._foreign"); }

nb::handle interned(const char* text) { return PyUnicode_InternFromString(text); }

Library library_of(nb::handle object) {
  static constinit Imported library_of_type("optruth._foreign", "library_of");
  // Held, so that no other type can come to have its address.
  static PyObject* last_type = nullptr;
  static Library last_library{};
  if (object.type().is(last_type)) return last_library;
  const auto library = static_cast<Library>(nb::cast<int>((*library_of_type)(object.type())));
  last_library = library;
  Py_XSETREF(last_type, object.type().inc_ref().ptr());
  return library;
}

constexpr auto kCodes = std::to_array<std::pair<DType, Code>>({
    {DType::f32, Code::Float},
    {DType::s32, Code::Int},
    {DType::s64, Code::Int},
    {DType::f64, Code::Float},
    {DType::f16, Code::Float},
    {DType::pred, Code::Bool},
    {DType::s8, Code::Int},
    {DType::s16, Code::Int},
    {DType::u8, Code::UInt},
    {DType::u16, Code::UInt},
    {DType::u32, Code::UInt},
    {DType::u64, Code::UInt},
    {DType::c64, Code::Complex},
    {DType::c128, Code::Complex},
    {DType::bf16, Code::Bfloat},
    {DType::f8e3m4, Code::Float8_E3M4},
    {DType::f8e4m3, Code::Float8_E4M3},
    {DType::f8e4m3fn, Code::Float8_E4M3FN},
    {DType::f8e4m3fnuz, Code::Float8_E4M3FNUZ},
    {DType::f8e4m3b11fnuz, Code::Float8_E4M3B11FNUZ},
    {DType::f8e5m2, Code::Float8_E5M2},
    {DType::f8e5m2fnuz, Code::Float8_E5M2FNUZ},
    {DType::f8e8m0fnu, Code::Float8_E8M0FNU},
});

nb::dlpack::dtype dlpack_type(DType dtype, Code code) {
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * info(dtype).bytes()), 1};
}

std::optional<DType> type_of(const Lent& array) {
  for (const auto& [dtype, code] : kCodes) {
    if (array.dtype() == dlpack_type(dtype, code)) return dtype;
  }
  return std::nullopt;
}

// Empty if NumPy needs ml_dtypes for it.
std::optional<nb::dlpack::dtype> numpy_type(DType dtype) {
  for (const auto& [known, code] : kCodes) {
    if (known == DType::bf16) break;
    if (known == dtype) return dlpack_type(dtype, code);
  }
  return std::nullopt;
}

bool has_tangent(nb::handle tensor) {
  static constinit Imported forward_ad("torch.autograd", "forward_ad");
  static const nb::handle current_level = interned("_current_level");
  // Outside a dual_level() there are none, and to ask each tensor would take a microsecond.
  if (nb::cast<int>((*forward_ad).attr(current_level)) < 0) return false;
  return !(*forward_ad).attr("unpack_dual")(tensor).attr("tangent").is_none();
}

// Tensor.__dlpack__ is written in Python, and takes longer than a small op. Null for a tensor
// whose memory is not all there is to it.
nb::object export_from_torch(nb::handle tensor) {
  static constinit Imported to_dlpack("torch.utils.dlpack", "to_dlpack");
  static constinit Imported is_grad_enabled("torch", "is_grad_enabled");
  static const nb::handle requires_grad = interned("requires_grad");
  static const nb::handle is_neg = interned("is_neg");
  const bool is_tracked = tensor.attr(requires_grad).is(Py_True);
  require(!is_tracked || !(*is_grad_enabled)().is(Py_True), {},
          "it requires a gradient, which would be lost; use optruth.torch, or pass its detach()");
  require(!has_tangent(tensor), {},
          "it has a forward-mode tangent, which would be lost; use optruth.torch, or pass its "
          "detach()");
  if (tensor.attr(is_neg)().is(Py_True)) return {};
  try {
    return (*to_dlpack)(tensor);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_RuntimeError) && !error.matches(PyExc_BufferError)) throw;
    fail(ErrorKind::unsupported, "{}", excerpt(nb::str(error.value()).c_str()));
  }
}

struct Borrowed {
  Lent array;
  DType dtype;
};

template <class Wanted>
std::optional<Borrowed> borrow_directly(nb::handle object) {
  constexpr int kPinnedHost = 3;
  const Library library = library_of(object);
  require(library != Library::masked, {}, "it has a mask, which would be lost");
  const bool is_torch = library == Library::torch;
  const nb::object source = is_torch ? export_from_torch(object) : nb::borrow(object);
  Wanted array;
  if (!source || !nb::try_cast(source, array, false) || !array.is_valid()) return std::nullopt;
  if (array.device_type() != nb::device::cpu::value && array.device_type() != kPinnedHost) {
    fail(ErrorKind::unsupported, "it is not in the CPU's memory");
  }
  Lent lent(array);
  const std::optional<DType> dtype = type_of(lent);
  if (!dtype || (is_torch && info(*dtype).is(kComplex) && object.attr("is_conj")().is(Py_True)))
    return std::nullopt;
  return Borrowed{std::move(lent), *dtype};
}

// The function of _foreign.py gives an array with the same bits, and the name of their type.
template <class Wanted, class... Arguments>
std::optional<Borrowed> borrow_bits(const char* function, const Arguments&... arguments) {
  try {
    const nb::object pair = foreign().attr(function)(arguments...);
    Wanted array;
    if (!nb::try_cast(nb::object(pair[0]), array, false)) return std::nullopt;
    return Borrowed{Lent(array), parse_dtype(nb::cast<std::string>(pair[1]))};
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    fail(ErrorKind::malformed, "{}", nb::str(error.value()).c_str());
  }
}

Shape shape_of(const Borrowed& borrowed) {
  const std::int64_t* const extents = borrowed.array.shape_ptr();
  return {borrowed.dtype, Dims(extents, extents + borrowed.array.ndim())};
}

Dims strides_of(const Lent& array, const Shape& shape) {
  return fast::checked_strides(shape, {array.stride_ptr(), array.ndim()}, 0);
}

std::byte* data_of(const Lent& array) {
  return const_cast<std::byte*>(static_cast<const std::byte*>(array.data()));
}

}  // namespace

bool Array::take_buffer(nb::handle object, int flags) {
  using enum DType;
  static constinit Imported ndarray("numpy", "ndarray");
  constexpr std::string_view kFormats = "fild?e";
  constexpr std::array kTypes = {f32, s32, s64, f64, pred, f16};
  if (!object.type().is(*ndarray)) return false;
  auto buffer = std::make_unique<Py_buffer>();
  if (PyObject_GetBuffer(object.ptr(), buffer.get(), flags | PyBUF_FORMAT) != 0) {
    PyErr_Clear();
    return false;
  }
  buffer_.reset(buffer.release());
  // A misaligned or byte-swapped array has a longer format.
  const std::size_t type = kFormats.find(buffer_->format[0]);
  if (type == std::string_view::npos || buffer_->format[1] != 0 ||
      buffer_->itemsize != info(kTypes[type]).bytes())
    return false;
  shape_ = {kTypes[type], Dims(buffer_->shape, buffer_->shape + buffer_->ndim)};
  data_ = static_cast<std::byte*>(buffer_->buf);
  if (PyBuffer_IsContiguous(buffer_.get(), 'C') != 0) return true;
  Dims strides(buffer_->strides, buffer_->strides + buffer_->ndim);
  for (std::int64_t& stride : strides) stride /= buffer_->itemsize;
  strides_ = fast::checked_strides(shape_, strides, 0);
  return true;
}

Array Array::reading(nb::handle object, std::optional<DType> wanted) {
  if (Array plain; plain.take_buffer(object, PyBUF_STRIDES)) return plain;
  std::optional<Borrowed> borrowed;
  if (!is_literal(object)) borrowed = borrow_directly<Lent>(object);
  if (!borrowed) {
    borrowed = borrow_bits<Lent>("bits_to_read", object, wanted ? name(*wanted) : "");
  }
  if (!borrowed) fail(ErrorKind::malformed, "it cannot be read as an array");
  Array array;
  array.shape_ = shape_of(*borrowed);
  array.lender_ = std::move(borrowed->array);
  array.data_ = data_of(array.lender_);
  const Shape& shape = array.shape_;
  const std::uintptr_t misalignment =
      reinterpret_cast<std::uintptr_t>(array.data_) & (info(part_type(shape.dtype())).bytes() - 1);
  array.strides_ = strides_of(array.lender_, shape);
  if (shape.elements() == 0 || misalignment == 0) return array;
  return array.packed_without_gil();
}

Array Array::packed() const {
  Array copy = allocate(shape_);
  if (shape_.elements() == 0) return copy;
  const fast::Placement dense = fast::Placement::dense(shape_);
  cpu::plan_copy({shape_.dims(), dense, strides_.empty() ? dense : fast::Placement{strides_}},
                 shape_.dtype())
      .run(copy.data_, data_, 1);
  return copy;
}

Array Array::packed_without_gil() const {
  const Unlocked unlocked;
  return packed();
}

bool Array::overlaps(const Array& other) const {
  const auto addresses = [](const Array& array) {
    const fast::Range bytes = fast::bytes_reached(array.shape_, array.strides_);
    const auto first = reinterpret_cast<std::intptr_t>(array.data_);
    return fast::Range{first + bytes.begin, first + bytes.end};
  };
  return !addresses(*this).within(addresses(other)).empty();
}

Array Array::writing(nb::handle object) {
  if (Array plain; plain.take_buffer(object, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS)) return plain;
  require(library_of(object) != Library::jax, {}, "it is a JAX array, and those are read-only");
  require(!is_literal(object), {}, "it is a {}, not an array", Py_TYPE(object.ptr())->tp_name);
  std::optional<Borrowed> borrowed = borrow_directly<nb::ndarray<>>(object);
  if (!borrowed) borrowed = borrow_bits<nb::ndarray<>>("bits_to_write", object);
  require(borrowed.has_value(), {}, "it is read-only");
  Array array;
  array.shape_ = shape_of(*borrowed);
  array.lender_ = std::move(borrowed->array);
  array.data_ = data_of(array.lender_);
  require(strides_of(array.lender_, array.shape_).empty(), {},
          "it is strided, but must be dense and row-major");
  return array;
}

Array Array::allocate(Shape shape) {
  // Plain malloc, because it gives back memory that was just freed, which is in the cache and needs
  // no page faults. It seldom does so when asked for an alignment.
  const auto bytes = static_cast<std::size_t>(shape.bytes());
  Array array;
  array.shape_ = std::move(shape);
  array.memory_.reset(static_cast<std::byte*>(std::malloc(bytes + cpu::kCacheLine)));
  if (!array.memory_) throw std::bad_alloc();
  array.data_ = aligned_start({array.memory_.get(), 1}, cpu::kCacheLine);
  ask_for_huge_pages({array.data_, bytes});
  return array;
}

void ask_for_huge_pages(std::span<std::byte> memory) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (memory.size() < 2 * kHugePage) return;
  std::byte* const first_page = aligned_start(memory, kHugePage);
  madvise(first_page, memory.data() + memory.size() - first_page, MADV_HUGEPAGE);
}

Tensor Array::to_tensor() const {
  return strides_.empty() ? Tensor(shape_, std::span(data_, shape_.bytes())) : packed().to_tensor();
}

nb::object Array::release(nb::handle like) {
  const nb::capsule owner(memory_.release(), [](void* memory) noexcept { std::free(memory); });
  const DType dtype = shape_.dtype();
  const std::optional<nb::dlpack::dtype> known = numpy_type(dtype);
  nb::object bits =
      nb::ndarray<nb::numpy>(data_, shape_.rank(),
                             reinterpret_cast<const std::size_t*>(shape_.dims().data()), owner,
                             nullptr, known.value_or(dlpack_type(dtype, Code::UInt)))
          .cast();
  const Library library = library_of(like);
  if (known && library == Library::numpy) return bits;
  if (known && library == Library::torch) {
    static constinit Imported from_numpy("torch", "from_numpy");
    return (*from_numpy)(bits);
  }
  return foreign().attr("array_like")(like, bits, name(dtype));
}

bool is_literal(nb::handle object) {
  PyObject* const pointer = object.ptr();
  // NumPy's float64 and complex128 derive from Python's, and have a type.
  return PyLong_Check(pointer) || PyFloat_CheckExact(pointer) || PyComplex_CheckExact(pointer) ||
         PyList_Check(pointer) || PyTuple_Check(pointer) || PyRange_Check(pointer);
}

bool is_torch_tensor(nb::handle object) { return library_of(object) == Library::torch; }

void note_write(nb::handle array) {
  if (!is_torch_tensor(array)) return;
  // Autograd then refuses a gradient that needs the old values.
  static constinit Imported increment_version("torch.autograd.graph", "increment_version");
  (*increment_version)(array);
}

std::string name_of_type(nb::handle type) {
  return nb::cast<std::string>(foreign().attr("name_of_type")(type));
}

}  // namespace optruth::python
