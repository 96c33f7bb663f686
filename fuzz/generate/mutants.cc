#include "fuzz/generate/variations.h"
#include "spec/types/dims.h"
#include "spec/types/overloaded.h"

namespace optruth::fuzz {
namespace {

void mutate(std::int64_t& number) {
  number = Draw::among<std::int64_t>({number + 1, number - 1, number + 2, -1, 0, 7, -8});
}

void mutate(Dims& list) {
  const std::int64_t way = list.empty() ? 0 : Draw::between(0, 5);
  if (way == 0) list.push_back(list.empty() || Draw::one_in(2) ? Draw::between(0, 3) : list[0]);
  if (way == 1) list.pop_back();
  if (way == 2) std::swap(list.front(), list.back());
  if (way > 2) mutate(list[Draw::between(0, std::ssize(list) - 1)]);
}

void mutate_attribute(const Field& field, const Draw& draw) {
  std::visit(
      Overloaded{[](bool* flag) { *flag = !*flag; }, [](std::int64_t* number) { mutate(*number); },
                 [](Dims* list) { mutate(*list); }, [&](DType* dtype) { *dtype = draw.dtype(); },
                 [&](std::optional<DType>* dtype) { *dtype = draw.dtype(); },
                 [](Padding* padding) { *padding = PaddingPairs(Draw::between(1, 4)); },
                 [](double* number) { *number = Draw::among({0.0, -1.0, -*number}); },
                 [](const Choice& choice) {
                   *choice.number = Draw::between(0, std::ssize(choice.words) - 1);
                 },
                 [](const Choices& choices) { choices.set(joined(choices.get(), {0})); },
                 [&](const Fields& members) {
                   mutate_attribute(members[Draw::between(0, std::ssize(members) - 1)], draw);
                 }},
      field.member);
}

void mutate_input(Tensors& inputs, const Draw& draw) {
  const auto input = inputs.begin() + Draw::between(0, std::ssize(inputs) - 1);
  if (Draw::one_in(10)) {
    inputs.erase(input);
  } else if (Draw::one_in(4)) {
    *input = draw.tensor({draw.dtype(), input->dims()});
  } else {
    Dims dims = input->dims();
    mutate(dims);
    for (std::int64_t& extent : dims) extent = std::abs(extent);
    *input = Tensor({input->dtype(), dims});
  }
}

}  // namespace

std::optional<Trial> draw_mutant(Trial trial, const Draw& draw) {
  Step& step = trial.steps[0];
  const Fields fields = fields_of(step.op);
  if (!fields.empty() && (step.inputs.empty() || Draw::one_in(2))) {
    mutate_attribute(fields[Draw::between(0, std::ssize(fields) - 1)], draw);
  } else {
    mutate_input(step.inputs, draw);
  }
  step.wires.resize(step.inputs.size());
  try {
    settle(trial);
  } catch (const Error&) {
    return std::nullopt;
  }
  return trial.refusal ? std::optional(std::move(trial)) : std::nullopt;
}

}  // namespace optruth::fuzz
