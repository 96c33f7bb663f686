#include <algorithm>
#include <map>

#include "interpreter/formats/hlo/attributes.h"
#include "interpreter/formats/writers.h"
#include "interpreter/formats/writing.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/ops/constraints.h"
#include "spec/types/overloaded.h"

namespace optruth {

namespace hlo {
namespace {

struct Written {
  std::size_t line;
  std::string type;
  Shape shape{};  // Of a tensor.

  std::string name() const { return fmt::format("v{}", line); }
};
using Operands = std::vector<Written>;

std::string tuple_type(InputShapes shapes) { return to_string(shapes); }

std::string element_text(const Scalar& x) {
  if (x.is(kComplex))
    return fmt::format("({}, {})", element_text(real_part(x)), element_text(imag_part(x)));
  return is_nan(x) || is_infinite(x) ? to_string(x) : exact_decimal(x);
}

// The lines of one computation.
class Body {
 public:
  Written add(const std::string& type, std::string_view opcode, const std::string& arguments,
              const std::string& attributes = {}) {
    lines_.push_back(
        fmt::format("v{} = {} {}({}){}", lines_.size(), type, opcode, arguments, attributes));
    return {lines_.size() - 1, type};
  }

  Written tensor(const Shape& shape, std::string_view opcode, const std::string& arguments,
                 const std::string& attributes = {}) {
    Written value = add(to_string(shape), opcode, arguments, attributes);
    value.shape = shape;
    return value;
  }

  // An instruction with one result gives a tensor, and any other a tuple.
  Operands results(InputShapes shapes, std::string_view opcode, const Operands& operands,
                   const std::string& attributes) {
    if (shapes.size() == 1) return {tensor(shapes[0], opcode, names(operands), attributes)};
    return unpack(add(tuple_type(shapes), opcode, names(operands), attributes), shapes);
  }

  Written pack(const Operands& elements) {
    return add("(" + comma_list(elements, [](const Written& w) { return w.type; }) + ")", "tuple",
               names(elements));
  }

  Operands unpack(const Written& tuple, InputShapes shapes) {
    Operands elements;
    for (const Shape& shape : shapes)
      elements.push_back(tensor(shape, "get-tuple-element", tuple.name(),
                                fmt::format(", index={}", elements.size())));
    return elements;
  }

  // HLO's broadcast neither permutes nor stretches an axis of extent 1.
  Written broadcast(Written x, const Dims& dims, Dims axes) {
    Dims kept;
    for (std::int64_t axis = 0; axis < x.shape.rank(); ++axis) {
      if (x.shape.dim(axis) == dims[axes[axis]]) kept.push_back(axis);
    }
    axes = take(axes, kept);
    const DType dtype = x.shape.dtype();
    if (std::ssize(kept) < x.shape.rank())
      x = tensor({dtype, take(dims, axes)}, "reshape", x.name());
    if (!std::ranges::is_sorted(axes)) {
      Dims permutation = other_axes(std::ssize(axes), {});
      std::ranges::sort(permutation, {}, [&](std::int64_t i) { return axes[i]; });
      std::ranges::sort(axes);
      x = tensor({dtype, take(dims, axes)}, "transpose", x.name(),
                 fmt::format(", dimensions={{{}}}", comma_list(permutation)));
    }
    return tensor({dtype, dims}, "broadcast", x.name(),
                  fmt::format(", dimensions={{{}}}", comma_list(axes)));
  }

  Written constant(const Tensor& value) {
    if (value.elements() == 0)
      return broadcast(constant(Tensor(Scalar{value.dtype()})), value.dims(), {});
    return tensor(value.shape(), "constant", format_elements(value, {'{', '}', element_text}));
  }

  Written result(const Operands& values) { return values.size() == 1 ? values[0] : pack(values); }

  std::string text(const std::string& name, const Written& root) const {
    std::string all = name + " {\n";
    for (std::size_t i = 0; i < lines_.size(); ++i)
      all += (i == root.line ? "  ROOT " : "  ") + lines_[i] + "\n";
    return all + "}\n";
  }

