// Whole files. Failures are `malformed` errors that name the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace optruth {

std::string read_file(const std::filesystem::path& path);

// Makes the folders above it. The file is replaced whole or not at all.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Keeps other processes that ask for the same path waiting, so that each can read, change and
// write the file. The lock is a hidden file beside it, which also works over NFS.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  std::filesystem::path lock_;
  int descriptor_ = -1;
};

// For an output that may be hours away. These leave nothing behind.
void require_writable_folder(const std::filesystem::path& folder);
void require_writable_file(const std::filesystem::path& path);

}  // namespace optruth
