#include "conformance/backends/protocol.h"

#include <fmt/format.h>

#include <boost/beast/core/detail/base64.hpp>
#include <nlohmann/json.hpp>

#include "conformance/backends/json_values.h"
#include "conformance/backends/profile.h"
#include "conformance/format/json_size.h"
#include "conformance/format/printable.h"
#include "interpreter/formats/files.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

namespace base64 = boost::beast::detail::base64;
using Json = nlohmann::json;

constexpr int kProtocol = 1;
constexpr std::int64_t kSmallestFile = 1 << 20;
constexpr auto kGreetingKeys = std::to_array<std::string_view>(
    {"protocol", "name", "reads", "semantics", "version", "ops", "dtypes", "index_dtypes",
     "in_range_indices_only", "validates", "dynamic_shapes", "profile", "attributes", "files",
     "caches_programs"});
// In the order of Reply::Kind.
constexpr auto kAnswerKeys =
    std::to_array<std::string_view>({"outputs", "rejected", "unsupported", "error"});

Json parse(std::string_view line) {
  std::int64_t values = 0;
  count_json_values(line, values, kLineValues, "a line");
  Json json = Json::parse(line, nullptr, false);
  if (!json.is_object())
    fail(ErrorKind::malformed, "this is not a JSON object: {}", printable(excerpt(line)));
  return json;
}

const Json& member(const Json& object, std::string_view key, bool (Json::*is)() const noexcept,
                   std::string_view what) {
  const auto found = object.find(key);
  if (found == object.end()) fail(ErrorKind::malformed, "\"{}\" is missing", key);
  if (!((*found).*is)())
    fail(ErrorKind::malformed, "\"{}\" must be {}, not {}", key, what, found->type_name());
  return *found;
}

const std::string& text(const Json& object, std::string_view key) {
  return member(object, key, &Json::is_string, "a string").get_ref<const std::string&>();
}

// What a back end says goes into every report, so it is kept short.
std::string words(const Json& object, std::string_view key) {
  constexpr std::size_t kLongest = 4000;
  return printable(std::string_view(text(object, key)).substr(0, kLongest));
}

bool is_given(const Json& object, std::string_view key) {
  return object.contains(key) && !object.find(key)->is_null();
}

bool flag(const Json& object, std::string_view key) {
  return is_given(object, key) &&
         member(object, key, &Json::is_boolean, "true or false").get<bool>();
}

std::vector<std::string> names(const Json& object, std::string_view key) {
  const Json& list = member(object, key, &Json::is_array, "a list");
  if (!std::ranges::all_of(list, &Json::is_string))
    fail(ErrorKind::malformed, "\"{}\" must be a list of strings", key);
  return list;
}

// A back end for a later release may name types that this one lacks.
std::vector<DType> types(const Json& object, std::string_view key,
                         std::vector<std::string>& ignored) {
  std::vector<DType> dtypes;
  if (!is_given(object, key)) return dtypes;
  for (const std::string& name : names(object, key)) {
    try {
      dtypes.push_back(parse_dtype(name));
    } catch (const Error& error) {
      ignored.push_back(error.message());
    }
  }
  return dtypes;
}

std::optional<std::set<DType>> type_set(const Json& object, std::string_view key,
                                        std::vector<std::string>& ignored) {
  if (!is_given(object, key)) return std::nullopt;
  const std::vector<DType> dtypes = types(object, key, ignored);
  return std::set(dtypes.begin(), dtypes.end());
}

Freedoms read_freedoms(const Json& json, std::vector<std::string>& ignored) {
  Freedoms freedoms;
  if (is_given(json, "profile")) {
    const std::string& name = text(json, "profile");
    try {
      freedoms = bundled_profile(name);
    } catch (const Error& error) {
      ignored.push_back(error.message());
    }
  }
  if (is_given(json, "semantics"))
    freedoms.semantics = parse_name<Semantics>("semantics", text(json, "semantics"));
  for (const std::string_view key : profile_keys()) {
    if (is_given(json, key))
      set_profile_key(freedoms, key, from_json_value(key, *json.find(key)), &ignored);
  }
  return freedoms;
}

void note_unknown_ops(const std::vector<std::string>& ops, std::vector<std::string>& ignored) {
  const std::span known = op_names();
  for (const std::string& op : ops) {
    if (std::ranges::count(known, op) == 0) ignored.push_back(no_such_op(op));
  }
}

