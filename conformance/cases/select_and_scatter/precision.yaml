# Sums that are exact in every order, and that a narrower operand or accumulator gets wrong.
# The first has a lone term with every bit set, and the second a large term and three ones.
format: 1
cases:
  - name: select_and_scatter/f32-sum-keeps-every-bit
    rules: [select_and_scatter.combine]
    op: select_and_scatter
    attrs: {window_dimensions: [1, 4]}
    inputs:
      - {dtype: f32, shape: [2, 7], data: [[1, 2, 3, 9, 3, 2, 1], [1, 2, 3, 9, 3, 2, 1]]}
      - {dtype: f32, shape: [2, 4], data: [[0, 16777215, 0, 0], [8388608, 1, 1, 1]]}
      - {dtype: f32, shape: [], data: 0}
    expect:
      - {dtype: f32, shape: [2, 7], data:
          [[0, 0, 0, 16777215, 0, 0, 0], [0, 0, 0, 8388611, 0, 0, 0]]}

  - name: select_and_scatter/f64-sum-keeps-every-bit
    rules: [select_and_scatter.combine]
    op: select_and_scatter
    attrs: {window_dimensions: [1, 4]}
    inputs:
      - {dtype: f64, shape: [2, 7], data: [[1, 2, 3, 9, 3, 2, 1], [1, 2, 3, 9, 3, 2, 1]]}
      - {dtype: f64, shape: [2, 4], data: [[0, 9007199254740991, 0, 0], [4503599627370496, 1, 1, 1]]}
      - {dtype: f64, shape: [], data: 0}
    expect:
      - {dtype: f64, shape: [2, 7], data:
          [[0, 0, 0, 9007199254740991, 0, 0, 0], [0, 0, 0, 4503599627370499, 0, 0, 0]]}

  - name: select_and_scatter/f16-sum-keeps-every-bit
    rules: [select_and_scatter.combine]
    op: select_and_scatter
    attrs: {window_dimensions: [1, 4]}
    inputs:
      - {dtype: f16, shape: [2, 7], data: [[1, 2, 3, 9, 3, 2, 1], [1, 2, 3, 9, 3, 2, 1]]}
      - {dtype: f16, shape: [2, 4], data: [[0, 2047, 0, 0], [1024, 1, 1, 1]]}
      - {dtype: f16, shape: [], data: 0}
    expect:
      - {dtype: f16, shape: [2, 7], data:
          [[0, 0, 0, 2047, 0, 0, 0], [0, 0, 0, 1027, 0, 0, 0]]}
