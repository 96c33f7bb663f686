// Which terms a fold combines into each element of its results. Both go by row-major offsets.
#pragma once

#include <functional>
#include <optional>

#include "optruth/shape.h"

namespace optruth {

// The offsets of one element's terms, in canonical order. A block of them takes no memory.
class TermOffsets {
 public:
  // Stands for the init, where padding holds it.
  static constexpr std::int64_t kInit = -1;

  struct Axis {
    std::int64_t extent;
    std::int64_t stride;
  };

  explicit TermOffsets(Dims listed) : size_(std::ssize(listed)), listed_(std::move(listed)) {}
  // The block from `first` on. Its axes go from the slowest to the fastest.
  TermOffsets(std::int64_t first, std::vector<Axis> axes);

  std::int64_t size() const { return size_; }
  std::int64_t operator[](std::int64_t number) const;
  Dims list() const;

 private:
  std::int64_t size_ = 1;
  Dims listed_;
  std::int64_t first_ = 0;
  std::vector<Axis> axes_;
};

class FoldTerms {
 public:
  explicit FoldTerms(bool init_repeats) : init_repeats_(init_repeats) {}
  virtual ~FoldTerms() = default;

  virtual TermOffsets of(std::int64_t element) const = 0;
  // The elements that have any term, ascending. Null if it may be all of them.
  virtual const Dims* reached() const { return nullptr; }
  // Whether it is a running fold, such as a cumulative sum. Apart from inits, the terms of an
  // element are then those of the one before(), if there is one, and the term at its own offset.
  virtual bool is_running() const { return false; }
  virtual std::optional<std::int64_t> before(std::int64_t /*element*/) const { return {}; }
  // Whether a back end may fold the init in any number of times, and group the terms in any way.
  bool init_repeats() const { return init_repeats_; }

 private:
  bool init_repeats_;
};

// For a fold in which data decides where each term goes. It keeps one offset for each term.
class ScatteredTerms final : public FoldTerms {
 public:
  using Visit = std::function<void(std::int64_t element, std::int64_t term)>;

  // `walk` visits every term in canonical order, and is called several times.
  ScatteredTerms(std::int64_t elements, const std::function<void(const Visit&)>& walk,
                 bool init_repeats);

  TermOffsets of(std::int64_t element) const override;
  const Dims* reached() const override { return &reached_; }

 private:
  Dims reached_;
  Dims ends_;  // Of the terms of each reached element.
  Dims terms_;
};

}  // namespace optruth
