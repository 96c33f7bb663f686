// Edits of attributes, and how plain an attribute is.
#include <cmath>

#include "fuzz/generate/step_shapes.h"
#include "fuzz/shrink/edits.h"
#include "spec/types/overloaded.h"

namespace optruth::fuzz {
namespace {

using Candidates = std::vector<AttributeValue>;

Dims plainer_numbers(std::int64_t number) {
  Dims plainer;
  for (const std::int64_t candidate :
       {std::int64_t{0}, std::int64_t{1}, number / 2, number - (number > 0 ? 1 : -1)}) {
    const bool is_plainer =
        std::abs(candidate) < std::abs(number) || (number == -1 && candidate == 1);
    if (is_plainer && std::ranges::count(plainer, candidate) == 0) plainer.push_back(candidate);
  }
  return plainer;
}

Candidates plainer_lists(const Dims& list) {
  constexpr std::size_t kMostEntries = 16;
  Dims sorted = list;
  std::ranges::sort(sorted);
  Candidates values = {sorted, Dims(list.size()),
                       Dims(list.begin(), list.begin() + std::ssize(list) / 2),
                       Dims(list.begin() + std::ssize(list) / 2, list.end())};
  for (std::size_t i = 0; i < std::min(list.size(), kMostEntries); ++i) {
    Dims changed = list;
    changed.erase(changed.begin() + i);
    values.emplace_back(changed);
    for (const std::int64_t number : plainer_numbers(std::max(list[i], -INT64_MAX))) {
      changed = list;
      changed[i] = number;
      values.emplace_back(changed);
    }
  }
  return values;
}

Candidates plainer_paddings(const PaddingPairs& pairs) {
  Candidates values = {"valid"};
  for (std::size_t i = 0; i < 2 * pairs.size(); ++i) {
    for (const std::int64_t number : plainer_numbers(pairs[i / 2][i % 2])) {
      PaddingPairs changed = pairs;
      changed[i / 2][i % 2] = number;
      values.emplace_back(changed);
    }
  }
  return values;
}

// The enumerators to try, the plainest first.
Dims plain_choices(const Field& field) {
  const auto numbers = [](auto... enumerators) {
    return Dims{static_cast<std::int64_t>(enumerators)...};
  };
  if (field.meaning == Meaning::combiner)
    return numbers(Combiner::replace, Combiner::add, Combiner::maximum);
  if (field.meaning == Meaning::comparison || field.meaning == Meaning::direction)
    return numbers(Direction::ge, Direction::lt);
  return {0};
}

Candidates plainer_values_of(const Field& field, const AttributeValue& resolved);

Candidates plainer_records(const Fields& members, const Record& record) {
  Candidates values;
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const AttributeValue& plainer : plainer_values_of(members[i], record.members[i].value)) {
      Record changed = record;
      changed.members[i].value = plainer;
      values.emplace_back(changed);
    }
  }
  return values;
}

// `resolved` is the value with its defaults spelled out.
Candidates plainer_values_of(const Field& field, const AttributeValue& resolved) {
  return std::visit(
      Overloaded{[](bool*) -> Candidates { return {false}; },
                 [&](std::int64_t* number) {
                   Candidates values = {resolved};
                   for (const std::int64_t plainer : plainer_numbers(*number))
                     values.emplace_back(plainer);
                   return values;
                 },
                 [](double* number) -> Candidates { return {0.0, 1.0, std::trunc(*number)}; },
                 [](Dims* list) { return plainer_lists(*list); },
                 [&](Padding* padding) {
                   const auto* pairs = std::get_if<PaddingPairs>(padding);
                   return pairs != nullptr ? plainer_paddings(*pairs)
                                           : Candidates{"valid", resolved};
                 },
                 [](DType*) -> Candidates { return {"s32", "f32"}; },
                 [](std::optional<DType>*) -> Candidates { return {std::string(kUnset)}; },
                 [&](const Choice& choice) {
                   Candidates values;
                   for (const std::int64_t number : plain_choices(field))
                     values.emplace_back(std::string(choice.words[number]));
                   return values;
                 },
                 [](const Choices& choices) -> Candidates {
                   return {Words(), Words(choices.get().size(), std::string(choices.words[0]))};
                 },
                 [&](const Fields& members) {
                   return plainer_records(members, std::get<Record>(value_of(field)));
                 }},
      field.member);
}

// Values that were shrunk for one combiner may hide the fault from another.
void refill_terms(Step& step) {
  for (std::size_t i = 0; i < step.inputs.size(); ++i) {
    const Operand operand = step.operand(i);
    if (operand.is_index() || operand.role == Role::keys) continue;
    std::int64_t count = 0;
    step.inputs[i] = generate(step.inputs[i].shape(), [&](const Dims&) {
      return from_integer(step.inputs[i].dtype(), operand.role == Role::terms ? ++count : 0);
    });
  }
}

double weight_of_number(double number) {
  return std::log2(1 + std::abs(number)) + (number < 0 ? 4 : 0);
}

double weight_of_list(const Dims& list) {
  double sum = std::ranges::is_sorted(list) ? 0 : 0.01;
  for (const std::int64_t entry : list) sum += 1 + weight_of_number(static_cast<double>(entry));
  return sum;
}

double weight_of_padding(const Padding& padding) {
  const auto* pairs = std::get_if<PaddingPairs>(&padding);
  if (pairs == nullptr) return std::get<PaddingMode>(padding) == PaddingMode::same ? 100 : 0;
  double sum = 1;
  for (const auto& pair : *pairs) {
    for (const std::int64_t amount : pair) sum += weight_of_number(static_cast<double>(amount));
  }
  return sum;
}

}  // namespace

double weight_of_attribute(const Field& field) {
  return std::visit(
      Overloaded{
          [](bool* flag) { return *flag ? 1.0 : 0.0; },
          [](std::int64_t* number) { return weight_of_number(static_cast<double>(*number)); },
          [](double* number) {
            return weight_of_number(*number) + (*number == std::trunc(*number) ? 0 : 2);
          },
          [](Dims* list) { return weight_of_list(*list); },
          [](Padding* padding) { return weight_of_padding(*padding); },
          [](DType* dtype) { return static_cast<double>(rank_of_type(*dtype)); },
          [](std::optional<DType>* dtype) { return *dtype ? 1.0 : 0.0; },
          [&](const Choice& choice) {
            const Dims plain = plain_choices(field);
            return static_cast<double>(std::ranges::find(plain, *choice.number) - plain.begin());
          },
          [](const Choices& choices) { return weight_of_list(choices.get()); },
          [](const Fields& members) {
            double sum = 0;
            for (const Field& member : members) sum += weight_of_attribute(member);
            return sum;
          }},
      field.member);
}

Edits plainer_attributes(const Step& step) {
  StepShapes shapes(step);
  resolve_op(shapes.op, shapes_of(std::span(step.inputs).first(shapes.inputs.size())));
  const Attributes resolved = attributes_of(shapes.op);
  AnyOp op = step.op;
  Edits edits;
  for (const Field& field : fields_of(op)) {
    if (field.is_unset()) continue;
    for (const AttributeValue& value :
         plainer_values_of(field, resolved.find(field.name)->second)) {
      if (value == value_of(field)) continue;
      edits.emplace_back([name = field.name, value](Step& edited) {
        set_attribute(edited.op, name, value);
        refit(edited);
      });
      if (field.meaning != Meaning::combiner) continue;
      edits.emplace_back([plain = edits.back()](Step& edited) {
        plain(edited);
        refill_terms(edited);
      });
    }
  }
  return edits;
}

}  // namespace optruth::fuzz
