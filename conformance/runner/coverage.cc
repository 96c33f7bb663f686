#include "conformance/runner/coverage.h"

#include <boost/crc.hpp>

#include "spec/types/errors.h"

namespace optruth {
namespace {

constexpr std::string_view kMarkDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string folder_of(const std::string& name) { return name.substr(0, name.find('/') + 1) + "*"; }

// Stored files hold these, so they can never change: the low 36 bits of CRC-64/XZ, low digit first.
std::string mark_of(const std::string& name) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(name.data(), name.size());
  std::string mark;
  for (std::uint64_t bits = crc.checksum(); mark.size() < Coverage::kMarkLength;
       bits /= kMarkDigits.size())
    mark += kMarkDigits[bits % kMarkDigits.size()];
  return mark;
}

}  // namespace

bool Coverage::has(const std::string& name) const {
  const auto folder = folders_.find(folder_of(name));
  return folder != folders_.end() && folder->second.contains(mark_of(name));
}

void Coverage::add(const std::string& name) { folders_[folder_of(name)].insert(mark_of(name)); }

void Coverage::remove(const std::string& name) {
  std::set<std::string>& marks = folders_[folder_of(name)];
  marks.erase(mark_of(name));
  if (marks.empty()) folders_.erase(folder_of(name));
}

void Coverage::add_marks(const std::string& folder, std::string_view marks) {
  if (marks.size() % kMarkLength != 0 ||
      marks.find_first_not_of(kMarkDigits) != std::string_view::npos)
    fail(ErrorKind::malformed,
         "the marks of '{}' are damaged; delete this entry, and write the file again",
         excerpt(folder));
  for (; !marks.empty(); marks.remove_prefix(kMarkLength))
    folders_[folder].emplace(marks.substr(0, kMarkLength));
}

}  // namespace optruth
