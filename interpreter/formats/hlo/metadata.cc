#include "interpreter/formats/hlo/metadata.h"

#include <charconv>
#include <map>

#include "interpreter/formats/hlo/attributes.h"
#include "interpreter/formats/scanner.h"

namespace optruth::hlo {
namespace {

using Entries = std::map<std::string_view, std::string_view>;

// "{op_name="jit(f)/add" source_line=3}"
Entries read_entries(const Source& source, std::string_view text) {
  Entries entries;
  if (text.empty()) return entries;
  Scanner in(source, text);
  in.expect("{");
  while (!in.accept("}")) {
    std::string_view& value = entries[in.word("a key")];
    in.expect("=");
    if (in.next_is('"')) {
      value = in.quoted();
    } else {
      value = in.next_is('{') ? in.group() : in.scalar();
    }
    in.accept(",");
  }
  return entries;
}

std::string_view row_of(const DebugTable& table, std::string_view number) {
  std::uint64_t key = 0;
  std::from_chars(number.begin(), number.end(), key);
  const auto found = table.find(key);
  return found == table.end() ? std::string_view() : found->second;
}

// Newer text gives a row of the tables in place of a file and a line.
std::string source_line(const Source& source, const DebugTables& tables, Entries& metadata) {
  std::string_view file = metadata["source_file"];
  std::string_view line = metadata["source_line"];
  if (file.empty()) {
    Entries frame = read_entries(source, row_of(tables.stack_frames, metadata["stack_frame_id"]));
    Entries place = read_entries(source, row_of(tables.file_locations, frame["file_location_id"]));
    const std::string_view quoted = row_of(tables.file_names, place["file_name_id"]);
    if (quoted.empty()) return {};
    file = Scanner(source, quoted).quoted();
    line = place["line"];
  }
  return line.empty() ? std::string(file) : fmt::format("{}:{}", file, line);
}

}  // namespace

Provenance provenance_of(const Source& source, const DebugTables& tables,
                         const InstructionSyntax& instruction) {
  Provenance provenance{source.position(instruction.name.data()), std::string(instruction.name)};
  const AttributeSyntax* attribute = find_attribute(instruction, "metadata");
  if (attribute == nullptr) return provenance;
  try {
    Entries metadata = read_entries(source, attribute->value);
    provenance.op_name = metadata["op_name"];
    provenance.source = source_line(source, tables, metadata);
    return provenance;
  } catch (const Error&) {
    return provenance;
  }
}

}  // namespace optruth::hlo
