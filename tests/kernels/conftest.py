import tempfile

import pytest
import torch


@pytest.fixture(autouse=True)
def seeded_and_tidy(tmp_path, monkeypatch):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
