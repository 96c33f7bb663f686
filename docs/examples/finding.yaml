format: 1
cases:
  - name: scatter/scatter-1-224
    rules: [scatter.index-value, scatter.window-out-of-range]
    semantics: xla
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 0}
    inputs:
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s64, shape: [], data: 4294967296}
      - {dtype: s32, shape: [], data: 1}
    expect:
      - {dtype: s32, shape: [1], data: [0]}
    notes:
      observed:
        - {dtype: s32, shape: [1], data: [1]}
      verdict: fail
      detail: |
        result 0: 1 of the 1 elements of s32[1] differ
          at [0]: expected 0, actual 1
      backend: mine
      version: ""
      seed: 1
      case: 224
