// Each question takes a run of the program, so it is asked only of the elements that the earlier
// ones have left open. An ordinary right answer needs just the first.
#include "interpreter/legal/judge.h"

#include <map>

#include "interpreter/legal/encloser.h"
#include "interpreter/legal/perturbation.h"
#include "interpreter/legal/searches.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"

namespace optruth {
namespace {

using legal::Doubt;
using legal::Enclosure;
using legal::Real;
using legal::Rigor;

constexpr Ruling kOutsideEnclosure{Legality::wrong, "no legal evaluation gives it"};
constexpr Ruling kInaccurate{Legality::inaccurate,
                             "it is far less accurate than plain evaluations are"};

constexpr Ruling kLostAmongErrors{
    Legality::undecided,
    "the error that its products may have is as large as the result; if the back end adds them in "
    "a wider type, say so with product_accumulates_in"};

bool has_products(const Program& program) {
  const auto is_product = [](const Instruction& instruction) {
    const auto* apply = std::get_if<Apply>(&instruction.action);
    return apply != nullptr && apply->op.definition().op_class == OpClass::contraction;
  };
  return std::ranges::any_of(program.computations, [&](const Computation& computation) {
    return std::ranges::any_of(computation.instructions, is_product);
  });
}

// By an eighth of its Euclidean length. In a very short result, chance alone may cancel the terms.
bool misses_as_a_whole(const Tensor& canonical, const Tensor& actual) {
  if (!info(actual.dtype()).is(kFloat) || actual.elements() < 8) return false;
  Real squares = 0;
  Real errors = 0;
  for (std::int64_t k = 0; k < actual.elements(); ++k) {
    const Real expected = legal::real_of(canonical.at(k));
    const Real error = legal::real_of(actual.at(k)) - expected;
    if (!std::isfinite(error)) continue;
    squares += expected * expected;
    errors += error * error;
  }
  return squares > 0 && errors > squares / 64;
}

double median_magnitude(const Tensor& values) {
  std::vector<double> sizes;
  for (std::int64_t k = 0; k < values.elements(); ++k) {
    if (const double x = to_double(values.at(k)); std::isfinite(x)) sizes.push_back(std::abs(x));
  }
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  return sizes.empty() ? 0 : *middle;
}

class Judge {
 public:
  Judge(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
        const Tensors& actual, const Limits& limits)
      : program_(program), inputs_(inputs), freedoms_(freedoms), actual_(actual), limits_(limits) {}

  Judgement run() {
    const Tensors& canonical = under(Rigor::usual).canonical;
    if (shapes_of(canonical) != shapes_of(actual_))
      return {searches().shape_is_open() ? Ruling{Legality::undecided, reason_for(Doubt::course)}
                                         : Ruling{Legality::wrong}};
    judgement_.blamed.resize(actual_.size());
    std::vector<Element> open;
    for (std::size_t i = 0; i < actual_.size(); ++i) {
      for (std::int64_t k = 0; k < actual_[i].elements(); ++k) {
        const bool is_canonical =
            canonical[i].at(k) == actual_[i].at(k) && freedoms_.accumulates_in.empty();
        if (!is_canonical && !settle({i, k}, is_it_legal({i, k}))) open.push_back({i, k});
      }
    }
    for (const Element& element :
         judgement_.ruling.legality == Legality::wrong ? std::vector<Element>() : open)
      settle(element, is_it_accurate(element));
    if (judgement_.ruling.legality == Legality::bounded && has_products(program_))
      doubt_whole_results(canonical);
    for (std::size_t i = 0; i < actual_.size(); ++i) {
      const Dims& blamed = judgement_.blamed[i];
      std::vector<std::string>& remarks = judgement_.remarks.emplace_back();
      for (const std::int64_t offset :
           std::span(blamed).first(std::min(blamed.size(), kMostRemarks)))
        remarks.push_back(remark_on({i, offset}));
    }
    judgement_.error_over_allowance = static_cast<double>(error_over_allowance_);
    return std::move(judgement_);
  }

 private:
  struct Element {
    std::size_t result;
    std::int64_t offset;
  };

  // How the actual value stands to the enclosures of one run.
  struct Fit {
    bool is_inside = true;
    bool is_one_value = true;
    bool is_searchable = false;
    Doubt doubt = Doubt::none;

    bool convinces() const { return is_inside && doubt == Doubt::none; }
  };

  const legal::EnclosedResults& under(Rigor rigor, std::optional<int> perturbation = {}) {
    if (rigor != Rigor::usual && rigor != Rigor::exact && !under(Rigor::usual).rigor_matters)
      rigor = Rigor::usual;
    const auto found = runs_.find({rigor, perturbation});
    if (found != runs_.end()) return found->second;
    return runs_[{rigor, perturbation}] = legal::enclose_program(
               program_, inputs_, freedoms_, rigor, limits_, nullptr, perturbation);
  }

