"""embedding and embedding_bag, with their backward ops."""

import math

from .folds import Places, reduce, running, slices_at
from .registry import Call, lowers
from .values import Value, working_type

_SUM, _MEAN, _MAX = range(3)


def _rows(call: Call, table: Value, indices: Value) -> Value:
    return slices_at(0, call.checked(indices, table.shape[0])).read(table)


def _by_row(x: Value) -> Value:
    return x.reshape((*x.shape, 1))


def _bag_of_each(call: Call, indices: Value, offsets: Value, bags: int, padding: int) -> Value:
    """Padding, and what lies past the last offset, belongs to no bag: it gets the number `bags`."""
    count = indices.size
    call.require(lambda: (offsets >= 0) & (offsets <= count), "an offset is out of range")
    marks = call.block.full(0, "s64", (count + 1,))
    begun = running(slices_at(0, offsets + 1).write(marks, 1, "add"), "add", 0)
    return indices.equals(padding).where(bags, begun.narrow(0, range(1, count + 1)) - 1)


def _sizes(owners: Value, bags: int) -> Value:
    return slices_at(0, owners).write(owners.block.full(0, "s64", (bags,)), 1, "add")


def _add_rows(call: Call, indices: Value, rows: Value, by_frequency: bool, padding: int) -> Value:
    table_rows = call.shape[0]
    indices = call.checked(indices, table_rows)
    if by_frequency:
        counts = slices_at(0, indices).read(_sizes(indices, table_rows))
        rows = rows.widened() / _by_row(counts).to(working_type(rows.dtype))
    zeros = call.block.full(0, call.scattering_type(call.dtype), call.shape)
    kept = indices.equals(padding).where(table_rows, indices)
    return slices_at(0, kept).write(zeros, rows, "add")


@lowers("embedding")
def embedding(call: Call, table: Value, indices: Value, *_: object) -> Value:
    return _rows(call, table, indices)


@lowers("embedding_dense_backward")
def embedding_backward(
    call: Call, gradient: Value, indices: Value, _rows: int, padding: int, by_frequency: bool
) -> Value:
    return _add_rows(call, indices, gradient, by_frequency, padding)


@lowers("_embedding_bag", "_embedding_bag_forward_only")
def embedding_bag(
    call: Call,
    table: Value,
    indices: Value,
    offsets: Value,
    _by_frequency: bool,
    mode: int,
    _is_sparse: bool,
    weights: Value | None,
    _has_last_offset: bool,
    padding: int,
) -> list[Value]:
    """The second and the third result are zeros, since the backward ops here do without them."""
    block, bags = call.block, call.shape[0]
    results = [block.full(0, dtype, shape) for dtype, shape in call.results]
    if indices.size == 0:
        return results
    owners = _bag_of_each(call, indices, offsets, bags, padding)
    rows, places = _rows(call, table, indices), slices_at(0, owners)
    sizes = _by_row(_sizes(owners, bags))
    if mode != _MAX:
        terms = rows.widened() if weights is None else rows.widened() * _by_row(weights.widened())
        sums = places.write(block.full(0, terms.dtype, call.shape), terms, "add")
        results[0] = sums / sizes.apply("maximum", 1).to(sums.dtype) if mode == _MEAN else sums
        return results
    greatest = places.write(block.full(-math.inf, call.dtype, call.shape), rows, "maximum")
    results[0] = sizes.equals(0).where(0, greatest)
    if call.is_used(3):
        positions = rows.equals(places.read(greatest)).where(block.iota(rows.shape, 0), rows.size)
        firsts = places.write(block.full(rows.size, "s64", call.shape), positions, "minimum")
        results[3] = sizes.equals(0).where(0, slices_at(0, firsts).read(indices))
    return results


@lowers("_embedding_bag_backward")
def embedding_bag_backward(
    call: Call,
    gradient: Value,
    indices: Value,
    offsets: Value,
    _owners: Value,
    _bag_sizes: Value,
    picks: Value,
    _table_rows: int,
    by_frequency: bool,
    mode: int,
    is_sparse: bool,
    weights: Value | None,
    padding: int,
) -> Value:
    if is_sparse:
        call.refuse("with a sparse result")
    zeros = call.block.full(0, call.scattering_type(call.dtype), call.shape)
    if indices.size == 0 or gradient.size == 0:
        return zeros
    bags = gradient.shape[0]
    owners = _bag_of_each(call, indices, offsets, bags, padding)
    sizes = _by_row(_sizes(owners, bags))
    if mode == _MAX:
        kept = sizes.equals(0).where(call.shape[0], picks)
        return Places([0], [kept], is_batched=True).write(zeros, gradient, "add")
    shares = gradient.widened()
    shares = shares / sizes.apply("maximum", 1).to(shares.dtype) if mode == _MEAN else shares
    rows = _by_row(owners < bags).where(slices_at(0, owners).read(shares), 0)
    rows = rows if weights is None else rows * _by_row(weights.widened())
    return _add_rows(call, indices, rows, by_frequency, padding)


@lowers("_embedding_bag_per_sample_weights_backward")
def sample_weights_backward(
    call: Call,
    gradient: Value,
    table: Value,
    indices: Value,
    offsets: Value,
    _owners: Value,
    _mode: int,
    padding: int,
) -> Value:
    bags = gradient.shape[0]
    owners = _bag_of_each(call, indices, offsets, bags, padding)
    products = slices_at(0, owners).read(gradient).widened() * _rows(call, table, indices).widened()
    return (owners < bags).where(reduce(products, "add", [1]), 0)


@lowers("embedding_renorm")
def renormalize(call: Call, table: Value, indices: Value, most: float, power: float) -> Value:
    rows, sizes = table.widened(), table.widened().apply("abs")
    if math.isinf(power):
        norms = reduce(sizes, "maximum" if power > 0 else "minimum", [1])
    elif power == 0:
        norms = reduce(sizes.differs(0).to(rows.dtype), "add", [1])
    else:
        norms = reduce(sizes.apply("power", power), "add", [1]).apply("power", 1 / power)
    is_read = _sizes(call.checked(indices, table.shape[0], wraps=True), table.shape[0]) > 0
    shrunk = rows * most / _by_row(norms + 1e-7)
    return _by_row(is_read & (norms > most)).where(shrunk, rows)