// A reply names only a file of the request's folder.
Tensor read_tensor_file(const Shape& shape, const std::string& name,
                        const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / std::filesystem::path(name).filename();
  if (folder.empty() || (name != file.string() && name != file.filename().string()))
    fail(ErrorKind::malformed, "the file {} is not in the request's folder",
         printable(excerpt(name)));
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error)
    fail(ErrorKind::malformed, "cannot read {}: {}", printable(excerpt(name)), error.message());
  if (std::cmp_not_equal(size, shape.bytes()))
    fail(ErrorKind::malformed, "{} takes {} bytes, but its file has {}", shape, shape.bytes(),
         size);
  const std::string bytes = read_file(file);
  return {shape, std::as_bytes(std::span(bytes))};
}

Tensor read_tensor(const Json& json, const std::filesystem::path& folder) {
  Dims dims;
  for (const Json& extent : member(json, "shape", &Json::is_array, "a list")) {
    if (!extent.is_number_integer())
      fail(ErrorKind::malformed, "\"shape\" must be a list of integers");
    dims.push_back(extent);
  }
  const Shape shape(parse_dtype(text(json, "dtype")), dims);
  if (is_given(json, "file") && !is_given(json, "data"))
    return read_tensor_file(shape, text(json, "file"), folder);
  const std::string& data = text(json, "data");
  std::vector<std::byte> bytes(base64::decoded_size(data.size()) + 3);
  const auto [written, read] = base64::decode(bytes.data(), data.data(), data.size());
  if (data.find_first_not_of('=', read) != std::string::npos) {
    fail(ErrorKind::malformed, "the data of {} is not base64, from character {}", shape, read);
  }
  if (static_cast<std::int64_t>(written) != shape.bytes()) {
    fail(ErrorKind::malformed, "{} takes {} bytes, but its data has {}", shape, shape.bytes(),
         written);
  }
  return {shape, std::span(bytes).first(written)};
}

// Straight into the line, since base64 needs no escapes and may be long.
void append_tensor(std::string& line, const Tensor& tensor) {
  line += fmt::format(R"({{"dtype":"{}","shape":{},"data":")", tensor.dtype(), tensor.dims());
  const std::size_t start = line.size();
  line.resize(start + base64::encoded_size(tensor.bytes().size()));
  base64::encode(line.data() + start, tensor.bytes().data(), tensor.bytes().size());
  line += "\"}";
}

// As to_json_value() wrote them.
Attributes read_attributes(const Json& object) {
  Attributes attributes;
  for (const auto& [name, json] : object.items()) {
    AttributeValue& value = attributes[name];
    if (json.is_number_integer()) {
      value = json.get<std::int64_t>();
    } else if (json.is_array() && (json.empty() || json[0].is_number())) {
      value = json.get<Dims>();
    } else if (json.is_array() && json[0].is_array()) {
      value = json.get<PaddingPairs>();
    } else {
      value = from_json_value(name, json);
    }
  }
  return attributes;
}

}  // namespace

Declarations read_greeting(std::string_view line) {
  const Json json = parse(line);
  if (const Json& protocol = member(json, "protocol", &Json::is_number, "a number");
      protocol != kProtocol) {
    fail(ErrorKind::malformed, "it speaks protocol {}, and this release speaks {}", protocol.dump(),
         kProtocol);
  }
  Declarations declared{words(json, "name")};
  std::vector<std::string_view> known(kGreetingKeys.begin(), kGreetingKeys.end());
  known.insert(known.end(), profile_keys().begin(), profile_keys().end());
  for (const auto& item : json.items()) {
    if (std::ranges::count(known, item.key()) == 0)
      declared.ignored.push_back(unknown_word("key", item.key(), known));
  }
  if (is_given(json, "version")) {
    declared.version =
        json["version"].is_number() ? json["version"].dump() : words(json, "version");
  }
  for (const std::string& form : names(json, "reads")) {
    constexpr auto kForms = std::to_array<std::string_view>({"hlo", "stablehlo", "op"});
    const std::size_t which = std::ranges::find(kForms, form) - kForms.begin();
    if (which < kNames<Dialect>.size()) declared.dialects.insert(static_cast<Dialect>(which));
    declared.reads_op |= which == kNames<Dialect>.size();
    if (which == kForms.size()) declared.ignored.push_back(unknown_word("form", form, kForms));
  }
  if (!declared.reads_op && declared.dialects.empty())
    fail(ErrorKind::malformed, "\"reads\" has none of op, hlo and stablehlo");
  declared.freedoms = read_freedoms(json, declared.ignored);
  if (is_given(json, "ops")) {
    const std::vector<std::string> ops = names(json, "ops");
    declared.ops.emplace(ops.begin(), ops.end());
    note_unknown_ops(ops, declared.ignored);
  }
  if (is_given(json, "attributes")) {
    constexpr auto kOptional = std::to_array<std::string_view>({"accumulate_in"});
    for (const std::string& attribute : names(json, "attributes")) {
      declared.attributes.insert(attribute);
      if (std::ranges::count(kOptional, attribute) == 0)
        declared.ignored.push_back(unknown_word("attribute", attribute, kOptional));
    }
  }
  declared.dtypes = type_set(json, "dtypes", declared.ignored);
  declared.index_dtypes = type_set(json, "index_dtypes", declared.ignored);
  declared.in_range_indices_only = flag(json, "in_range_indices_only");
  declared.validates = flag(json, "validates");
  declared.dynamic_shapes = flag(json, "dynamic_shapes");
  declared.takes_files = flag(json, "files");
  declared.caches_programs = flag(json, "caches_programs");
  return declared;
}

