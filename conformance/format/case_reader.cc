#include "conformance/format/case_reader.h"

#include <array>
#include <cctype>

#include "conformance/format/attribute_reader.h"
#include "conformance/format/tensor_reader.h"
#include "spec/types/names.h"

namespace optruth {
namespace {

constexpr int kFormat = 1;
constexpr auto kFileKeys = std::to_array<std::string_view>({"format", "cases", "anchors"});
constexpr auto kCaseKeys =
    std::to_array<std::string_view>({"op", "hlo", "stablehlo", "name", "rules", "semantics",
                                     "attrs", "inputs", "expect", "expect_error", "notes"});
constexpr auto kSubjects = std::span(kCaseKeys).first(3);

AnyOp read_op(const YamlFile& file, const YAML::Node& name, const YAML::Node* attrs) {
  AnyOp op = file.at(name, [&] { return AnyOp(op_named(file.scalar(name, "op"))); });
  Attributes given;
  if (attrs != nullptr && !attrs->IsNull()) {
    for (const auto& item : file.map(*attrs, "attrs")) {
      const AttributeValue& value = given[item.first] =
          read_attribute(file, item.second.value, item.first);
      file.at(item.second.key, [&] { set_attribute(op, item.first, value); });
    }
  }
  file.at(attrs == nullptr ? name : *attrs, [&] { require_attributes(op, given); });
  return op;
}

std::vector<LazyTensor> read_tensors(const YamlFile& file, const YAML::Node& node,
                                     std::string_view what, const Limits& limits) {
  std::vector<LazyTensor> tensors;
  for (const YAML::Node& item : file.list(node, what))
    tensors.push_back(read_tensor(file, item, limits));
  return tensors;
}

void read_subject(const YamlFile& file, const YAML::Node& node, const YamlMap& keys, Case& test) {
  const auto& [form, entry] = file.one_of(keys, kSubjects, node);
  const YAML::Node* attrs = find(keys, "attrs");
  if (form == "op") {
    test.subject = read_op(file, entry.value, attrs);
    return;
  }
  if (attrs != nullptr) file.fail(*attrs, "attrs go with op; program text has its own");
  const auto dialect = parse_name<Dialect>("form", form);
  test.subject =
      ProgramText{file.scalar(entry.value, form), file.locate_text(entry.value), dialect};
  test.semantics = reading_of(dialect);
}

void read_expectation(const YamlFile& file, const YamlMap& keys, const Limits& limits, Case& test) {
  if (const YAML::Node* expect = find(keys, "expect"))
    test.expect = read_tensors(file, *expect, "expect", limits);
  const YAML::Node* error = find(keys, "expect_error");
  if (error == nullptr) return;
  if (test.expect) file.fail(*error, "give 'expect' or 'expect_error', not both");
  const std::size_t kind = file.at(*error, [&] {
    return position_of_name("expect_error", file.scalar(*error, "expect_error"),
                            std::to_array<std::string_view>({"invalid", "out_of_range"}));
  });
  test.expect_error = kind == 0 ? ErrorKind::invalid : ErrorKind::out_of_range;
}

Case read_case(const YamlFile& file, const YAML::Node& node, const Limits& limits) {
  const YamlMap keys = file.map(node, "a case", kCaseKeys);
  Case test;
  test.name = file.scalar(file.required(keys, "name", node), "name");
  test.location = file.locate(node);
  if (const YAML::Node* rules = find(keys, "rules")) {
    for (const YAML::Node& rule : file.list(*rules, "rules")) {
      test.rules.push_back(file.scalar(rule, "a rule"));
    }
  }
  read_subject(file, node, keys, test);
  if (const YAML::Node* semantics = find(keys, "semantics")) {
    test.semantics = file.at(*semantics, [&] {
      return parse_name<Semantics>("semantics", file.scalar(*semantics, "semantics"));
    });
  }
  if (const YAML::Node* inputs = find(keys, "inputs"))
    test.inputs = read_tensors(file, *inputs, "inputs", limits);
  read_expectation(file, keys, limits, test);
  if (const YAML::Node* notes = find(keys, "notes"); notes != nullptr && notes->IsMap()) {
    for (const auto& note : *notes) {
      if (note.first.IsScalar() && note.second.IsScalar())
        test.notes[file.scalar(note.first, "a note")] = file.scalar(note.second, "a note");
    }
  }
  return test;
}

void read_document(const YamlFile& file, const YAML::Node& document, Suite& suite,
                   const Limits& limits) {
  const YamlMap keys = file.document(document, "a case file", kFormat, kFileKeys);
  for (const YAML::Node& node : file.list(file.required(keys, "cases", document), "cases")) {
    try {
      suite.cases.push_back(read_case(file, node, limits));
    } catch (const Error& error) {
      suite.errors.push_back(error);
    }
  }
}

}  // namespace

void read_case_file(const std::filesystem::path& path, Suite& suite, const Limits& limits) {
  try {
    const YamlFile file(path);
    if (file.documents().empty()) {
      throw Error(ErrorKind::malformed, "this case file is empty", {}, {path.string(), 1, 1});
    }
    for (const YAML::Node& document : file.documents()) {
      try {
        read_document(file, document, suite, limits);
      } catch (const Error& error) {
        suite.errors.push_back(error);
      }
    }
    suite.files.insert(suite.files.end(), file.links().begin(), file.links().end());
  } catch (const Error& error) {
    suite.errors.push_back(error);
  }
}

}  // namespace optruth
