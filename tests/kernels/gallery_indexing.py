"""Scatters, gathers, pools and running sums."""

import torch
from gallery import Problem, right, wrong
from torch.nn import functional as F

# The given indices do not collide, as in many a unit test.
INDEX_ADD = Problem(
    "scatters",
    lambda x, index, rows: x.index_add(0, index, rows),
    lambda normal, _: [normal(100, 24), normal(100).float().argsort()[:64], normal(64, 24)],
)
SCATTER_MAX = Problem(
    "scatters",
    lambda x, index, rows: x.scatter_reduce(
        0, index[:, None].expand_as(rows), rows, "amax", include_self=False
    ),
    lambda normal, indices: [normal(10, 24), indices(10, 200), normal(200, 24)],
)
LOOKUP = Problem(
    "scatters",
    lambda table, index: table[index],
    lambda normal, indices: [normal(500, 16), indices(500, 40)],
)
BAG = Problem(
    "scatters",
    lambda table, index: F.embedding_bag(index, table, mode="mean"),
    lambda normal, indices: [normal(500, 16), indices(500, 12, 20)],
)
CUMSUM = Problem("scatters", lambda x: x.cumsum(-1), lambda normal, _: [normal(4, 2048)])
POOL = Problem(
    "convolution", lambda x: F.max_pool2d(x, 3, 2, 1), lambda normal, _: [normal(1, 4, 16, 16)]
)


@right(INDEX_ADD, in_f32=False)
def index_add_backwards_in_its_own_type(x, index, rows):
    x = x.clone()
    for place, row in zip(index.flip(0), rows.flip(0), strict=True):
        x[place] += row
    return x


@right(INDEX_ADD)
def index_add_by_a_one_hot_product(x, index, rows):
    return x + F.one_hot(index, len(x)).float().T @ rows


@right(SCATTER_MAX)
def scatter_max_segment_by_segment(x, index, rows):
    return torch.stack([rows[index == i].amax(0) if i in index else x[i] for i in range(len(x))])


@right(LOOKUP)
def lookup_by_the_remainder(table, index):
    return table.index_select(0, index % len(table))


@right(BAG)
def bag_by_counts(table, index):
    return F.one_hot(index, len(table)).float().mean(1) @ table


@right(CUMSUM)
def cumsum_by_doubling(x):
    for level in range(11):
        x = x + F.pad(x, (2**level, 0))[:, : x.shape[1]]
    return x


@right(POOL)
def pool_one_axis_at_a_time(x):
    return F.max_pool2d(F.max_pool2d(x, (1, 3), (1, 2), (0, 1)), (3, 1), (2, 1), (1, 0))


@wrong(INDEX_ADD)
def index_add_that_overwrites(x, index, rows):
    x = x.clone()
    x[index] += rows
    return x


@wrong(INDEX_ADD, in_f32=False)
def index_add_that_changes_its_input(x, index, rows):
    return x.index_add_(0, index, rows)


@wrong(SCATTER_MAX)
def scatter_max_that_starts_at_zero(x, index, rows):
    spread = index[:, None].expand_as(rows)
    return x.scatter(0, spread, 0.0).scatter_reduce(0, spread, rows, "amax")


@wrong(LOOKUP)
def lookup_that_clamps_negative_indices(table, index):
    return table[index.clamp(min=0)]


@wrong(LOOKUP)
def lookup_that_never_reads_the_last_row(table, index):
    return table[(index % len(table)).clamp(max=len(table) - 2)]


@wrong(BAG)
def bag_that_counts_a_repeated_row_once(table, index):
    return F.one_hot(index, len(table)).amax(1).float() @ table / index.shape[1]


@wrong(CUMSUM)
def cumsum_that_carries_only_one_block(x):
    blocks = x.unflatten(1, (-1, 512)).cumsum(-1)
    return (blocks + F.pad(blocks[:, :-1, -1:], (0, 0, 1, 0))).flatten(1)


@wrong(POOL)
def pool_padded_with_zeros(x):
    return F.max_pool2d(F.pad(x, (1, 1, 1, 1)), 3, 2)