std::string write_request(std::int64_t id, const Offer& offer, const Tensors& inputs,
                          const std::filesystem::path& folder, const Attributes& settings) {
  Json json = {{"id", id}};
  for (const auto& [name, value] : settings) json["settings"][name] = to_json_value<Json>(value);
  if (!folder.empty()) json["folder"] = folder.string();
  if (offer.op) {
    json["op"] = offer.op->name();
    Json& attrs = json["attrs"] = Json::object();
    for (const auto& [name, value] : attributes_of(*offer.op))
      attrs[name] = to_json_value<Json>(value);
  }
  for (const auto& [dialect, program] : offer.texts) json[std::string(name_of(dialect))] = program;
  std::string line = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  line.back() = ',';
  line += R"("inputs":[)";
  for (const Tensor& input : inputs) {
    if (line.back() != '[') line += ',';
    if (folder.empty() || input.shape().bytes() < kSmallestFile) {
      append_tensor(line, input);
      continue;
    }
    const std::string name = fmt::format("input{}", &input - inputs.data());
    write_file(folder / name,
               {reinterpret_cast<const char*>(input.bytes().data()), input.bytes().size()});
    line += fmt::format(R"({{"dtype":"{}","shape":{},"file":"{}"}})", input.dtype(), input.dims(),
                        name);
  }
  line += "]}\n";
  return line;
}

Reply read_reply(std::string_view line, std::int64_t id, const std::filesystem::path& folder) {
  const Json json = parse(line);
  if (const Json& echoed = member(json, "id", &Json::is_number, "a number"); echoed != id) {
    fail(ErrorKind::malformed, "its id is {}, but the request's is {}", echoed.dump(), id);
  }
  const auto has = [&](std::string_view key) { return is_given(json, key); };
  if (has("crash") && std::ranges::none_of(kAnswerKeys, has))
    return {.kind = Reply::Kind::crash, .detail = words(json, "crash")};
  if (std::ranges::count_if(kAnswerKeys, has) != 1) {
    fail(ErrorKind::malformed, "it must have just one of: {}", fmt::join(kAnswerKeys, ", "));
  }
  const auto* key = std::ranges::find_if(kAnswerKeys, has);
  Reply reply{static_cast<Reply::Kind>(key - kAnswerKeys.begin())};
  if (reply.kind != Reply::Kind::outputs) {
    reply.detail = words(json, *key);
    return reply;
  }
  for (const Json& output : member(json, "outputs", &Json::is_array, "a list"))
    reply.outputs.push_back(read_tensor(output, folder));
  return reply;
}

OpRequest read_op_request(std::string_view line) {
  const Json json = parse(line);
  OpRequest request{json.at("id"),
                    decode_op(op_named(text(json, "op")), read_attributes(json.at("attrs")))};
  for (const Json& input : json.at("inputs")) request.inputs.push_back(read_tensor(input, {}));
  request.settings = read_attributes(json.at("settings"));
  return request;
}

std::string write_reply(std::int64_t id, const Reply& reply) {
  if (reply.kind != Reply::Kind::outputs) {
    const Json json = {{"id", id},
                       {kAnswerKeys.at(static_cast<std::size_t>(reply.kind)), reply.detail}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  }
  std::string line = fmt::format(R"({{"id":{},"outputs":[)", id);
  for (const Tensor& output : reply.outputs) {
    if (line.back() != '[') line += ',';
    append_tensor(line, output);
  }
  return line + "]}\n";
}

}  // namespace optruth
