# Sums that are exact in the accumulator, and not in the element type.
format: 1
cases:
  # Near 5,000 the bf16 numbers are 32 apart. Without the accumulator the sum stops at 256.
  - name: scatter/bf16-ones-in-f32
    rules: [scatter.accumulate-in]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f32}
    inputs:
      - {dtype: bf16, shape: [2], fill: 0}
      - {dtype: s32, shape: [5000], fill: 0}
      - {dtype: bf16, shape: [5000], fill: 1}
    expect:
      - {dtype: bf16, shape: [2], data: [4992, 0]}

  - name: scatter/f32-in-f64
    rules: [scatter.accumulate-in]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f64}
    inputs:
      - {dtype: f32, shape: [1], data: [16777216]}
      - {dtype: s32, shape: [2], data: [0, 0]}
      - {dtype: f32, shape: [2], data: [1, 1]}
    expect:
      - {dtype: f32, shape: [1], data: [16777218]}

  - name: scatter/f16-passes-its-largest-value-on-the-way
    rules: [scatter.accumulate-in]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f32}
    inputs:
      - {dtype: f16, shape: [1], data: [49152]}
      - {dtype: s32, shape: [2], data: [0, 0]}
      - {dtype: f16, shape: [2], data: [32768, -65504]}
    expect:
      - {dtype: f16, shape: [1], data: [16416]}

  - name: scatter/overlapping-windows-in-f32
    rules: [scatter.accumulate-in]
    op: scatter
    attrs: {combiner: add, update_window_dims: [1], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f32}
    inputs:
      - {dtype: bf16, shape: [3], data: [0, 256, 0]}
      - {dtype: s32, shape: [2], data: [0, 1]}
      - {dtype: bf16, shape: [2, 2], fill: 1}
    expect:
      - {dtype: bf16, shape: [3], data: [1, 258, 1]}

  - name: scatter/an-untouched-nan-is-not-converted
    rules: [scatter.accumulate-in, scatter.untouched]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f32}
    inputs:
      - {dtype: f16, shape: [2], bits: [0xfe01, 0x3c00]}
      - {dtype: s32, shape: [1], data: [1]}
      - {dtype: f16, shape: [1], data: [1]}
    expect:
      - {dtype: f16, shape: [2], bits: [0xfe01, 0x4000]}

  - name: scatter/a-narrower-accumulator
    rules: [scatter.accumulator-type]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f32}
    inputs:
      - {dtype: f64, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: f64, shape: [2], fill: 0}
    expect_error: invalid

  - name: scatter/an-accumulator-of-f16
    rules: [scatter.accumulator-type]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1, accumulate_in: f16}
    inputs:
      - {dtype: f16, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: f16, shape: [2], fill: 0}
    expect_error: invalid
