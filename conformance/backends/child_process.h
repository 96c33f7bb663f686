#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace optruth {

// A program that is asked and answers in lines. Output lines that don't start with '{', and
// standard error, are its log. It has a process group of its own, which ends with this object.
class ChildProcess {
 public:
  struct Answer {
    enum class Kind : std::uint8_t { line, ended, timeout, too_long };

    Kind kind;
    std::string text{};  // The line, or how the program ended.
  };

  // `python_path` is added to the program's PYTHONPATH. Throws std::system_error.
  ChildProcess(const std::vector<std::string>& command, const std::string& python_path);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Sends `request`, and waits for a line. Throws Interrupted.
  Answer ask(std::string_view request, std::chrono::duration<double> timeout,
             std::size_t longest_line);

  // Ends its input, and gives it a moment to exit by itself.
  void finish();

  // The end of what it has logged since the last request.
  std::string log() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace optruth
