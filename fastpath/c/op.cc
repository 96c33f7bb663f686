#include "fastpath/c/op.h"

#include "fastpath/c/status.h"
#include "fastpath/common/option_names.h"
#include "optruth/cpu.h"

namespace optruth::c {
namespace {

void set(optruth_op* handle, const char* attribute, const AttributeValue& value) {
  const OpDefinition& definition = not_null(handle, "op")->op.definition();
  const std::string_view name = not_null(attribute, "attribute");
  if (is_plan_option(name)) {
    const auto* word = std::get_if<std::string>(&value);
    if (word == nullptr) fail(ErrorKind::malformed, "{} must be a string", name);
    return set_plan_option(handle->options, name, *word);
  }
  // As in C++, a plan takes as attributes the extents that a case takes from an input's values.
  const Fields fields = definition.fields == nullptr ? Fields{} : definition.fields(handle->op);
  try {
    assign(field_named(fields, name), value);
  } catch (const Error& error) {
    throw within(error, definition.name);
  }
  handle->given.insert_or_assign(std::string(name), value);
}

}  // namespace
}  // namespace optruth::c

using namespace optruth;

optruth_status optruth_op_create(const char* name, optruth_op** op) {
  return c::guarded([&] {
    *c::not_null(op, "op") = nullptr;
    AnyOp named(op_named(c::not_null(name, "name")));
    const std::optional<Op> known = public_op(named);
    if (!known || !cpu::has_fast_path(*known))
      fail(ErrorKind::unsupported, "{} has no CPU fast path", name);
    *op = new optruth_op{std::move(named)};
  });
}

void optruth_op_destroy(optruth_op* op) { delete op; }

optruth_status optruth_op_set_bool(optruth_op* op, const char* attribute, int value) {
  return c::guarded([&] { c::set(op, attribute, value != 0); });
}

optruth_status optruth_op_set_int(optruth_op* op, const char* attribute, int64_t value) {
  return c::guarded([&] { c::set(op, attribute, value); });
}

optruth_status optruth_op_set_ints(optruth_op* op, const char* attribute, const int64_t* values,
                                   size_t count) {
  return c::guarded([&] {
    const std::span list = c::list_at(values, count, "values");
    c::set(op, attribute, Dims(list.begin(), list.end()));
  });
}

optruth_status optruth_op_set_pairs(optruth_op* op, const char* attribute, const int64_t* values,
                                    size_t count) {
  return c::guarded([&] {
    PaddingPairs pairs(count);
    const std::span list = c::list_at(values, 2 * count, "values");
    for (std::size_t i = 0; i < count; ++i) pairs[i] = {list[2 * i], list[2 * i + 1]};
    c::set(op, attribute, pairs);
  });
}

optruth_status optruth_op_set_string(optruth_op* op, const char* attribute, const char* value) {
  return c::guarded([&] { c::set(op, attribute, std::string(c::not_null(value, "value"))); });
}
