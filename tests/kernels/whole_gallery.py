"""Importing a part of the gallery adds its kernels."""

import gallery_indexing as gallery_indexing
import gallery_products as gallery_products
import gallery_rows as gallery_rows
from gallery import GALLERY as GALLERY
