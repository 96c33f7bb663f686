#include "interpreter/legal/folds/fold_step.h"

#include <array>
#include <numeric>

#include "interpreter/ir/custom_computations.h"
#include "interpreter/legal/folds/named_combiners.h"

namespace optruth::legal {
namespace {

// A radix sort, which is stable and linear.
std::vector<Link> sorted_by_target(std::vector<Link> links, std::int64_t targets) {
  constexpr int kDigitBits = 8;
  std::vector<Link> sorted(links.size());
  for (int shift = 0; (targets - 1) >> shift > 0; shift += kDigitBits) {
    const auto digit = [&](const Link& link) {
      return link.target >> shift & ((1 << kDigitBits) - 1);
    };
    std::array<std::size_t, 1 << kDigitBits> next{};
    for (const Link& link : links) ++next[digit(link)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const Link& link : links) sorted[next[digit(link)]++] = link;
    links.swap(sorted);
  }
  return links;
}

// For each operand; empty if the computation is not made of named ones.
std::vector<Combiner> combiners_of(const Application& step) {
  const std::size_t count = step.call.results.size();
  if (step.combiner == nullptr) return std::vector(count, named_attribute<Combiner>(step.op));
  std::vector<Combiner> combiners;
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Combiner> named = named_combiner(*step.combiner->computation, i);
    if (!named) return {};
    combiners.push_back(*named);
  }
  return combiners;
}

class FoldSite final : public Site {
 public:
  explicit FoldSite(std::shared_ptr<const Folds> folds) : folds_(std::move(folds)) {}

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& budget) override {
    return folds_->rule(observed, offset, folds_->sources_of(offset), budget);
  }

 private:
  std::shared_ptr<const Folds> folds_;
};

bool rounds(const Column& column, const Freedoms& freedoms) {
  return column.terms.size() == 2 &&
         step_latitude(column.combiner, column.terms[0], column.terms[1], freedoms).rounds;
}

class FoldTagger {
 public:
  explicit FoldTagger(const Tagging& at)
      : at_(at), folds_(std::make_shared<Folds>(at)), tags_(at.all(kFixed)) {}

  std::vector<Tags> run() {
    const bool is_scatter = std::holds_alternative<Scatter>(at_.step.op);
    for (std::size_t i = 0; is_scatter && i < tags_.size(); ++i) tags_[i] = untouched(i);
    Dims sources;
    std::span<const Link> links = folds_->links();
    for (std::int64_t target = 0; target < at_.results[0].elements(); ++target) {
      // A scatter may have far more elements than updates.
      if (is_scatter && links.empty()) break;
      if (is_scatter) target = links[0].target;
      for (sources.clear(); !links.empty() && links[0].target == target; links = links.subspan(1))
        sources.push_back(links[0].source);
      tag_element(target, sources);
    }
    if (std::holds_alternative<SelectAndScatter>(at_.step.op))
      tag_open_picks(at_, folds_, tags_[0]);
    return tags_;
  }

 private:
  // A combiner of a wider type converts the whole operand.
  Tags untouched(std::size_t i) const {
    const Tensor& result = at_.results[i];
    Tags tags = at_.inputs[i];
    if (result.dtype() == at_.step.call.inputs[i].dtype()) return tags;
    for (std::int64_t k = 0; k < result.elements(); ++k) {
      const bool is_open =
          tags.at(k) >= kRounded || may_flush(at_.step.call.inputs[i].at(k), at_.freedoms);
      tags.set(k, is_open                          ? at_.sites.after_freedom()
                  : info(result.dtype()).is(kBits) ? kFixed
                                                   : kComputed);
    }
    return tags;
  }

