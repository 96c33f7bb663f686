#include "interpreter/legal/wide/wide_sums.h"

#include <bit>
#include <cmath>

#include "interpreter/eval/implementation.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/tensor/doubles.h"

namespace optruth::legal {
namespace {

std::span<const double> doubles_in(const Tensor& tensor) {
  return {reinterpret_cast<const double*>(tensor.bytes().data()),
          static_cast<std::size_t>(tensor.elements())};
}

std::span<double> doubles_to_write(Tensor& tensor) {
  return {reinterpret_cast<double*>(tensor.mutable_bytes().data()),
          static_cast<std::size_t>(tensor.elements())};
}

// A uniform error from -r to r has a third of r^2 as its variance.
double error_with(double deviation, double value, const Noise& noise) {
  return std::numbers::sqrt3 * deviation * noise.draw_for(value);
}

// A fold is done term by term in the accumulator's type, which shows roundings that lean one way.
// Since that order may be exact by luck, an error of the size that it could have had is added.
class Chain {
 public:
  struct State {
    Real exact = 0;
    double plain = 0;
    Real variance = 0;
  };

  Chain(const WideFold& fold, const Freedoms& freedoms, const Noise* noise)
      : fold_(fold), grid_(fold.accumulator, freedoms), noise_(noise) {}

  void include(State& state, double term) const {
    const bool multiplies = fold_.combiner == Combiner::multiply;
    if (fold_.combiner == Combiner::subtract) term = -term;
    state.exact = multiplies ? state.exact * term : state.exact + term;
    if (noise_ == nullptr) return;
    const Real unrounded = multiplies ? Real{state.plain} * term : Real{state.plain} + term;
    state.plain = rounded(static_cast<double>(unrounded));
    if (multiplies) state.variance *= Real{term} * term;
    if (state.plain == unrounded) return;
    const Real place = grid_.last_place(state.plain);
    state.variance +=
        multiplies ? place * place / 12 : std::min(place * place / 12, Real{term} * term);
  }

  double result_of(const State& state) const {
    const auto exact = static_cast<double>(state.exact);
    if (noise_ == nullptr || !std::isfinite(exact)) return exact;
    if (!std::isfinite(state.plain)) return state.plain;
    const double chance =
        error_with(static_cast<double>(std::sqrt(state.variance)), exact, *noise_);
    return exact + noise_->magnification() * (state.plain - exact + chance);
  }

 private:
  double rounded(double x) const {
    if (fold_.accumulator == DType::f32) return static_cast<float>(x);
    return fold_.accumulator == DType::f64 ? x : to_double(from_double(fold_.accumulator, x));
  }

  WideFold fold_;
  Grid grid_;
  const Noise* noise_;
};

// The error of adding products one by one, which is estimated, since it is too slow to do.
class ProductErrors {
 public:
  ProductErrors(const ProductModel& model, const Freedoms& freedoms)
      : grid_(model.accumulator, freedoms),
        cut_(model.truncated_to ? std::ldexp(1.0, -*model.truncated_to) : 0),
        unit_(std::max(grid_.epsilon / 2, cut_)) {}

  // Of so many terms, with that sum and that total of their squares.
  double disturbed(double sum, double squares, double terms, const Noise& noise) const {
    if (!std::isfinite(sum) || !(squares > 0)) return sum;
    // The mean square of the partial sums, if the terms come in no special order.
    const double partial = squares / 6 + sum * sum / 3;
    if (std::abs(sum) + std::sqrt(squares) > grid_.largest) return INFINITY;
    // A rounding errs by about 0.42 of the unit roundoff, times the partial sum.
    const double chance =
        error_with(std::sqrt(terms) * std::max(0.42 * unit_ * std::sqrt(partial), grid_.finest / 3),
                   sum, noise);
    // All roundings lean one way if the terms differ by less than the last place of the sum, and
    // always where they are cut.
    const double spread = std::sqrt(std::max(terms * squares - sum * sum, 0.0));
    const double leaning = spread < terms * unit_ * std::abs(sum) ? unit_ : cut_;
    return sum + noise.magnification() * (chance - sum * std::min(terms * leaning / 4, 1.0));
  }

