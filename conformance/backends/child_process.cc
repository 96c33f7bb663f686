#include "conformance/backends/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

#include "conformance/backends/interruption.h"
#include "conformance/format/printable.h"
#include "spec/types/errors.h"

namespace optruth {
namespace {

namespace process = boost::process;
using Clock = std::chrono::steady_clock;

// How often a silent child is checked on. A grandchild may hold its pipes open after it has ended.
constexpr int kTickMilliseconds = 50;
constexpr std::size_t kLogBytes = 2000;

void prepare_child() {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
}

}  // namespace

// Closed on exec, or the children of other threads would inherit it and keep it open.
struct Pipe {
  enum End : std::uint8_t { kRead, kWrite };

  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  }
  ~Pipe() {
    close(kRead);
    close(kWrite);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  void close(End end) {
    if (ends[end] >= 0) ::close(std::exchange(ends[end], -1));
  }
  void keep(End end) {
    close(end == kRead ? kWrite : kRead);
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
  }

  std::array<int, 2> ends{};
};

class ChildProcess::State {
 public:
  State(const std::vector<std::string>& command, const std::string& python_path) {
    // A child that stops reading must cost one case, not this process.
    std::signal(SIGPIPE, SIG_IGN);
    process::environment environment = boost::this_process::environment();
    environment["PYTHONPATH"] += python_path;
    child_ = process::child(
        process::exe = command[0], process::args = std::vector(command.begin() + 1, command.end()),
        environment, process::posix::fd.bind(STDIN_FILENO, input_.ends[Pipe::kRead]),
        process::posix::fd.bind(STDOUT_FILENO, output_.ends[Pipe::kWrite]),
        process::posix::fd.bind(STDERR_FILENO, errors_.ends[Pipe::kWrite]),
        process::extend::on_exec_setup = [](auto& /*executor*/) { prepare_child(); });
    input_.keep(Pipe::kWrite);
    output_.keep(Pipe::kRead);
    errors_.keep(Pipe::kRead);
  }

  ~State() {
    // The child has not been waited for, so its number cannot have gone to another group.
    kill(-child_.id(), SIGKILL);
    kill(child_.id(), SIGKILL);
    std::error_code ignored;
    child_.wait(ignored);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  Answer ask(std::string_view request, std::chrono::duration<double> timeout,
             std::size_t longest_line) {
    log_.clear();
    const Clock::time_point start = Clock::now();
    for (bool was_quiet = false;;) {
      if (std::optional<std::string> line = take_line()) {
        // An answer to half a request leaves the rest to be taken for the next one.
        if (!request.empty()) input_.close(Pipe::kWrite);
        return {Answer::Kind::line, std::move(*line)};
      }
      if (interruption() != 0) throw Interrupted();
      if (pending_.size() > longest_line) return {Answer::Kind::too_long};
      if (Clock::now() - start > timeout) return {Answer::Kind::timeout};
      // What it wrote before it ended still counts, so look for the end first.
      const std::optional<std::string> end = was_quiet ? how_it_ended() : std::nullopt;
      const bool got_output = transfer(request, end ? 0 : kTickMilliseconds);
      if (end && !got_output) return {Answer::Kind::ended, *end};
      was_quiet = !got_output;
    }
  }

  void finish() {
    input_.close(Pipe::kWrite);
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(2);
    for (std::string_view nothing;
         !how_it_ended() && Clock::now() < deadline && interruption() == 0;) {
      transfer(nothing, 1);
      pending_.clear();
    }
  }

  std::string log() const {
    std::string text =
        printable(std::string_view(log_).substr(log_.size() - std::min(log_.size(), kLogBytes)));
    text.erase(text.find_last_not_of('\n') + 1);
    return text.erase(0, text.find_first_not_of('\n'));
  }

 private:
  std::optional<std::string> how_it_ended() const {
    siginfo_t status{};
    waitid(P_PID, child_.id(), &status, WEXITED | WNOHANG | WNOWAIT);
    if (status.si_pid == 0) return std::nullopt;
    if (status.si_code == CLD_EXITED)
      return fmt::format("it exited with status {}", status.si_status);
    return fmt::format("it was killed by signal {} ({})", status.si_status,
                       strsignal(status.si_status));
  }

  // Writes what it can of `request`, and reads what is there. Returns whether standard output had
  // any.
  bool transfer(std::string_view& request, int milliseconds) {
    std::array<pollfd, 3> polled = {{{request.empty() ? -1 : input_.ends[Pipe::kWrite], POLLOUT, 0},
                                     {output_.ends[Pipe::kRead], POLLIN, 0},
                                     {errors_.ends[Pipe::kRead], POLLIN, 0}}};
    // With its output closed, its end is all there is to wait for.
    poll(polled.data(), polled.size(), polled[1].fd < 0 ? std::min(milliseconds, 1) : milliseconds);
    if (polled[0].revents != 0) {
      const ssize_t written = write(polled[0].fd, request.data(), request.size());
      if (written < 0 && errno == EPIPE) input_.close(Pipe::kWrite);
      request.remove_prefix(std::max<ssize_t>(written, 0));
    }
    if (polled[2].revents != 0) append_log(read_from(errors_));
    const std::string_view output = polled[1].revents != 0 ? read_from(output_) : "";
    pending_ += output;
    return !output.empty();
  }

  std::string_view read_from(Pipe& pipe) {
    const ssize_t count = read(pipe.ends[Pipe::kRead], block_.data(), block_.size());
    if (count == 0) pipe.close(Pipe::kRead);
    return {block_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

  void append_log(std::string_view text) {
    log_ += text;
    if (log_.size() > 2 * kLogBytes) log_.erase(0, log_.size() - kLogBytes);
  }

  // Moves lines of log out of the way, even unfinished ones, so that they take no memory.
  std::optional<std::string> take_line() {
    std::size_t start = 0;
    while (start < pending_.size() && (in_log_line_ || pending_[start] != '{')) {
      const std::size_t end = pending_.find('\n', start);
      in_log_line_ = end == std::string::npos;
      start = in_log_line_ ? pending_.size() : end + 1;
    }
    append_log(std::string_view(pending_).substr(0, start));
    pending_.erase(0, start);
    const std::size_t end = pending_.find('\n', searched_);
    searched_ = end == std::string::npos ? pending_.size() : 0;
    if (end == std::string::npos) return std::nullopt;
    std::string line = std::exchange(pending_, pending_.substr(end + 1));
    line.resize(end);
    return line;
  }

  Pipe input_;
  Pipe output_;
  Pipe errors_;
  process::child child_;
  std::array<char, 1 << 16> block_{};
  std::string pending_;
  std::size_t searched_ = 0;  // So much of pending_ has no line feed.
  bool in_log_line_ = false;
  std::string log_;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command, const std::string& python_path)
    : state_(std::make_unique<State>(command, python_path)) {}

ChildProcess::~ChildProcess() = default;

ChildProcess::Answer ChildProcess::ask(std::string_view request,
                                       std::chrono::duration<double> timeout,
                                       std::size_t longest_line) {
  return state_->ask(request, timeout, longest_line);
}

void ChildProcess::finish() { state_->finish(); }

std::string ChildProcess::log() const { return state_->log(); }

}  // namespace optruth
