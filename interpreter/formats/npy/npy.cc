#include "interpreter/formats/npy/npy.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "interpreter/formats/files.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/formats/wrong_kinds.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

struct NumpyType {
  DType dtype;
  std::string_view code;
  std::string_view aliases;  // Other writers use these, each here between spaces.
};

constexpr auto kNumpyCodes = std::to_array<NumpyType>({
    {DType::pred, "b1", " ? bool bool_ "},
    {DType::s8, "i1", " b int8 byte "},
    {DType::s16, "i2", " h int16 short "},
    {DType::s32, "i4", " i int32 intc "},
    {DType::s64, "i8", " l q n p int64 int int_ intp long longlong "},
    {DType::u8, "u1", " B uint8 ubyte "},
    {DType::u16, "u2", " H uint16 ushort "},
    {DType::u32, "u4", " I uint32 uintc "},
    {DType::u64, "u8", " L Q N P uint64 uint uintp ulong ulonglong "},
    {DType::f16, "f2", " e float16 half "},
    {DType::f32, "f4", " f float32 single "},
    {DType::f64, "f8", " d float64 float double "},
    {DType::c64, "c8", " F complex64 csingle "},
    {DType::c128, "c16", " D complex128 complex cdouble "},
});

std::string numpy_code(DType dtype) {
  for (const NumpyType& type : kNumpyCodes) {
    if (type.dtype == dtype) return std::string(type.code);
  }
  return fmt::format("V{}", byte_width(dtype));
}

DType dtype_of(std::string_view code, std::optional<DType> raw_type) {
  for (const NumpyType& type : kNumpyCodes) {
    if (type.code == code || type.aliases.find(fmt::format(" {} ", code)) != std::string_view::npos)
      return type.dtype;
  }
  if (code == "f1") return DType::f8e5m2;  // As ml_dtypes saves it.
  if (raw_type && code == numpy_code(*raw_type)) return *raw_type;
  if (code.starts_with('V') && raw_type) {
    fail(ErrorKind::malformed, "raw elements of type '{}' are not {}", excerpt(code), *raw_type);
  }
  fail(ErrorKind::malformed, "the NumPy type '{}' is not an element type", excerpt(code));
}

struct Header {
  std::optional<std::string_view> descr;
  std::optional<bool> fortran_order;
  std::optional<Dims> dims;
};

// Python 2 wrote u'descr' and (3L, 4L).
std::string_view read_string(Scanner& in) {
  in.accept("u");
  return in.quoted();
}

Dims read_extents(Scanner& in) {
  Dims dims;
  in.list('(', ')', [&] {
    dims.push_back(in.integer());
    in.accept("L");
  });
  return dims;
}

// The header is a Python expression, and none of its strings holds a '#'.
std::string without_comments(std::string_view header) {
  std::string text(header);
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at))
    text.erase(at, text.find('\n', at) - at);
  return text;
}

Header read_header(const Source& source) {
  Header header;
  Scanner in(source, source.text());
  in.list('{', '}', [&] {
    const std::string_view key = read_string(in);
    in.expect(":");
    if (key == "descr") {
      if (in.next_is('[')) fail(ErrorKind::malformed, "an array of records is not a tensor");
      header.descr = read_string(in);
    } else if (key == "fortran_order") {
      header.fortran_order = in.accept("True");
      if (!*header.fortran_order) in.expect("False");
    } else if (key == "shape") {
      header.dims = read_extents(in);
    } else {
      fail(ErrorKind::malformed, "unknown key '{}'", excerpt(key));
    }
  });
  return header;
}

Tensor from_column_major(const Tensor& stored) {
  const Dims reversed_dims(stored.dims().rbegin(), stored.dims().rend());
  Dims reversed;
  return generate(stored.shape(), [&](const Dims& index) {
    reversed.assign(index.rbegin(), index.rend());
    return stored.at(offset_of(reversed, reversed_dims));
  });
}