  static std::string names(const Operands& operands) {
    return comma_list(operands, [](const Written& w) { return w.name(); });
  }

 private:
  std::vector<std::string> lines_;
};

class Writer {
 public:
  explicit Writer(const Program& program) : program_(program) {}

  std::string write() {
    for (std::size_t number = 0; number < program_.computations.size(); ++number)
      write_computation(number);
    return text_;
  }

 private:
  // Captures follow the parameters, since HLO has none.
  void write_computation(std::size_t number) {
    const Computation& computation = program_.computations[number];
    Body body;
    Operands values(computation.values.size());
    const auto pick = [&](const ValueIds& ids) {
      Operands picked;
      for (const ValueId id : ids) picked.push_back(values[id]);
      return picked;
    };
    std::size_t parameters = 0;
    for (const ValueIds* ids : {&computation.parameters, &computation.captured}) {
      for (const ValueId id : *ids)
        values[id] = body.tensor(computation.values[id], "parameter", std::to_string(parameters++));
    }
    for (const Instruction& instruction : computation.instructions) {
      Site site{body, pick(instruction.operands), computation.shapes_of(instruction.results), {}};
      for (const Callee* callee : callees_of(instruction))
        site.captures.push_back(pick(callee->captures));
      const Operands results =
          std::visit([&](const auto& action) { return write(action, site); }, instruction.action);
      for (std::size_t i = 0; i < results.size(); ++i) values[instruction.results[i]] = results[i];
    }
    const Written root = body.result(pick(computation.results));
    text_ += "\n" +
             body.text(number == program_.entry ? "ENTRY main" : fmt::format("c{}", number), root);
  }

  struct Site {
    Body& body;
    Operands operands;
    Shapes results;
    std::vector<Operands> captures;  // In the order of callees_of().
  };