  legal::Searches& searches() {
    return searches_
               ? *searches_
               : searches_.emplace(program_, inputs_, Evaluation{freedoms_.semantics, limits_},
                                   freedoms_, actual_);
  }

  Scalar actual(const Element& element) const { return actual_[element.result].at(element.offset); }
  Scalar canonical(const Element& element) {
    return under(Rigor::usual).canonical[element.result].at(element.offset);
  }

  void note_error(const Enclosure& allowed, const Scalar& given, const Scalar& expected) {
    const Real centre = legal::real_of(expected);
    const Real error = legal::real_of(given) - centre;
    const Real reach = (error > 0 ? allowed.high : allowed.low) - centre;
    if (std::abs(error) > error_over_allowance_ * std::abs(reach))
      error_over_allowance_ = std::abs(error / reach);
  }

  Fit fit(const Element& element, Rigor rigor) {
    const legal::EnclosedResults& run = under(rigor);
    Fit all;
    for (int part = 0; part < run.enclosures[element.result].parts(); ++part) {
      const Enclosure x = run.at(element.result, element.offset, part);
      const Scalar given = legal::part_of(actual(element), part);
      if (rigor == Rigor::usual) note_error(x, given, legal::part_of(canonical(element), part));
      const bool keeps_nan =
          x.is_canonical && x.has_nan && !declares(freedoms_.rewrites_nan, x.dtype);
      all.is_inside &=
          keeps_nan ? given == legal::part_of(canonical(element), part) : x.contains(given);
      all.is_searchable |= x.is_searchable;
      if (x.is_point() || !x.has_numbers()) continue;
      all.is_one_value = false;
      // A range without an end says nothing of a finite value.
      const bool is_endless = !x.is_finite() && std::isfinite(legal::real_of(given));
      all.doubt =
          std::max(all.doubt, x.doubt == Doubt::none && is_endless ? Doubt::range : x.doubt);
    }
    return all;
  }

  // Empty if the element lies in its enclosure, but is not yet known to be accurate.
  std::optional<Ruling> is_it_legal(const Element& element) {
    const Fit usual = fit(element, Rigor::usual);
    if (usual.is_inside && usual.is_one_value && !usual.is_searchable) return kLegal;
    if (usual.is_searchable) {
      const Ruling found =
          searches().rule(element.result, element.offset, canonical(element), actual(element));
      if (found.legality <= Legality::legal || found.is_by_norm) return found;
      if (found.legality == Legality::wrong && fit(element, Rigor::proof).is_searchable)
        return found;
      if (usual.is_inside && usual.is_one_value) return kLegal;
    }
    if (usual.convinces() && !is_far_off(element)) return Ruling{Legality::bounded};
    if (usual.convinces()) return std::nullopt;
    const Fit proof = fit(element, Rigor::proof);
    if (!proof.is_inside) return proof.is_one_value ? Ruling{Legality::wrong} : kOutsideEnclosure;
    if (!proof.is_searchable || usual.is_searchable) return std::nullopt;
    const Ruling found =
        searches().rule(element.result, element.offset, canonical(element), actual(element));
    return found.legality == Legality::legal || found.legality == Legality::wrong
               ? std::optional(found)
               : std::nullopt;
  }

  bool may_be_overgrown(const Element& element) {
    const Scalar given = actual(element);
    return under(Rigor::usual).uncertain_steps > 2 && given.is(kFloat) &&
           std::isfinite(to_double(given)) && std::isfinite(to_double(canonical(element)));
  }

  // Whether half of its digits are lost, beside the typical element of its result. The enclosure
  // that lets it by may then have grown for no good reason.
  bool is_far_off(const Element& element) {
    if (!may_be_overgrown(element)) return false;
    const auto [known, is_new] = typical_.try_emplace(element.result);
    if (is_new) known->second = median_magnitude(under(Rigor::usual).canonical[element.result]);
    const double expected = to_double(canonical(element));
    return std::abs(to_double(actual(element)) - expected) >
           std::sqrt(legal::limits_of(actual(element).dtype).unit) *
               std::max(known->second, std::abs(expected));
  }

  Enclosure perturbed(const Element& element, Rigor rigor, int number) {
    return legal::magnified(under(rigor, number).at(element.result, element.offset),
                            canonical(element));
  }

