#include "tools/python/repeated_calls.h"

#include <algorithm>
#include <bit>

#include "tools/python/call_pattern.h"
#include "tools/python/remembered_call.h"
#include "tools/python/same_arguments.h"

namespace optruth::python {
namespace {

struct KnownCall {
  std::vector<std::uint64_t> words;
  std::vector<nb::object> held;  // So that no other object can come to have one of their addresses.
  std::optional<SameArguments> arguments;
  RememberedCall call;
};

struct TableEntry {
  const KnownCall* known = nullptr;
  nb::object owner;  // Python counts its references without atomics.
};

class Table {
 public:
  // A copy, since another thread may replace the entry while the plan runs.
  TableEntry find(std::uint64_t hash) const { return entries_[place_of(hash)]; }
  // The table is whole again before the old entry's objects are freed, which may run any code.
  void put(std::uint64_t hash, TableEntry entry) { std::swap(entries_[place_of(hash)], entry); }

 private:
  static constexpr int kBits = 9;

  static std::size_t place_of(std::uint64_t hash) {
    return hash * 0x9E3779B97F4A7C15 >> (64 - kBits);
  }

  std::array<TableEntry, 1 << kBits> entries_;
};

struct Tables {
  Table by_pattern;
  Table by_line;  // Only calls whose `arguments` are known.
};

// The GIL guards them. They are never destroyed, since Python may be gone by then.
Tables& tables() {
  static auto* const both = new Tables();
  return *both;
}

std::uint64_t hash_of(const CallPattern& pattern) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : pattern.words()) hash = std::rotl(hash, 7) + word;
  return hash;
}

// A line of a program passes the same tuple of keywords each time. It may meet several shapes.
std::uint64_t hash_of_line(const RawCall& call) {
  const NumpyArray* const first = call.inputs.empty() ? nullptr : as_numpy(call.inputs[0]);
  return reinterpret_cast<std::uintptr_t>(&call.definition) +
         reinterpret_cast<std::uintptr_t>(call.names.data()) +
         (first != nullptr && first->rank > 0 ? first->extents[0] : 0);
}

nb::object repeat_by_pattern(const RawCall& call, std::uint64_t line) {
  const CallPattern pattern(call);
  if (!pattern.is_plain()) return {};
  const TableEntry entry = tables().by_pattern.find(hash_of(pattern));
  if (entry.known == nullptr || !std::ranges::equal(entry.known->words, pattern.words())) return {};
  nb::object result = entry.known->call.repeat(call);
  if (entry.known->arguments) tables().by_line.put(line, entry);
  return result;
}

}  // namespace

nb::object repeat_call(const RawCall& call) {
  const std::uint64_t line = hash_of_line(call);
  if (const auto [known, owner] = tables().by_line.find(line);
      known != nullptr && known->arguments->are_in(call))
    return known->call.repeat(call);
  return repeat_by_pattern(call, line);
}

nb::object remember_call(const RawCall& call, const std::function<CallResult()>& run) {
  // The arguments are noted first, since other threads may change them while the call runs.
  const CallPattern pattern(call);
  if (!pattern.is_plain()) return run().result;
  std::vector<nb::object> held;
  for (PyObject* const object : pattern.objects()) held.push_back(nb::borrow(object));
  std::optional<SameArguments> arguments = SameArguments::of(call);
  const CallResult outcome = run();
  if (std::optional<RememberedCall> remembered = RememberedCall::of(call, outcome)) {
    const auto* const known = new KnownCall{{pattern.words().begin(), pattern.words().end()},
                                            std::move(held),
                                            std::move(arguments),
                                            *std::move(remembered)};
    tables().by_pattern.put(hash_of(pattern), {known, nb::capsule(known, [](void* ended) noexcept {
                                                 delete static_cast<KnownCall*>(ended);
                                               })});
  }
  return outcome.result;
}

}  // namespace optruth::python