 private:
  Grid grid_;
  double cut_;
  double unit_;
};

Tensor in_form(const Tensor& operand, const OperandForm& form, const Freedoms& freedoms,
               const Noise& noise) {
  if (!form.narrows() || operand.dtype() != DType::f64) return operand;
  Grid grid(DType::f64, freedoms);
  grid.epsilon = std::ldexp(1.0, std::ilogb(form.error));
  grid.finest = static_cast<double>(form.least_positive);
  grid.largest = static_cast<double>(form.largest);
  return noise.cut(operand, grid);
}

Matrix squared(const Matrix& matrix) {
  return transformed(matrix, [](double x) { return x * x; });
}

}  // namespace

Tensor fold_widely(const AnyOp& op, const Invocation& call, const WideFold& fold,
                   const Freedoms& freedoms, const Noise* noise) {
  const Operands operands = operands_of(op, call.inputs.size());
  const std::optional<std::size_t> target = operands.find(Role::target, fold.operand);
  const Tensor& firsts = call.inputs[target ? *target : *operands.find(Role::init, fold.operand)];
  const std::span values = doubles_in(call.inputs[*operands.find(Role::terms, fold.operand)]);
  const std::unique_ptr<FoldTerms> terms = implementation_of(op).fold.terms(op, call);
  Tensor result = target ? firsts : Tensor(call.results[fold.operand], firsts.at(0));
  const std::span results = doubles_to_write(result);

  const Chain chain(fold, freedoms, noise);
  const double identity = fold.combiner == Combiner::multiply ? 1 : 0;
  const bool resumes = terms->is_running() && fold.combiner != Combiner::replace &&
                       doubles_in(firsts)[0] == identity;
  std::vector<Chain::State> states(resumes ? results.size() : 0);
  const auto fold_into = [&](std::int64_t element) {
    const double first = results[element];
    const auto value_at = [&](std::int64_t offset) {
      return offset == TermOffsets::kInit ? first : values[offset];
    };
    if (resumes) {
      const std::optional<std::int64_t> before = terms->before(element);
      states[element] = before ? states[*before] : Chain::State{first, first};
      chain.include(states[element], values[element]);
      results[element] = chain.result_of(states[element]);
      return;
    }
    const TermOffsets offsets = terms->of(element);
    if (offsets.size() == 0) return;
    if (fold.combiner == Combiner::replace) {
      const std::uint64_t count = offsets.size();
      results[element] = value_at(offsets[static_cast<std::int64_t>(
          noise != nullptr ? (noise->bits_for(element) >> 8) % count : count - 1)]);
      return;
    }
    Chain::State state{first, first};
    for (std::int64_t k = 0; k < offsets.size(); ++k) chain.include(state, value_at(offsets[k]));
    results[element] = chain.result_of(state);
  };
  if (const Dims* reached = terms->reached()) {
    std::ranges::for_each(*reached, fold_into);
  } else {
    for (std::int64_t element = 0; element < result.elements(); ++element) fold_into(element);
  }
  return result;
}

Tensor contract_widely(const AnyOp& op, Invocation call, const ProductModel& model,
                       const Freedoms& freedoms, const Noise* noise) {
  const ContractionHooks& hooks = implementation_of(op).contraction;
  const Shapes shapes = shapes_of(call.inputs);
  Tensor result(call.results[0]);
  if (result.elements() == 0 || hooks.depth(op, shapes) == 0) return result;
  for (std::size_t i = 0; i < model.operands.size() && noise != nullptr; ++i)
    call.inputs[i] = in_form(call.inputs[i], model.operands[i], freedoms, *noise);

  const ProductErrors errors(model, freedoms);
  const std::span results = doubles_to_write(result);
  const MatrixForm form = hooks.as_matrices(op, shapes, result.dims());
  Matrix rhs;
  Matrix rhs_squares;
  std::vector<LineMeasure> columns;
  for_each_tile(form, [&](const Tile& tile) {
    if (tile.first_row == 0) rhs = tile.rhs(call.inputs[1]);
    const Matrix lhs = tile.lhs(call.inputs[0]);
    Matrix sums = lhs * rhs;
    if (noise != nullptr) {
      if (tile.first_row == 0)
        std::tie(rhs_squares, columns) = std::pair(squared(rhs), measure_columns(rhs));
      const Matrix squares = squared(lhs) * rhs_squares;
      const std::vector<LineMeasure> rows = measure_rows(lhs);
      for (std::int64_t i = 0; i < tile.rows; ++i) {
        for (std::int64_t j = 0; j < tile.columns; ++j) {
          const auto terms = static_cast<double>(std::min(rows[i].nonzeros, columns[j].nonzeros));
          sums.row(i)[j] = errors.disturbed(sums.at(i, j), squares.at(i, j), terms, *noise);
        }
      }
    }
    for (std::int64_t i = 0; i < tile.rows; ++i) {
      for (std::int64_t j = 0; j < tile.columns; ++j)
        results[tile.result_offset(i, j)] = sums.at(i, j);
    }
  });
  return result;
}

}  // namespace optruth::legal
