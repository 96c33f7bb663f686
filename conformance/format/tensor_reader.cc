#include "conformance/format/tensor_reader.h"

#include <algorithm>
#include <array>

#include "conformance/format/generated_tensors.h"
#include "interpreter/formats/npy/npy.h"
#include "interpreter/numeric/scalar_text.h"

namespace optruth {
namespace {

constexpr auto kKeys = std::to_array<std::string_view>(
    {"dtype", "shape", "data", "bits", "fill", "iota", "random", "file"});
constexpr auto kForms = std::span(kKeys).subspan(2);

using ParsePart = Scalar (*)(std::string_view text, DType dtype);

bool is_element(const YAML::Node& node, DType dtype) {
  if (!node.IsSequence()) return true;
  return info(dtype).is(kComplex) && node.size() == 2 && !node[0].IsSequence();
}

Scalar read_element(const YamlFile& file, const YAML::Node& node, DType dtype, ParsePart parse) {
  if (!info(dtype).is(kComplex)) {
    return file.at(node, [&] { return parse(file.scalar(node, "an element"), dtype); });
  }
  if (!node.IsSequence() || node.size() != 2) {
    file.fail(node, fmt::format("an element of {} must be [re, im]", dtype));
  }
  return make_complex(read_element(file, node[0], part_type(dtype), parse),
                      read_element(file, node[1], part_type(dtype), parse));
}

class ElementsReader {
 public:
  ElementsReader(const YamlFile& file, const Shape& shape, ParsePart parse)
      : file_(file), shape_(shape), parse_(parse) {}

  Tensor read(const YAML::Node& node) {
    const bool bare = is_element(node, shape_.dtype());
    if (!bare && node.size() > 0 && !is_element(node[0], shape_.dtype())) {
      check_first_lists(node, 0);
      check_aliases(node);
      tensor_ = Tensor(shape_);
      read_nested(node, 0);
      return tensor_;
    }
    const std::vector<YAML::Node> items = bare ? std::vector{node} : file_.list(node, "the data");
    if (std::ssize(items) != shape_.elements()) {
      file_.fail(node, fmt::format("{} has {} elements, but {} are given", shape_,
                                   shape_.elements(), items.size()));
    }
    tensor_ = Tensor(shape_);
    for (const YAML::Node& item : items) append(item);
    return tensor_;
  }

 private:
  void check_length(const YAML::Node& node, std::int64_t axis) const {
    if (!node.IsSequence() || static_cast<std::int64_t>(node.size()) != shape_.dim(axis)) {
      file_.fail(node, fmt::format("axis {} of {} needs a list of {} here", axis, shape_,
                                   shape_.dim(axis)));
    }
  }

  // So that a large shape with little data is not taken for the work of aliases.
  void check_first_lists(const YAML::Node& node, std::int64_t axis) const {
    if (axis == shape_.rank()) return;
    check_length(node, axis);
    if (node.size() > 0) check_first_lists(node[0], axis + 1);
  }

  // All at once, since nested aliases can describe more lists than any run could visit.
  void check_aliases(const YAML::Node& node) const {
    std::int64_t visits = 1;
    for (const std::int64_t extent : shape_.dims()) visits *= std::max<std::int64_t>(extent, 1);
    file_.count_values(node, visits);
  }

  void read_nested(const YAML::Node& node, std::int64_t axis) {
    if (axis == shape_.rank()) return append(node);
    check_length(node, axis);
    for (const YAML::Node& item : node) read_nested(item, axis + 1);
  }

  void append(const YAML::Node& node) {
    tensor_.set(offset_++, read_element(file_, node, shape_.dtype(), parse_));
  }

  const YamlFile& file_;
  const Shape& shape_;
  ParsePart parse_;
  Tensor tensor_;
  std::int64_t offset_ = 0;
};

LazyTensor read_random(const YamlFile& file, const YAML::Node& node, const Shape& shape) {
  const YamlMap keys = file.map(
      node, "random",
      std::to_array<std::string_view>({"seed", "low", "high", "whole", "one_in", "otherwise"}));
  const auto text = [&](std::string_view key) {
    return file.scalar(file.required(keys, key, node), key);
  };
  const std::uint64_t seed = parse_scalar(text("seed"), DType::u64).bits;
  LazyTensor drawn =
      random_tensor(shape, seed, text("low"), text("high"),
                    keys.contains("whole") && file.flag(*find(keys, "whole"), "whole"));
  if (!keys.contains("one_in") && !keys.contains("otherwise")) return drawn;
  return thinned(drawn, seed, parse_scalar(text("one_in"), DType::u64).bits,
                 keys.contains("otherwise") ? text("otherwise") : "0");
}

LazyTensor read_fill(const YamlFile& file, const YAML::Node& node, const Shape& shape) {
  const DType dtype = shape.dtype();
  const Scalar value = convert(
      read_element(file, node, node.IsSequence() ? dtype : part_type(dtype), parse_scalar), dtype);
  return {shape, [shape, value] { return Tensor(shape, value); }};
}

// The file gives the type and the shape, which must agree with any that the case states.
LazyTensor read_from_file(const YamlFile& file, const YamlMap& keys, std::optional<DType> dtype,
                          const Limits& limits) {
  const YAML::Node& name = *find(keys, "file");
  const auto load = [path = file.linked(name, "file"), dtype, limits] {
    return read_npy(path, dtype, limits);
  };
  Shape stored;
  try {
    stored = load().shape();
  } catch (const Error& error) {
    throw located(within(error, error.location().file), file.locate(name));
  }
  const YAML::Node* dims = find(keys, "shape");
  const Shape stated(dtype.value_or(stored.dtype()),
                     dims == nullptr ? stored.dims() : file.integers(*dims, "shape"));
  if (stated != stored) {
    file.fail(name,
              fmt::format("the case says {}, but {} holds {}", stated, name.Scalar(), stored));
  }
  return {stored, load};
}

LazyTensor read_form(const YamlFile& file, std::string_view form, const YAML::Node& value,
                     const Shape& shape) {
  if (form == "fill") return read_fill(file, value, shape);
  if (form == "iota") return iota_tensor(shape, file.scalar(value, "iota"));
  if (form == "random") return read_random(file, value, shape);
  Tensor tensor =
      ElementsReader(file, shape, form == "bits" ? parse_bits : parse_scalar).read(value);
  return {shape, [made = std::move(tensor)] { return made; }};
}

}  // namespace

LazyTensor read_tensor(const YamlFile& file, const YAML::Node& node, const Limits& limits) {
  const YamlMap keys = file.map(node, "a tensor", kKeys);
  const YamlMap::value_type& form = file.one_of(keys, kForms, node);
  const auto read_dtype = [&] {
    const YAML::Node& name = file.required(keys, "dtype", node);
    return file.at(name, [&] { return parse_dtype(file.scalar(name, "dtype")); });
  };
  return file.at(node, [&] {
    if (form.first == "file") {
      return read_from_file(
          file, keys, keys.contains("dtype") ? std::optional(read_dtype()) : std::nullopt, limits);
    }
    const DType dtype = read_dtype();
    const Shape shape(dtype, file.integers(file.required(keys, "shape", node), "shape"));
    check_tensor_size(shape, limits);
    const YAML::Node& value = form.second.value;
    return file.at(value, [&] { return read_form(file, form.first, value, shape); });
  });
}

}  // namespace optruth
