#include "conformance/backends/profile.h"

#include <array>

#include "conformance/format/attribute_reader.h"
#include "spec/types/names.h"

namespace optruth {
namespace {

constexpr int kProfileFormat = 1;
constexpr std::string_view kUlps = "ulps";
constexpr std::string_view kAccumulatesIn = "accumulates_in";

constexpr auto kTypeLists =
    std::to_array<std::pair<std::string_view, std::vector<DType> Freedoms::*>>({
        {"flushes_subnormals", &Freedoms::flushes_subnormals},
        {"rewrites_nan", &Freedoms::rewrites_nan},
        {"ignores_zero_sign", &Freedoms::ignores_zero_sign},
    });

constexpr auto kFlags = std::to_array<std::pair<std::string_view, bool Freedoms::*>>({
    {"excess_precision", &Freedoms::excess_precision},
    {"regroups_instructions", &Freedoms::regroups_instructions},
    {"divides_by_reciprocal", &Freedoms::divides_by_reciprocal},
    {"saturates_integers", &Freedoms::saturates_integers},
});

constexpr auto kProfileNames = std::to_array<std::string_view>({"ieee", "cpu", "cuda", "tpu"});

// docs/profiles.md gives the source of each figure.
std::array<Freedoms, kProfileNames.size()> bundled_profiles() {
  using enum DType;
  return {{{.excess_precision = false, .regroups_instructions = false},
           {.divides_by_reciprocal = true},
           {.divides_by_reciprocal = true, .division_ulps = {{f32, 2}, {f16, 1}, {bf16, 1}}},
           {.flushes_subnormals = {bf16, f16, f32},
            .divides_by_reciprocal = true,
            .division_ulps = {{f32, 400}, {f16, 1}, {bf16, 2}}}}};
}

class KeySetter {
 public:
  KeySetter(std::string_view key, std::vector<std::string>* ignored)
      : key_(key), ignored_(ignored) {}

  template <class T>
  const T& as(const AttributeValue& value, std::string_view wanted) const {
    const T* held = std::get_if<T>(&value);
    if (held == nullptr)
      fail(ErrorKind::malformed, "{} must be {}, not {}", key_, wanted,
           excerpt(format_attribute(value)));
    return *held;
  }

  std::vector<DType> types(const AttributeValue& value) const {
    std::vector<DType> dtypes;
    if (value == AttributeValue(Dims{})) return dtypes;
    for (const std::string& word : as<Words>(value, "a list of types")) {
      if (const std::optional<DType> dtype = type_named(word)) dtypes.push_back(*dtype);
    }
    return dtypes;
  }

  std::map<DType, DType> accumulators(const AttributeValue& value,
                                      std::map<DType, DType> all) const {
    constexpr std::string_view kWanted =
        "a map from float types to types that hold them, such as {bf16: f32}";
    for (const NamedAttribute& entry : as<Record>(value, kWanted).members) {
      const std::optional<DType> own = type_named(entry.name);
      const std::optional<DType> wide = type_named(as<std::string>(entry.value, kWanted));
      if (!own || !wide || own == wide) continue;
      const bool holds_it = info(*own).is(kFloat) && info(*wide).is(kFloat) &&
                            info(*wide).mantissa_bits >= info(*own).mantissa_bits &&
                            info(*wide).exponent_bits >= info(*own).exponent_bits;
      if (!holds_it)
        fail(ErrorKind::malformed, "{} must be {}, but has {}: {}", key_, kWanted, *own, *wide);
      all[*own] = *wide;
    }
    return all;
  }

  std::map<DType, double> division_ulps(const AttributeValue& value,
                                        std::map<DType, double> all) const {
    constexpr std::string_view kWanted =
        "a map from functions to types to numbers of at least 0.5, such as {divide: {f32: 2}}";
    for (const NamedAttribute& function : as<Record>(value, kWanted).members) {
      if (function.name != "divide") {
        pass_over(Error(
            ErrorKind::malformed,
            unknown_word("function", function.name, std::to_array<std::string_view>({"divide"}))));
        continue;
      }
      for (const NamedAttribute& entry : as<Record>(function.value, kWanted).members) {
        const auto* whole = std::get_if<std::int64_t>(&entry.value);
        const double ulps =
            whole != nullptr ? static_cast<double>(*whole) : as<double>(entry.value, kWanted);
        if (!std::isfinite(ulps) || ulps < 0.5)
          fail(ErrorKind::malformed, "{} must be {}, but has {}", key_, kWanted, ulps);
        if (const std::optional<DType> dtype = type_named(entry.name)) all[*dtype] = ulps;
      }
    }
    std::erase_if(all, [](const auto& entry) { return entry.second == 0.5; });
    return all;
  }

