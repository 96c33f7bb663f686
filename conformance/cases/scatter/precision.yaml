# Sums that are exact in every order, and that a narrower operand or accumulator gets wrong.
# The first has a lone term with every bit set, and the second a large term and three ones.
format: 1
cases:
  - name: scatter/f32-sum-keeps-every-bit
    rules: [scatter.order]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0],
            index_vector_dim: 1}
    inputs:
      - {dtype: f32, shape: [2], data: [0, 0]}
      - {dtype: s32, shape: [8], data: [0, 0, 0, 0, 1, 1, 1, 1]}
      - {dtype: f32, shape: [8], data: [0, 16777215, 0, 0, 8388608, 1, 1, 1]}
    expect:
      - {dtype: f32, shape: [2], data: [16777215, 8388611]}

  - name: scatter/f64-sum-keeps-every-bit
    rules: [scatter.order]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0],
            index_vector_dim: 1}
    inputs:
      - {dtype: f64, shape: [2], data: [0, 0]}
      - {dtype: s32, shape: [8], data: [0, 0, 0, 0, 1, 1, 1, 1]}
      - {dtype: f64, shape: [8], data: [0, 9007199254740991, 0, 0, 4503599627370496, 1, 1, 1]}
    expect:
      - {dtype: f64, shape: [2], data: [9007199254740991, 4503599627370499]}

  - name: scatter/f16-sum-keeps-every-bit
    rules: [scatter.order]
    op: scatter
    attrs: {combiner: add, inserted_window_dims: [0], scatter_dims_to_operand_dims: [0],
            index_vector_dim: 1}
    inputs:
      - {dtype: f16, shape: [2], data: [0, 0]}
      - {dtype: s32, shape: [8], data: [0, 0, 0, 0, 1, 1, 1, 1]}
      - {dtype: f16, shape: [8], data: [0, 2047, 0, 0, 1024, 1, 1, 1]}
    expect:
      - {dtype: f16, shape: [2], data: [2047, 1027]}
