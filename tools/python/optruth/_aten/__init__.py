"""PyTorch programs as StableHLO. Importing a module of lowerings registers them."""

from . import embeddings as embeddings
from . import indexing as indexing
from . import pointwise as pointwise
from . import pools as pools
from . import products as products
from . import reductions as reductions
from . import shapes as shapes