  static Operands joined(Operands first, const Operands& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  static std::string scalar_computation(const Callee& callee) {
    if (!callee.captures.empty()) {
      fail(ErrorKind::unsupported,
           "HLO cannot say a computation on scalars that uses a value from outside");
    }
    return fmt::format("c{}", callee.computation);
  }

  static Operands call(Body& body, const Computation& computation, std::size_t number,
                       const Operands& arguments) {
    return body.results(computation.shapes_of(computation.results), "call", arguments,
                        fmt::format(", to_apply=c{}", number));
  }

  // Loops and branches pass one tuple. This computation unpacks it, and calls the callee on the
  // elements that `pick` takes; `finish` makes its result.
  template <class Pick, class Finish>
  std::string write_wrapper(const Callee& callee, const Operands& elements, const Pick& pick,
                            const Finish& finish) {
    Shapes shapes;
    for (const Written& element : elements) shapes.push_back(element.shape);
    Body body;
    const Operands all = body.unpack(body.add(tuple_type(shapes), "parameter", "0"), shapes);
    const Written root = finish(
        body, call(body, program_.computations[callee.computation], callee.computation, pick(all)),
        all);
    std::string name = fmt::format("w{}", wrappers_++);
    text_ += "\n" + body.text(name, root);
    return name;
  }

  static Operands write(const Constant& constant, Site& site) {
    return {site.body.constant(constant.value)};
  }

  Operands write(const Call& action, Site& site) {
    const std::size_t number = action.callee.computation;
    return call(site.body, program_.computations[number], number,
                joined(site.operands, site.captures[0]));
  }

  static Operands write(const Map& map, Site& site) {
    return site.body.results(site.results, "map", site.operands,
                             fmt::format(", dimensions={{{}}}, to_apply={}",
                                         comma_list(other_axes(site.results[0].rank(), {})),
                                         scalar_computation(map.callee)));
  }

  // The tuple holds the state, then the condition's captures, then the body's.
  Operands write(const While& loop, Site& site) {
    const Operands state = joined(joined(site.operands, site.captures[0]), site.captures[1]);
    const std::int64_t own = std::ssize(site.operands);
    const std::int64_t seen = own + std::ssize(site.captures[0]);
    const std::string condition = write_wrapper(
        loop.condition, state,
        [&](const Operands& all) { return Operands(all.begin(), all.begin() + seen); },
        [](Body&, const Operands& results, const Operands&) { return results[0]; });
    const std::string step = write_wrapper(
        loop.body, state,
        [&](const Operands& all) {
          return joined({all.begin(), all.begin() + own}, {all.begin() + seen, all.end()});
        },
        [&](Body& body, const Operands& results, const Operands& all) {
          return body.pack(joined(results, {all.begin() + own, all.end()}));
        });
    const Written first = site.body.pack(state);
    return site.body.unpack(site.body.add(first.type, "while", first.name(),
                                          fmt::format(", condition={}, body={}", condition, step)),
                            site.results);
  }

  Operands write(const Branch& branch, Site& site) {
    Operands operands = {site.operands[0]};
    std::vector<std::string> names;
    auto next = site.operands.begin() + 1;
    for (const Callee& callee : branch.branches) {
      const auto first = next;
      next += std::ssize(program_.computations[callee.computation].parameters);
      const Operands arguments = joined({first, next}, site.captures[names.size()]);
      operands.push_back(site.body.pack(arguments));
      names.push_back(write_wrapper(callee, arguments, std::identity(),
                                    [](Body& body, const Operands& results, const Operands&) {
                                      return body.result(results);
                                    }));
    }
    return site.body.results(
        site.results, "conditional", operands,
        operands[0].shape.dtype() == DType::pred
            ? fmt::format(", true_computation={}, false_computation={}", names[0], names[1])
            : fmt::format(", branch_computations={{{}}}", comma_list(names, std::identity())));
  }

  static Operands write(const Apply& apply, Site& site) {
    if (const auto* identity = std::get_if<Identity>(&apply.op)) {
      if (identity->kind == Identity::Kind::tuple) return site.operands;
      const Written tuple = site.body.pack(site.operands);
      return site.body.unpack(site.body.add(tuple.type, "opt-barrier", tuple.name()), site.results);
    }
    if (const auto* broadcast = std::get_if<BroadcastInDim>(&apply.op)) {
      return {
          site.body.broadcast(site.operands[0], broadcast->shape, broadcast->broadcast_dimensions)};
    }
    if (std::holds_alternative<Select>(apply.op) || std::holds_alternative<Elementwise>(apply.op)) {
      for (Written& operand : site.operands) {
        if (operand.shape.rank() < site.results[0].rank())
          operand = site.body.broadcast(operand, site.results[0].dims(), {});
      }
    }
    if (apply.combiner) promote_operands(apply, site);
    return site.body.results(
        site.results, row_of(apply.op).hlo_name, site.operands,
        write_attributes({apply.op, apply.predicate ? scalar_computation(*apply.predicate) : "",
                          apply.combiner ? scalar_computation(*apply.combiner) : ""}));
  }

  // A combiner in HLO works in its operands' own types.
  static void promote_operands(const Apply& apply, Site& site) {
    const std::size_t count = site.results.size();
    for (std::size_t i = 0; i < count; ++i) {
      const DType dtype = site.results[i].dtype();
      if (site.operands[i].shape.dtype() == dtype) continue;
      if (apply.predicate)
        fail(ErrorKind::unsupported,
             "HLO cannot say a select_and_scatter that combines in a wider type");
      for (Written* operand :
           {&site.operands[i], &site.operands[site.operands.size() - count + i]}) {
        *operand = site.body.tensor({dtype, operand->shape.dims()}, "convert", operand->name());
      }
    }
  }

  static Operands write(const CheckIndices& /*check*/, Site& /*site*/) { return {}; }
  static Operands write(const Assertion& /*assertion*/, Site& /*site*/) { return {}; }

  const Program& program_;
  std::string text_ = "HloModule main\n";
  int wrappers_ = 0;
};

}  // namespace
}  // namespace hlo

std::string write_hlo(const Program& program) { return hlo::Writer(spelled_out(program)).write(); }

}  // namespace optruth
