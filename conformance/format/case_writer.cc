#include "conformance/format/case_writer.h"

#include <yaml-cpp/yaml.h>

#include "conformance/format/printable.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/npy/npy.h"
#include "spec/types/overloaded.h"

namespace optruth {
namespace {

constexpr std::int64_t kMostListed = 512;

bool is_uniform(const Tensor& tensor) {
  for (std::int64_t i = 1; i < tensor.elements(); ++i) {
    if (tensor.at(i) != tensor.at(0)) return false;
  }
  return true;
}

class CaseWriter {
 public:
  explicit CaseWriter(const std::filesystem::path& path) : path_(path) {
    out_ << YAML::BeginMap << "format" << 1 << "cases" << YAML::BeginSeq;
  }

  void add(const WrittenCase& test) {
    out_ << YAML::BeginMap << "name" << printable(test.name);
    if (!test.rules.empty()) out_ << "rules" << YAML::Flow << test.rules;
    out_ << "semantics" << std::string(name_of(test.semantics));
    std::visit([&](const auto& subject) { add_subject(subject); }, test.subject);
    out_ << "inputs" << YAML::BeginSeq;
    for (const WrittenTensor& input : test.inputs)
      std::visit([&](const auto& tensor) { add_tensor(tensor); }, input);
    out_ << YAML::EndSeq;
    if (test.expect) {
      out_ << "expect";
      add_tensors(*test.expect);
    }
    if (test.expect_error) out_ << "expect_error" << std::string(name(*test.expect_error));
    if (!test.notes.empty()) add_notes(test);
    out_ << YAML::EndMap;
  }

  std::vector<std::filesystem::path> finish() {
    out_ << YAML::EndSeq << YAML::EndMap;
    write_file(files_.emplace_back(path_), std::string(out_.c_str()) + "\n");
    return files_;
  }

 private:
  void add_text(const std::string& text) {
    const bool is_block = text.find('\n') != std::string::npos && text.find_first_of(" \n") != 0;
    out_ << (is_block ? YAML::Literal : YAML::Auto) << text;
  }

  void add_notes(const WrittenCase& test) {
    out_ << "notes" << YAML::BeginMap;
    for (const auto& [key, value] : test.notes) {
      out_ << key;
      std::visit(Overloaded{[&](const std::string& text) { add_text(printable(text)); },
                            [&](const Tensors& tensors) { add_tensors(tensors); }},
                 value);
    }
    out_ << YAML::EndMap;
  }

  void add_subject(const ProgramText& program) {
    out_ << std::string(name_of(program.dialect));
    add_text(program.text.substr(0, program.text.find_last_not_of('\n') + 1));
  }

  void add_subject(AnyOp op) {
    out_ << "op" << std::string(op.name());
    if (fields_of(op).empty()) return;
    out_ << "attrs" << YAML::Flow << YAML::BeginMap;
    for (const Field& field : fields_of(op)) {
      const AttributeValue value = value_of(field);
      // A reader should not need to know which combiner is the default.
      const bool is_always_given = field.required || field.meaning == Meaning::combiner;
      if (is_always_given || value != default_of(op.definition(), field))
        add_attribute(std::string(field.name), value);
    }
    out_ << YAML::EndMap;
  }

  void add_attribute(const std::string& name, const AttributeValue& value) {
    out_ << name;
    std::visit(Overloaded{[&](const PaddingPairs& pairs) {
                            out_ << YAML::BeginSeq;
                            for (const auto& [low, high] : pairs) out_ << Dims{low, high};
                            out_ << YAML::EndSeq;
                          },
                          [&](const Record& record) {
                            out_ << YAML::BeginMap;
                            for (const NamedAttribute& member : record.members)
                              add_attribute(member.name, member.value);
                            out_ << YAML::EndMap;
                          },
                          [&](const auto& plain) { out_ << plain; }},
               value);
  }

  void begin_tensor(const Shape& shape) {
    out_ << YAML::Flow << YAML::BeginMap << "dtype" << std::string(name(shape.dtype())) << "shape"
         << shape.dims();
  }

  void add_tensor(const RandomTensor& random) {
    begin_tensor(random.shape);
    out_ << "random" << YAML::BeginMap << "seed" << random.seed << "low" << random.low << "high"
         << random.high;
    if (random.whole && !info(random.shape.dtype()).is(kBits)) out_ << "whole" << true;
    if (random.one_in > 1) out_ << "one_in" << random.one_in << "otherwise" << random.otherwise;
    out_ << YAML::EndMap << YAML::EndMap;
  }

  void add_element(const Scalar& x) {
    if (x.is(kComplex)) {
      out_ << std::vector{to_string(real_part(x)), to_string(imag_part(x))};
    } else {
      out_ << to_string(x);
    }
  }

  void add_nested(const Tensor& tensor, std::size_t axis, std::int64_t& offset) {
    if (axis == tensor.dims().size()) return add_element(tensor.at(offset++));
    out_ << YAML::BeginSeq;
    for (std::int64_t i = 0; tensor.elements() > 0 && i < tensor.dims()[axis]; ++i)
      add_nested(tensor, axis + 1, offset);
    out_ << YAML::EndSeq;
  }

  void add_tensor(const Tensor& tensor) {
    begin_tensor(tensor.shape());
    if (tensor.elements() > 4 && is_uniform(tensor)) {
      out_ << "fill";
      add_element(tensor.at(0));
    } else if (tensor.elements() <= kMostListed) {
      out_ << "data";
      std::int64_t offset = 0;
      add_nested(tensor, 0, offset);
    } else {
      const std::string name = fmt::format("{}.{}.npy", path_.stem().string(), files_.size());
      write_file(files_.emplace_back(path_.parent_path() / name), encode_npy(tensor));
      out_ << "file" << name;
    }
    out_ << YAML::EndMap;
  }

  void add_tensors(const Tensors& tensors) {
    out_ << YAML::BeginSeq;
    for (const Tensor& tensor : tensors) add_tensor(tensor);
    out_ << YAML::EndSeq;
  }

  const std::filesystem::path& path_;
  YAML::Emitter out_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace

std::vector<std::filesystem::path> write_case_file(const std::filesystem::path& path,
                                                   const std::vector<WrittenCase>& cases) {
  CaseWriter writer(path);
  for (const WrittenCase& test : cases) writer.add(test);
  return writer.finish();
}

}  // namespace optruth
