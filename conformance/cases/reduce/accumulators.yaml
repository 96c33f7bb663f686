# Sums that are exact in the accumulator, and not in the element type.
format: 1
cases:
  - name: reduce/f16-in-f32
    rules: [reduce.accumulate-in]
    op: reduce
    attrs: {combiner: add, dimensions: [0], accumulate_in: f32}
    inputs:
      - {dtype: f16, shape: [3], data: [2048, 1, 1]}
      - {dtype: f16, shape: [], data: 0}
    expect:
      - {dtype: f16, shape: [], data: 2050}

  # Near 5,000 the bf16 numbers are 32 apart.
  - name: reduce/bf16-ones-in-f32
    rules: [reduce.accumulate-in]
    op: reduce
    attrs: {combiner: add, dimensions: [0], accumulate_in: f32}
    inputs:
      - {dtype: bf16, shape: [5000, 2], fill: 1}
      - {dtype: bf16, shape: [], data: 0}
    expect:
      - {dtype: bf16, shape: [2], data: [4992, 4992]}

  - name: reduce/f32-in-f64
    rules: [reduce.accumulate-in]
    op: reduce
    attrs: {combiner: add, dimensions: [0], accumulate_in: f64}
    inputs:
      - {dtype: f32, shape: [3], data: [16777216, 1, 1]}
      - {dtype: f32, shape: [], data: 0}
    expect:
      - {dtype: f32, shape: [], data: 16777218}

  - name: reduce/no-elements-in-f32
    rules: [reduce.accumulate-in, reduce.empty]
    op: reduce
    attrs: {combiner: add, dimensions: [0], accumulate_in: f32}
    inputs:
      - {dtype: f16, shape: [0], data: []}
      - {dtype: f16, shape: [], bits: 0x8000}
    expect:
      - {dtype: f16, shape: [], bits: 0x8000}

  - name: reduce/integers-in-f32
    rules: [reduce.accumulator-type]
    op: reduce
    attrs: {combiner: add, dimensions: [0], accumulate_in: f32}
    inputs:
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [], fill: 0}
    expect_error: invalid
