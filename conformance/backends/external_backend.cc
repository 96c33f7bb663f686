#include "conformance/backends/external_backend.h"

#include <algorithm>
#include <cstdio>
#include <system_error>

#include "conformance/backends/child_process.h"
#include "conformance/backends/protocol.h"
#include "conformance/format/printable.h"
#include "conformance/format/suite.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

using Answer = ChildProcess::Answer;
using Seconds = std::chrono::duration<double>;

std::size_t longest_reply(const Request& request) {
  std::int64_t bytes = kLineBytes;
  if (request.program == nullptr) return bytes;
  const Computation& main = request.program->main();
  for (const ValueId result : main.results)
    bytes += 2 * main.values[result].bytes() + kLineBytesPerResult;
  return bytes;
}

// For the files of one request. It is made only where they may be worth it.
class RequestFolder {
 public:
  RequestFolder(const Request& request, const Declarations& declared) {
    constexpr std::int64_t kWorthwhile = 1 << 20;
    std::int64_t bytes = static_cast<std::int64_t>(longest_reply(request)) - kLineBytes;
    for (const Tensor& input : request.inputs) bytes += input.shape().bytes();
    if (!declared.takes_files || bytes < kWorthwhile) return;
    std::string name =
        std::filesystem::absolute(std::filesystem::temp_directory_path() / "optruth-XXXXXX");
    if (mkdtemp(name.data()) == nullptr)
      throw std::filesystem::filesystem_error("cannot make a folder", name,
                                              {errno, std::generic_category()});
    path_ = name;
  }
  ~RequestFolder() {
    if (std::error_code ignored; !path_.empty()) std::filesystem::remove_all(path_, ignored);
  }
  RequestFolder(const RequestFolder&) = delete;
  RequestFolder& operator=(const RequestFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

class ExternalBackend final : public Backend {
 public:
  ExternalBackend(std::vector<std::string> command, const BackendOptions& options)
      : command_(std::move(command)), options_(options), declared_(start()) {
    for (const std::string& message : declared_.ignored)
      fmt::print(stderr, "Ignored in the back end's first line: {}\n", printable(message));
  }

  ~ExternalBackend() override {
    if (child_) child_->finish();
  }
  ExternalBackend(const ExternalBackend&) = delete;
  ExternalBackend& operator=(const ExternalBackend&) = delete;

  const Declarations& declarations() const override { return declared_; }

  Reply run(const Request& request) override {
    Offer offer;
    try {
      offer = offer_for(request, declared_);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unsupported) throw;
      return {.kind = Reply::Kind::withheld, .detail = error.message()};
    }
    const bool was_distrusted = child_ && is_distrusted_;
    Reply reply = exchange(offer, request);
    // A stray write in an earlier case must not be blamed on this one.
    return was_distrusted && reply.kind == Reply::Kind::crash ? exchange(offer, request) : reply;
  }

  void distrust() override { is_distrusted_ = true; }

 private:
  Reply exchange(const Offer& offer, const Request& request) {
    if (!child_) restart();
    const std::size_t longest = longest_reply(request);
    const RequestFolder folder(request, declared_);
    const Answer answer =
        child_->ask(write_request(++last_id_, offer, request.inputs, folder.path()),
                    Seconds(options_.timeout_seconds), longest);
    switch (answer.kind) {
      case Answer::Kind::ended:
        return broken(Reply::Kind::crash, answer.text);
      case Answer::Kind::timeout:
        return broken(Reply::Kind::timeout, fmt::format("it gave no reply in {} s (--timeout)",
                                                        options_.timeout_seconds));
      case Answer::Kind::too_long:
        return broken(Reply::Kind::error,
                      fmt::format("its reply runs past the line limit of {} bytes", longest));
      case Answer::Kind::line:
        break;
    }
    try {
      Reply reply = read_reply(answer.text, last_id_, folder.path());
      if (reply.kind == Reply::Kind::error || reply.kind == Reply::Kind::crash)
        reply.detail = with_log(reply.detail);
      // It has started a new process of its own.
      is_distrusted_ &= reply.kind != Reply::Kind::crash;
      return reply;
    } catch (const Error& error) {
      return broken(Reply::Kind::error,
                    "its reply breaks the protocol: " + printable(error.message()));
    }
  }

  std::string with_log(const std::string& detail) const {
    const std::string log = child_ ? child_->log() : "";
    return log.empty() ? detail : fmt::format("{}\nits log ends:\n{}", detail, log);
  }

  // Whatever it still has to say belongs to this case, so the next one gets a new process.
  Reply broken(Reply::Kind kind, const std::string& detail) {
    Reply reply{.kind = kind, .detail = with_log(detail)};
    child_.reset();
    is_distrusted_ = false;
    return reply;
  }

  Declarations start() {
    constexpr double kLeastSeconds = 30;
    const double seconds = options_.start_timeout_seconds > 0
                               ? options_.start_timeout_seconds
                               : std::max(kLeastSeconds, 5 * options_.timeout_seconds);
    std::string why;
    try {
      child_ = std::make_unique<ChildProcess>(command_, bundled("adapters/helper").string());
      const Answer answer = child_->ask("", Seconds(seconds), kLineBytes);
      if (answer.kind == Answer::Kind::line) return read_greeting(answer.text);
      why = answer.kind == Answer::Kind::ended
                ? answer.text
                : fmt::format(
                      "it wrote no first line in {} s (--start-timeout); does it flush its output?",
                      seconds);
    } catch (const Error& error) {
      why = "its first line breaks the protocol: " + printable(error.message());
    } catch (const std::system_error& error) {
      why = error.code().message();
    }
    throw StartFailure(fmt::format("the back end '{}' won't start: {}", options_.name,
                                   broken(Reply::Kind::crash, why).detail));
  }

  // A device may need a moment after a crash, so one failure does not end the run.
  void restart() {
    constexpr int kAttempts = 3;
    for (int attempt = 1; !child_; ++attempt) {
      try {
        start();
      } catch (const StartFailure&) {
        if (attempt == kAttempts) throw;
      }
    }
  }

  std::vector<std::string> command_;
  BackendOptions options_;
  std::unique_ptr<ChildProcess> child_;
  bool is_distrusted_ = false;
  Declarations declared_;
  std::int64_t last_id_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_external_backend(std::vector<std::string> command,
                                               const BackendOptions& options) {
  return std::make_unique<ExternalBackend>(std::move(command), options);
}

}  // namespace optruth
