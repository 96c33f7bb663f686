#include "interpreter/formats/definitions.h"

#include <utility>

namespace optruth {

void Definitions::add(std::string_view name, std::function<Definition()> build) {
  if (!entries_.emplace(name, Entry{std::move(build)}).second) {
    source_.fail(name.data(), fmt::format("the computation {} is defined twice", excerpt(name)));
  }
  names_.push_back(name);
}

const Definition& Definitions::get(std::string_view name) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) source_.fail(name.data(), unknown_word("computation", name, names_));
  Entry& entry = found->second;
  if (entry.built) return *entry.built;
  return *source_.at(name, [&] {
    require(!entry.started, "program.no-recursion", "the computation {} calls itself", name);
    const Nesting nesting(*this);
    entry.started = true;
    try {
      return &entry.built.emplace(source_.at(found->first, entry.build));
    } catch (const Error&) {
      // A reader may go on, and must then meet this error again, not one of recursion.
      entry.started = false;
      throw;
    }
  });
}

const Definition* Definitions::find(std::string_view name) {
  const auto found = entries_.find(name);
  return found == entries_.end() || (found->second.started && !found->second.built) ? nullptr
                                                                                    : &get(name);
}

void Definitions::build_all() {
  for (const std::string_view name : names_) get(name);
}

}  // namespace optruth
