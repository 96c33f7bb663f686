#include "tests/support/cli.h"

#include <sys/wait.h>

#include <cstdlib>

#include "interpreter/formats/files.h"

namespace optruth {

std::string CliTest::shell(const std::string& script) const {
  setenv("TEST_FOLDER", scratch.path().c_str(), 1);
  setenv("OPTRUTH", OPTRUTH_PROGRAM, 1);
  setenv("SOURCE", OPTRUTH_SOURCE, 1);
  const std::string command = fmt::format("cd \"$TEST_FOLDER\" && {{ {}\n}} >printed 2>&1", script);
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return fmt::format("{}: {}", WEXITSTATUS(status), file("printed"));
}

std::string CliTest::file(const std::string& name) const {
  return read_file(scratch.path() / name);
}

}  // namespace optruth
