#pragma once

#include <unordered_map>
#include <utility>

#include "interpreter/tensor/tensor.h"

namespace optruth {

// What an Observer knows of the values of a running program. Copies of a tensor share their bytes,
// so a note is filed under those, and follows the value through calls, loops and branches.
template <class Note>
class Notes {
 public:
  // Null if there is none.
  const Note* find(const Tensor& value) const {
    const auto entry = entries_.find(value.bytes().data());
    return entry == entries_.end() ? nullptr : &entry->second.second;
  }

  // Gives the value bytes of its own first, since it may share those of another.
  void attach(Tensor& value, Note note) {
    if (value.elements() == 0) return;
    value.mutable_bytes();
    if (entries_.size() >= next_sweep_) {
      std::erase_if(entries_, [](const auto& entry) { return !entry.second.first.is_shared(); });
      next_sweep_ = 2 * entries_.size() + 1;
    }
    entries_.emplace(value.bytes().data(), std::pair(value, std::move(note)));
  }

 private:
  // Holding the tensor keeps its address from being used again.
  std::unordered_map<const std::byte*, std::pair<Tensor, Note>> entries_;
  std::size_t next_sweep_ = 0;
};

}  // namespace optruth
