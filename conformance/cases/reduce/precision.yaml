# Sums that are exact in every order, and that a narrower operand or accumulator gets wrong.
# The first has a lone term with every bit set, and the second a large term and three ones.
format: 1
cases:
  - name: reduce/f32-sum-keeps-every-bit
    rules: [reduce.fold]
    op: reduce
    attrs: {combiner: add, dimensions: [1]}
    inputs:
      - {dtype: f32, shape: [2, 4], data: [[0, 16777215, 0, 0], [8388608, 1, 1, 1]]}
      - {dtype: f32, shape: [], data: 0}
    expect:
      - {dtype: f32, shape: [2], data: [16777215, 8388611]}

  - name: reduce/f64-sum-keeps-every-bit
    rules: [reduce.fold]
    op: reduce
    attrs: {combiner: add, dimensions: [1]}
    inputs:
      - {dtype: f64, shape: [2, 4], data: [[0, 9007199254740991, 0, 0], [4503599627370496, 1, 1, 1]]}
      - {dtype: f64, shape: [], data: 0}
    expect:
      - {dtype: f64, shape: [2], data: [9007199254740991, 4503599627370499]}

  - name: reduce/f16-sum-keeps-every-bit
    rules: [reduce.fold]
    op: reduce
    attrs: {combiner: add, dimensions: [1]}
    inputs:
      - {dtype: f16, shape: [2, 4], data: [[0, 2047, 0, 0], [1024, 1, 1, 1]]}
      - {dtype: f16, shape: [], data: 0}
    expect:
      - {dtype: f16, shape: [2], data: [2047, 1027]}