 private:
  void pass_over(const Error& error) const {
    if (ignored_ == nullptr) throw within(error, key_);
    ignored_->push_back(error.message());
  }

  std::optional<DType> type_named(std::string_view word) const {
    try {
      return parse_dtype(word);
    } catch (const Error& error) {
      pass_over(error);
      return std::nullopt;
    }
  }

  std::string_view key_;
  std::vector<std::string>* ignored_;
};

Freedoms read_profile(const std::filesystem::path& path) {
  const YamlFile file(path);
  if (file.documents().size() != 1)
    throw Error(ErrorKind::malformed, "a profile must be one YAML document", {},
                {path.string(), 1, 1});
  std::vector<std::string_view> known = {"format", "base", "notes"};
  known.insert(known.end(), profile_keys().begin(), profile_keys().end());
  const YamlMap keys = file.document(file.documents()[0], "a profile", kProfileFormat, known);
  Freedoms freedoms;
  if (const YAML::Node* base = find(keys, "base"))
    freedoms = file.at(*base, [&] { return bundled_profile(file.scalar(*base, "base")); });
  for (const std::string_view key : profile_keys()) {
    if (const YAML::Node* value = find(keys, key))
      file.at(*value, [&] { set_profile_key(freedoms, key, read_attribute(file, *value, key)); });
  }
  return freedoms;
}

}  // namespace

std::span<const std::string_view> profile_keys() {
  static const auto keys = [] {
    std::vector<std::string_view> all;
    for (const auto& list : kTypeLists) all.push_back(list.first);
    for (const auto& flag : kFlags) all.push_back(flag.first);
    all.insert(all.end(), {kUlps, kAccumulatesIn});
    return all;
  }();
  return keys;
}

Freedoms bundled_profile(std::string_view name) {
  return bundled_profiles()[position_of_name("profile", name, kProfileNames)];
}

Freedoms load_profile(const std::string& name_or_path) {
  const bool is_path = name_or_path.find_first_of("./") != std::string::npos;
  const bool is_name = std::ranges::count(kProfileNames, name_or_path) > 0 ||
                       !(is_path || std::filesystem::exists(name_or_path));
  return is_name ? bundled_profile(name_or_path) : read_profile(name_or_path);
}

void set_profile_key(Freedoms& freedoms, std::string_view key, const AttributeValue& value,
                     std::vector<std::string>* ignored) {
  const KeySetter setter(profile_keys()[position_of_name("key", key, profile_keys())], ignored);
  for (const auto& [name, member] : kTypeLists) {
    if (name == key) freedoms.*member = setter.types(value);
  }
  for (const auto& [name, member] : kFlags) {
    if (name == key) freedoms.*member = setter.as<bool>(value, "true or false");
  }
  if (key == kUlps) freedoms.division_ulps = setter.division_ulps(value, freedoms.division_ulps);
  if (key == kAccumulatesIn)
    freedoms.accumulates_in = setter.accumulators(value, freedoms.accumulates_in);
}

Record describe_profile(const Freedoms& freedoms) {
  Record all;
  for (const auto& [key, member] : kTypeLists) {
    Words types;
    for (const DType dtype : freedoms.*member) types.emplace_back(name(dtype));
    all.members.push_back({std::string(key), types});
  }
  for (const auto& [key, member] : kFlags)
    all.members.push_back({std::string(key), freedoms.*member});
  Record ulps;
  for (const auto& [dtype, count] : freedoms.division_ulps)
    ulps.members.push_back({std::string(name(dtype)), count});
  all.members.push_back({std::string(kUlps), Record{{{"divide", ulps}}}});
  Record accumulators;
  for (const auto& [own, wide] : freedoms.accumulates_in)
    accumulators.members.push_back({std::string(name(own)), std::string(name(wide))});
  all.members.push_back({std::string(kAccumulatesIn), accumulators});
  return all;
}

}  // namespace optruth