  void tag_element(std::int64_t target, const Dims& sources) {
    const Fold fold = folds_->fold(target, sources);
    const bool follows_freedom = folds_->highest_tag(target, sources) >= kRounded;
    for (std::size_t i = 0; i < tags_.size(); ++i) {
      const Column& column = fold.columns[i];
      const bool promotes = column.terms[0].dtype != at_.step.call.inputs[i].dtype();
      const bool moves =
          sources.empty() || (fold.custom == nullptr && column.combiner == Combiner::replace);
      Tag tag =
          column.terms[0].is(kBits) || (moves && !fold.any_nan && !promotes) ? kFixed : kComputed;
      if (moves && !promotes && !fold.reduces && sources.size() <= 1) {
        tag = sources.empty() ? folds_->first_tag(i, target) : folds_->source_tag(i, sources[0]);
      } else if (follows_freedom) {
        tag = at_.sites.after_freedom();
      } else if (fold.custom != nullptr || !is_settled(fold, column)) {
        if (firsts_.empty())
          firsts_ = at_.sites.add(std::make_shared<FoldSite>(folds_), at_.results);
        tag = firsts_[i] + target;
      } else if (rounds(column, at_.freedoms)) {
        tag = kRounded;
      }
      tags_[i].set(target, tag);
    }
  }

  const Tagging& at_;
  std::shared_ptr<const Folds> folds_;
  std::vector<Tags> tags_;
  std::vector<Tag> firsts_;
};

}  // namespace

Folds::Folds(const Tagging& at)
    : freedoms_(at.freedoms),
      initial_(at.log.initial),
      sources_(at.log.sources),
      links_(sorted_by_target(at.log.links, at.results[0].elements())),
      combiners_(combiners_of(at.step)) {
  const bool is_scatter = std::holds_alternative<Scatter>(at.step.op);
  const bool selects = std::holds_alternative<SelectAndScatter>(at.step.op);
  reduces_ = selects ? freedoms_.semantics == Semantics::stablehlo : !is_scatter;
  const std::size_t count = at.results.size();
  const std::size_t first_source = is_scatter ? count + 1 : selects ? 1 : 0;
  for (std::size_t i = 0; i < count; ++i) {
    first_tags_.push_back(at.inputs[is_scatter ? i : first_source + count + i]);
    source_tags_.push_back(at.inputs[first_source + i]);
  }
  source_count_ = at.step.call.inputs[first_source].elements();
  if (combiners_.empty()) custom_.emplace(at.program, *at.step.combiner, freedoms_);
}

Dims Folds::sources_of(std::int64_t target) const {
  Dims sources;
  for (const Link& link : std::ranges::equal_range(links_, target, {}, &Link::target))
    sources.push_back(link.source);
  return sources;
}

Tag Folds::source_tag(std::size_t i, std::int64_t source) const {
  return source < source_count_ ? source_tags_[i].at(source) : first_tags_[i].at(0);
}

Tag Folds::highest_tag(std::int64_t target, const Dims& sources) const {
  Tag highest = kFixed;
  for (std::size_t i = 0; i < initial_.size(); ++i) {
    highest = std::max(highest, first_tag(i, target));
    for (const std::int64_t source : sources) highest = std::max(highest, source_tag(i, source));
  }
  return highest;
}

Fold Folds::fold(std::int64_t target, const Dims& sources) const {
  Fold fold{{},
            &freedoms_,
            custom_ ? &*custom_ : nullptr,
            reduces_,
            highest_tag(target, sources) != kFixed};
  for (std::size_t i = 0; i < initial_.size(); ++i) {
    Column& column =
        fold.columns.emplace_back(Column{custom_ ? Combiner::replace : combiners_[i], {}});
    column.terms.reserve(1 + sources.size());
    column.terms.push_back(initial_[i].at(target));
    for (const std::int64_t source : sources) column.terms.push_back(sources_[i].at(source));
  }
  return fold;
}

Ruling Folds::rule(const Observed& observed, std::int64_t target, const Dims& sources,
                   Budget& budget) const {
  Fold asked = fold(target, sources);
  for (std::size_t i = 0; i < asked.columns.size(); ++i) {
    if (observed.seen[i][target]) asked.columns[i].actual = observed.values[i].at(target);
  }
  return rule_fold(asked, budget);
}

std::vector<Tags> tag_folds(const Tagging& at) { return FoldTagger(at).run(); }

}  // namespace optruth::legal
