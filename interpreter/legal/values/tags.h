// As the judge runs a program, every element carries a tag that says what else it could have been.
// Moves carry tags along, so each element of a result leads back to the op that had the freedom.
#pragma once

#include <memory>
#include <vector>

#include "interpreter/eval/evaluate.h"
#include "interpreter/legal/folds/ruling.h"

namespace optruth::legal {

using Tag = std::int64_t;
inline constexpr Tag kFixed = 0;     // It has just these bits.
inline constexpr Tag kComputed = 1;  // By exact float arithmetic; a NaN may be any NaN.
inline constexpr Tag kRounded = 2;   // The same, but a fused use may see it before it was rounded.
// Each higher tag is an element of a Site.

// What a back end returned of one op's results.
struct Observed {
  Tensors values;  // Canonical where they were not seen.
  std::vector<std::vector<bool>> seen;
};

// One application of an op whose results have a freedom.
class Site {
 public:
  virtual ~Site() = default;
  // Of an element that differs from the canonical one.
  virtual Ruling rule(const Observed& observed, std::size_t result, std::int64_t offset,
                      Budget& budget) = 0;
};

// The tags of one tensor, which take no memory while all are kFixed.
class Tags {
 public:
  explicit Tags(Dims dims) : dims_(std::move(dims)) {}
  explicit Tags(Tensor labels) : dims_(labels.dims()), labels_(std::move(labels)) {}

  bool all_fixed() const { return labels_.elements() == 0; }
  // Those of rank 0 stand for every offset.
  Tag at(std::int64_t offset) const {
    return all_fixed() ? kFixed : static_cast<Tag>(labels_.at(dims_.empty() ? 0 : offset).bits);
  }
  Tag highest() const;
  void set(std::int64_t offset, Tag tag);
  Tensor labels() const { return all_fixed() ? Tensor({DType::s64, dims_}) : labels_; }

 private:
  Dims dims_;
  Tensor labels_;
};

class Sites {
 public:
  // Returns the tag of the first element of each result; the others follow it.
  std::vector<Tag> add(std::shared_ptr<Site> site, const Tensors& results);
  // A tag whose elements have this standing, whatever their value.
  Tag always(const Ruling& ruling);
  Tag unknown(std::string_view why) { return always({Standing::undecided, why}); }
  Tag after_freedom() {
    return unknown("it follows a freedom or a rounding earlier in the program");
  }

  // Show it every element of the program's results before asking for a ruling on any.
  void observe(Tag tag, const Scalar& actual);
  Ruling rule(Tag tag, const Scalar& actual);

 private:
  struct Entry {
    Tag first;
    std::shared_ptr<Site> site;  // Null for always().
    Ruling ruling{};
    Observed observed{};
  };
  struct Place {
    Entry& entry;
    std::size_t result;
    std::int64_t offset;
  };
  Place find(Tag tag);

  std::vector<Entry> entries_;
  std::vector<std::pair<Ruling, Tag>> constant_tags_;
  Tag next_ = kRounded + 1;
  Budget budget_;
};

// What the code that tags one kind of op is given.
struct Tagging {
  const Application& step;
  const Tensors& results;
  const FoldLog& log;
  const std::vector<Tags>& inputs;
  const Program& program;
  const Freedoms& freedoms;
  Sites& sites;

  std::vector<Tags> all(Tag tag) const;
};

// Each returns the tags of the results. Any indices among the inputs are kFixed.
std::vector<Tags> tag_pointwise(const Tagging& at);
std::vector<Tags> tag_folds(const Tagging& at);
std::vector<Tags> tag_sort(const Tagging& at);

}  // namespace optruth::legal