// Returns the header, and leaves the data in `bytes`.
std::string_view split_header(std::string_view& bytes) {
  if (!bytes.starts_with(kMagic) || bytes.size() < kMagic.size() + 6) {
    refuse_compressed(bytes, {});
    fail(ErrorKind::malformed, "this is not a .npy file{}",
         bytes.starts_with("PK\x03\x04") ? ", but an archive such as a .npz" : "");
  }
  const int version = static_cast<unsigned char>(bytes[kMagic.size()]);
  if (version < 1 || version > 3) {
    fail(ErrorKind::malformed, ".npy version {} is not one of 1, 2 and 3", version);
  }
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[kMagic.size() + 2], length_bytes);
  bytes.remove_prefix(kMagic.size() + 2 + length_bytes);
  if (length > bytes.size()) fail(ErrorKind::malformed, "the file ends inside its header");
  const std::string_view header = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return header;
}

}  // namespace

Tensor decode_npy(std::string_view bytes, std::optional<DType> raw_type) {
  const std::string text = without_comments(split_header(bytes));
  const Source source(text);
  Header header;
  try {
    header = read_header(source);
  } catch (const Error& error) {
    fail(ErrorKind::malformed, "bad .npy header: {}", error.message());
  }
  if (!header.descr || !header.fortran_order || !header.dims) {
    fail(ErrorKind::malformed, "bad .npy header: it needs descr, fortran_order and shape");
  }
  const std::string_view descr = *header.descr;
  const bool has_order = descr.find_first_of("<>|=") == 0;
  const Shape shape(dtype_of(descr.substr(has_order ? 1 : 0), raw_type), *header.dims);
  if (std::ssize(bytes) > shape.bytes() && bytes.substr(shape.bytes()).starts_with(kMagic))
    fail(ErrorKind::malformed, "this file holds several arrays; save each to a file of its own");
  if (std::ssize(bytes) != shape.bytes()) {
    fail(ErrorKind::malformed, "{} takes {} bytes, but the file holds {}", shape, shape.bytes(),
         bytes.size());
  }
  Tensor tensor(shape, std::as_bytes(std::span(bytes)));
  if (descr.starts_with('>')) {
    const std::span<std::byte> data = tensor.mutable_bytes();
    const std::int64_t width = byte_width(part_type(shape.dtype()));
    for (auto part = data.begin(); part != data.end(); part += width)
      std::reverse(part, part + width);
  }
  return *header.fortran_order ? from_column_major(tensor) : tensor;
}

void check_npy_size(std::int64_t bytes, const Limits& limits) {
  constexpr std::int64_t kLongestHeader = 1 << 16;
  if (bytes - kLongestHeader > limits.tensor_bytes)
    fail(ErrorKind::limit, "its {} bytes are past the tensor limit of {} (--max-tensor-bytes)",
         bytes, limits.tensor_bytes);
}

Tensor read_npy(const std::filesystem::path& path, std::optional<DType> raw_type,
                const Limits& limits) {
  try {
    std::error_code unsized;
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path, unsized));
    if (!unsized) check_npy_size(bytes, limits);
    Tensor tensor = decode_npy(read_file(path), raw_type);
    check_tensor_size(tensor.shape(), limits);
    return tensor;
  } catch (const Error& error) {
    throw located(error, {path.string()});
  }
}

std::string encode_npy(const Tensor& tensor) {
  constexpr std::size_t kAlignment = 64;
  const std::string code = numpy_code(tensor.dtype());
  std::string extents;
  for (const std::int64_t extent : tensor.dims()) extents += fmt::format("{},", extent);
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}), }}",
                                   byte_width(tensor.dtype()) == 1 ? '|' : '<', code, extents);
  const std::size_t unpadded = kMagic.size() + 4 + header.size() + 1;
  header.append((kAlignment - unpadded % kAlignment) % kAlignment, ' ').push_back('\n');

  std::string file(kMagic);
  file += {1, 0, static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
  file += header;
  return file.append(reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size());
}

}  // namespace optruth
