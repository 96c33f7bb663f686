#include "interpreter/formats/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "spec/types/errors.h"

namespace optruth {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const fs::path& path, std::string_view verb, std::error_code cause) {
  throw Error(ErrorKind::malformed, fmt::format("cannot {}: {}", verb, cause.message()), {},
              {path.string()});
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_directly(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  return file ? std::error_code() : last_error();
}

// A device, a pipe, a link to nothing yet, or a name for an open file such as /dev/stdout.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(path, ignored))) return false;
  const fs::path folder = path.parent_path();
  return !fs::is_regular_file(path, ignored) || folder == "/dev" || folder == "/dev/fd" ||
         folder == "/proc/self/fd";
}

// A rename would replace it all the same.
void refuse_read_only(const fs::path& path) {
  if (access(path.c_str(), W_OK) != 0 && errno == EACCES) fail_on(path, "write", last_error());
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), file.gcount());
  }
  if (!file.eof()) fail_on(path, "read", last_error());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  refuse_read_only(path);
  std::error_code error;
  if (is_stream(path)) {
    error = write_directly(path, bytes);
  } else {
    // A link stays one, and the file that it leads to is replaced.
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) fs::create_directories(target.parent_path(), error);
    const fs::path partial = fmt::format("{}.{}.partial", target.string(), getpid());
    if (!error) error = write_directly(partial, bytes);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target, ignored); !error && fs::exists(old))
      fs::permissions(partial, old.permissions(), ignored);
    if (!error) fs::rename(partial, target, error);
    fs::remove(partial, ignored);
  }
  if (error) fail_on(path, "write", error);
}

FileLock::FileLock(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  fs::create_directories(target.parent_path());
  lock_ = target.parent_path() / fmt::format(".{}.lock", target.filename().string());
  // The last holder removes the file, so one that was opened before that locks nothing.
  struct stat held{};
  struct stat named{};
  do {
    if (descriptor_ >= 0) close(descriptor_);
    descriptor_ = open(lock_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail_on(lock_, "write", last_error());
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  } while (fstat(descriptor_, &held) != 0 || stat(lock_.c_str(), &named) != 0 ||
           held.st_ino != named.st_ino);
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  unlink(lock_.c_str());
  close(descriptor_);
}

void require_writable_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing, ignored)) existing = existing.parent_path();
  std::string probe = existing / ".optruth-XXXXXX";
  if (mkdtemp(probe.data()) == nullptr) fail_on(folder, "write", last_error());
  fs::remove(probe, ignored);
}

void require_writable_file(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    fail_on(path, "write", std::make_error_code(std::errc::is_a_directory));
  refuse_read_only(path);
  if (!is_stream(path))
    require_writable_folder(fs::weakly_canonical(fs::absolute(path)).parent_path());
}

}  // namespace optruth
