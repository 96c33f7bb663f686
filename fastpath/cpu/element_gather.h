// A gather of single elements, in one loop over the indices where they lie. All its other work then
// overlaps the wait for the table, which it does not if the slots are read first.
#pragma once

#include "fastpath/cpu/slots.h"

namespace optruth::cpu {

// to[i] is the table's element number offsets[i] + indices[i] * stride.
struct ElementGather {
  std::byte* to;
  const std::byte* table;
  const std::byte* indices;
  const Slot* offsets;  // Null if they are all 0.
  std::int64_t count;
  Slot stride;
  Slot last_start;
  // The part of the table that is read next is fetched meanwhile, at so many bytes an element.
  const std::byte* next_table;
  std::int64_t table_step;
  bool is_long;  // The indices come from memory.
};

// Returns false, with `to` partly written, if an index is out of range.
using GatherElements = bool (*)(const ElementGather& work);

// Null unless the elements have 1, 2, 4 or 8 bytes, and the indices 4 or 8.
GatherElements element_gather_loop(std::int64_t element_bytes, std::int64_t index_bytes);

}  // namespace optruth::cpu
