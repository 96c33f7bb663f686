#include "conformance/backends/device_worker.h"

#include <cmath>
#include <iostream>

#include "conformance/backends/protocol.h"
#include "conformance/backends/replies.h"
#include "optruth/plan.h"

namespace optruth {
namespace {

constexpr std::string_view kHostHint = "--backend cuda-host runs the same kernels on the CPU.";
constexpr std::size_t kAnyLength = SIZE_MAX;

// The results of the two ways of running follow one another.
Tensors run_both_ways(const Device& device, const OpRequest& request) {
  const auto& reading = std::get<std::string>(request.settings.at("semantics"));
  const Limits limits{std::get<std::int64_t>(request.settings.at("tensor_bytes"))};
  Tensors all;
  for (Tensors& results :
       device.run_each_way(*public_op(request.op), request.inputs,
                           {parse_name<Semantics>("semantics", reading)}, limits))
    std::ranges::move(results, std::back_inserter(all));
  return all;
}

}  // namespace

Device device_named(std::string_view name) {
  if (name == "cuda-host") return cuda_host::device();
#ifdef OPTRUTH_CUDA
  return cuda::device();
#else
  throw StartFailure(fmt::format(
      "this build has no CUDA kernels; with nvcc on the PATH, configure with -DOPTRUTH_CUDA=ON\n{}",
      kHostHint));
#endif
}

DeviceWorker::DeviceWorker(BackendOptions options) : options_(std::move(options)) { start(); }

DeviceWorker::~DeviceWorker() { stop(); }

void DeviceWorker::start() {
  constexpr std::chrono::minutes kLongestStart(5);
  child_ = std::make_unique<ChildProcess>(
      std::vector{options_.program, std::string(kWorkerCommand), options_.name}, "");
  const ChildProcess::Answer answer = child_->ask("", kLongestStart, kAnyLength);
  if (answer.kind == ChildProcess::Answer::Kind::line) return;
  const std::string log = child_->log();
  child_.reset();
  throw StartFailure(log.empty() ? fmt::format("the back end '{}' won't start: {}", options_.name,
                                               answer.text.empty() ? "it hangs" : answer.text)
                                 : log);
}

// It exits by itself, so that a sanitizer can report on it.
void DeviceWorker::stop() {
  if (child_) std::exchange(child_, nullptr)->finish();
}

std::vector<Tensors> DeviceWorker::run_each_way(const Op& op, const Tensors& inputs,
                                                Semantics semantics, const Limits& limits) {
  using Kind = ChildProcess::Answer::Kind;
  if (!child_) start();
  const Attributes settings = {{"semantics", std::string(name_of(semantics))},
                               {"tensor_bytes", limits.tensor_bytes}};
  // The CPU may take any time over what a GPU does at once.
  const double seconds = options_.name == "cuda" ? options_.timeout_seconds : HUGE_VAL;
  const ChildProcess::Answer answer =
      child_->ask(write_request(++last_id_, {.op = AnyOp(op)}, inputs, {}, settings),
                  std::chrono::duration<double>(seconds), kAnyLength);
  Reply reply{.kind = Reply::Kind::timeout,
              .detail = fmt::format("the device gave no result in {} s (--timeout)", seconds)};
  if (answer.kind == Kind::line) reply = read_reply(answer.text, last_id_);
  if (answer.kind == Kind::ended)
    reply = {.kind = Reply::Kind::crash, .detail = answer.text + "\n" + child_->log()};
  if (reply.kind == Reply::Kind::outputs) {
    const auto middle = reply.outputs.begin() + std::ssize(reply.outputs) / 2;
    return {Tensors(reply.outputs.begin(), middle), Tensors(middle, reply.outputs.end())};
  }
  if (reply.kind != Reply::Kind::rejected && reply.kind != Reply::Kind::unsupported) stop();
  throw FailedOp(reply);
}

int serve_device(std::string_view name) {
  const Device device = device_named(name);
  try {
    device.require_present();
  } catch (const Error& error) {
    throw StartFailure(fmt::format("{}\n{}", error.what(), kHostHint));
  }
  std::ios::sync_with_stdio(false);
  std::cout << "{}\n" << std::flush;
  for (std::string line; std::getline(std::cin, line);) {
    const OpRequest request = read_op_request(line);
    const Reply reply = reply_of([&](Reply& /*reply*/) { return run_both_ways(device, request); });
    std::cout << write_reply(request.id, reply) << std::flush;
  }
  return 0;
}

}  // namespace optruth
