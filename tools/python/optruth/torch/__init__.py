"""PyTorch's indexing ops on optruth's CPU kernels, with PyTorch's names, signatures and index rules.

Results and gradients have the same bits on any number of threads, and 16-bit floats add in f32.
Each function is also an op under `torch.ops.optruth`.
"""

from ._embeddings import embedding, embedding_bag
from ._graphs import gather_scatter
from ._indexing import gather, index_add, index_select, scatter_add, scatter_reduce
from ._pooling import max_pool2d

__all__ = [
    "embedding",
    "embedding_bag",
    "gather",
    "gather_scatter",
    "index_add",
    "index_select",
    "max_pool2d",
    "scatter_add",
    "scatter_reduce",
]