  // `otherwise` stands if the perturbed runs cannot tell.
  Ruling by_perturbing(const Element& element, const Ruling& otherwise) {
    if (!may_be_overgrown(element)) return otherwise;
    bool all_are_finite = true;
    for (const Rigor rigor : {Rigor::usual, Rigor::thorough}) {
      for (int number = 0; number < legal::kPerturbations; ++number) {
        const Enclosure x = perturbed(element, rigor, number);
        all_are_finite = all_are_finite && x.is_finite();
        if (!x.contains(actual(element))) continue;
        return x.is_finite() && x.doubt == Doubt::none ? Ruling{Legality::bounded} : otherwise;
      }
    }
    return all_are_finite ? kInaccurate : otherwise;
  }

  // How far from `exact` the evaluations that were tried may be.
  Real allowance_of(const Element& element, Real exact) {
    Enclosure plain = under(Rigor::thorough).at(element.result, element.offset);
    if (plain.contains(actual(element))) {
      plain = perturbed(element, Rigor::thorough, 0);
      for (int number = 1; number < legal::kPerturbations; ++number)
        plain.include(perturbed(element, Rigor::thorough, number));
    }
    return std::max(plain.high - exact, exact - plain.low);
  }

  Ruling is_it_accurate(const Element& element) {
    if (fit(element, Rigor::usual).convinces()) return by_perturbing(element, {Legality::bounded});
    const Fit thorough = fit(element, Rigor::thorough);
    if (thorough.convinces() && !is_far_off(element)) return {Legality::bounded};
    if (thorough.convinces()) return by_perturbing(element, {Legality::bounded});
    if (thorough.is_inside)
      return by_perturbing(element, {Legality::undecided, reason_for(thorough.doubt)});
    for (const Rigor order :
         {Rigor::ascending, Rigor::descending, Rigor::smallest_first, Rigor::largest_first}) {
      if (fit(element, order).convinces()) return {Legality::bounded};
    }
    return kInaccurate;
  }

  // A product's canonical value is exact, so an answer that is nothing like it earns no pass.
  void doubt_whole_results(const Tensors& canonical) {
    for (std::size_t i = 0; i < actual_.size(); ++i) {
      if (!misses_as_a_whole(canonical[i], actual_[i])) continue;
      for (std::int64_t k = 0; k < actual_[i].elements(); ++k) {
        if (canonical[i].at(k) != actual_[i].at(k)) settle({i, k}, kLostAmongErrors);
      }
    }
  }

  bool settle(const Element& element, const std::optional<Ruling>& ruling) {
    if (!ruling) return false;
    if (ruling->legality > judgement_.ruling.legality)
      judgement_ = {*ruling, std::vector<Dims>(actual_.size())};
    if (ruling->legality == judgement_.ruling.legality && !ruling->passes())
      judgement_.blamed[element.result].push_back(element.offset);
    return true;
  }

  std::string remark_on(const Element& element) {
    const Scalar given = actual(element);
    const Enclosure legal = under(Rigor::proof).at(element.result, element.offset);
    if (given.is(kComplex) || legal.is_definite()) return {};
    std::string remark;
    const Enclosure exact =
        given.is(kFloat) ? under(Rigor::exact).at(element.result, element.offset) : Enclosure();
    const Real middle = (exact.low + exact.high) / 2;
    const bool is_known =
        exact.is_finite() && exact.high - exact.low <= std::abs(middle) * 0x1p-30L;
    if (is_known)
      remark = fmt::format("exactly {:.{}g}", static_cast<double>(middle),
                           given.dtype == DType::f64 ? 17 : 10);
    const auto add = [&](const std::string& more) {
      remark += (remark.empty() ? "" : "; ") + more;
    };
    if (is_known && judgement_.ruling.legality == Legality::inaccurate &&
        std::isfinite(to_double(given))) {
      add(fmt::format("off by {:.3g}, where plain evaluations stay within {:.3g}",
                      static_cast<double>(std::abs(legal::real_of(given) - middle)),
                      static_cast<double>(allowance_of(element, middle))));
    }
    if (legal.doubt == Doubt::none && to_string(legal) != to_string(canonical(element)))
      add("legal: " + to_string(legal));
    if (given == canonical(element))
      add("the profile's accumulates_in rules the canonical value out");
    return remark == "exactly " + to_string(canonical(element)) ? "" : remark;
  }

  const Program& program_;
  const Tensors& inputs_;
  const Freedoms& freedoms_;
  const Tensors& actual_;
  const Limits& limits_;
  std::map<std::pair<Rigor, std::optional<int>>, legal::EnclosedResults> runs_;
  std::map<std::size_t, double> typical_;  // Of each result.
  std::optional<legal::Searches> searches_;
  Judgement judgement_;
  Real error_over_allowance_ = 0;
};

}  // namespace

Judgement judge_results(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                        const Tensors& actual, const Limits& limits) {
  const DefaultFloatEnvironment environment;
  return Judge(program, inputs, freedoms, actual, limits).run();
}

}  // namespace optruth
