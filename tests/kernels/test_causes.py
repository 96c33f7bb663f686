"""A failure names its cause, and no other."""

import pytest
from beside_allclose import verdicts
from whole_gallery import GALLERY

CAUSES = [
    ("product_in_tf32", "f32", "the operands look cut to 10 bits: tf32"),
    ("product_in_bf16", "f32", "the operands look rounded to 7 bits: bf16"),
    ("product_without_the_last_term", "bf16", "the last term is missing, along axis 1 of input 0"),
    ("product_without_the_ragged_block", "f32", "the last 8 terms are missing"),
    ("product_with_a_16_bit_accumulator", "bf16", "about that of adding in bf16"),
    ("softmax_of_zeros", "bf16", "nothing but zeros"),
    ("softmax_without_the_maximum", "f32", "NaN or infinity"),
    ("softmax_whose_maximum_starts_at_zero", "f32", "started or padded with 0"),
    ("layer_norm_by_the_mean_of_squares", "f32", "two large terms cancel"),
    ("rms_norm_with_another_epsilon", "bf16", "epsilon"),
    ("index_add_that_overwrites", "f16", "overwrite"),
    ("lookup_that_clamps_negative_indices", "f32", "negative index"),
]


@pytest.mark.parametrize("name, dtype, words", CAUSES, ids=[each[0] for each in CAUSES])
def test_the_cause_is_named(name, dtype, words, tmp_path):
    failure = verdicts(GALLERY[name], dtype, 0, tmp_path)[1].failure
    causes = [*failure.causes, failure.hint]
    assert any(words in cause for cause in causes), causes
    assert len(causes) <= 3, causes


@pytest.mark.parametrize("name", ["convolution_with_a_flipped_kernel", "gelu_by_tanh"])
def test_no_cause_is_made_up(name, tmp_path):
    assert verdicts(GALLERY[name], "f32", 0, tmp_path)[1].failure.causes == []
