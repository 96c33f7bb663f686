"""Answers with the .npy file that a comment in the program's last line names."""

import numpy as np
from optruth_backend import serve

serve(
    lambda request: [np.load(request.hlo.rpartition("// ")[2].strip())],
    name="replay",
    reads=["hlo"],
    profile="cpu",
)
