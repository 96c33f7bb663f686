#include "fuzz/generate/steering.h"

#include "conformance/format/generated_tensors.h"

namespace optruth::fuzz {

std::uint64_t Steering::random(std::uint64_t count) { return split_mix(seed_, drawn_++) % count; }

std::uint64_t Steering::choose(std::uint64_t count) {
  constexpr std::uint64_t kChangedOneIn = 8;
  const std::size_t place = made_.size();
  const bool is_free = course_.way == Course::Way::random || count == Draw::kDataSeeds;
  if (!is_free && course_.way == Course::Way::plain && random(2) == 0) return made_.emplace_back(0);
  if (!is_free && course_.model && place < course_.model->size() &&
      (course_.way == Course::Way::with_other_data || random(kChangedOneIn) != 0))
    return made_.emplace_back((*course_.model)[place] % count);
  return made_.emplace_back(random(count));
}

}  // namespace optruth::fuzz
