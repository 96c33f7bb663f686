#include "conformance/model/named_inputs.h"

#include <fmt/ranges.h>
#include <zip.h>

#include <set>

#include "interpreter/formats/npy/npy.h"
#include "spec/types/errors.h"

namespace optruth {
namespace {

namespace fs = std::filesystem;

struct NamedArray {
  std::string name;
  std::function<Tensor(DType raw_type)> read;
};

std::vector<NamedArray> arrays_in_folder(const fs::path& folder, const Limits& limits) {
  std::vector<NamedArray> arrays;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    // Editors and archivers leave hidden companions, such as ._x.npy.
    if (file.extension() != ".npy" || file.filename().string().starts_with('.')) continue;
    arrays.push_back({file.stem().string(),
                      [file, limits](DType raw_type) { return read_npy(file, raw_type, limits); }});
  }
  return arrays;
}

std::string unpacked(zip_t* archive, const zip_stat_t& member, const Limits& limits) {
  check_npy_size(static_cast<std::int64_t>(std::min<zip_uint64_t>(member.size, INT64_MAX)), limits);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive, member.index, 0), zip_fclose);
  if (!file) fail(ErrorKind::malformed, "cannot read: {}", zip_strerror(archive));
  // Asking for one byte more makes the library test the checksum.
  std::string bytes(member.size + 1, 0);
  const zip_int64_t count = zip_fread(file.get(), bytes.data(), bytes.size());
  if (count < 0 || zip_fread(file.get(), &bytes.back(), 1) < 0)
    fail(ErrorKind::malformed, "cannot read: {}", zip_file_strerror(file.get()));
  bytes.resize(count);
  return bytes;
}

std::vector<NamedArray> arrays_in_archive(const fs::path& path, const Limits& limits) {
  int code = 0;
  zip_t* const opened = zip_open(path.c_str(), ZIP_RDONLY, &code);
  if (opened == nullptr) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail(ErrorKind::malformed, "cannot read it as a .npz file: {}", cause);
  }
  const std::shared_ptr<zip_t> archive(opened, zip_discard);
  std::vector<NamedArray> arrays;
  for (zip_int64_t number = 0; number < zip_get_num_entries(opened, 0); ++number) {
    zip_stat_t member;
    if (zip_stat_index(opened, number, 0, &member) != 0)
      fail(ErrorKind::malformed, "cannot read: {}", zip_strerror(opened));
    fs::path name = member.name;
    if (name.extension() != ".npy" || name.filename().string().starts_with('.')) continue;
    arrays.push_back({name.replace_extension().string(), [archive, member, limits](DType raw_type) {
                        try {
                          return decode_npy(unpacked(archive.get(), member, limits), raw_type);
                        } catch (const Error& error) {
                          throw within(error, excerpt(member.name));
                        }
                      }});
  }
  return arrays;
}

// Each run of digits is padded to one width, so that numbers compare by their values.
std::string natural_key(const NamedArray& array) {
  constexpr std::size_t kWidth = 24;
  std::string key;
  for (std::string_view rest = array.name; !rest.empty();) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    if (digits > 0 && digits < kWidth) key.append(kWidth - digits, '0');
    key += rest.substr(0, std::max<std::size_t>(digits, 1));
    rest.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

// The framework's name for a parameter, its name in the text, or that without XLA's ".1".
std::optional<std::size_t> array_named_as(const Provenance& parameter,
                                          const std::vector<NamedArray>& arrays) {
  for (const std::string& name :
       {parameter.op_name, parameter.name, parameter.name.substr(0, parameter.name.rfind('.'))}) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    if (found != arrays.end()) return found - arrays.begin();
  }
  return std::nullopt;
}

// For each parameter, the number of its array.
std::vector<std::size_t> assigned(const Computation& entry, const std::vector<NamedArray>& arrays) {
  std::vector<std::optional<std::size_t>> named;
  std::vector<std::string> wanted;
  for (const ValueId parameter : entry.parameters) {
    const auto found = entry.parameter_names.find(parameter);
    const Provenance names = found == entry.parameter_names.end() ? Provenance() : found->second;
    named.push_back(array_named_as(names, arrays));
    wanted.push_back(names.op_name.empty() ? names.name : names.op_name);
  }
  const std::set distinct(named.begin(), named.end());
  const bool goes_by_name = distinct.size() == named.size() && !distinct.contains(std::nullopt);
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < named.size(); ++i) numbers.push_back(goes_by_name ? *named[i] : i);
  const auto keeps_its_name = [&](std::size_t i) {
    return !named[i] || *named[i] == i || std::ranges::count(named, named[i]) > 1;
  };
  if (goes_by_name ||
      (arrays.size() == named.size() && std::ranges::all_of(numbers, keeps_its_name)))
    return numbers;
  std::vector<std::string> given;
  for (const NamedArray& array : arrays) given.push_back(array.name);
  fail(ErrorKind::malformed,
       "its {} arrays ({}) match the program's {} parameters ({}) neither by name nor in order",
       arrays.size(), excerpt(fmt::format("{}", fmt::join(given, ", "))), wanted.size(),
       excerpt(fmt::format("{}", fmt::join(wanted, ", "))));
}

}  // namespace

bool has_named_inputs(const fs::path& folder, const Program& program) {
  if (!fs::is_directory(folder)) return false;
  const std::vector<NamedArray> arrays = arrays_in_folder(folder, {});
  const Computation& entry = program.main();
  std::set<std::optional<std::size_t>> named;
  for (const auto& [parameter, names] : entry.parameter_names)
    named.insert(array_named_as(names, arrays));
  return named.size() == entry.parameters.size() && !named.contains(std::nullopt);
}

Tensors read_named_inputs(const fs::path& path, const Program& program, const Limits& limits) try {
  std::vector<NamedArray> arrays =
      fs::is_directory(path) ? arrays_in_folder(path, limits) : arrays_in_archive(path, limits);
  std::ranges::sort(arrays, {}, [](const NamedArray& array) {
    return std::pair(natural_key(array), array.name);
  });
  const Computation& entry = program.main();
  Tensors inputs;
  for (const std::size_t number : assigned(entry, arrays))
    inputs.push_back(arrays[number].read(entry.values[entry.parameters[inputs.size()]].dtype()));
  return inputs;
} catch (const Error& error) {
  throw located(error, {path.string()});
}

}  // namespace optruth
