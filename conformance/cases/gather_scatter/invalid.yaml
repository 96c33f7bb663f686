# Inputs that break one constraint each.
format: 1
cases:
  - name: gather_scatter/no-targets
    rules: [gather_scatter.input-count]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/rows-differ
    rules: [gather_scatter.same-rows]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2, 3], fill: 0}
      - {dtype: f32, shape: [2, 4], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/scalar-operand
    rules: [gather_scatter.same-rows]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [], fill: 0}
      - {dtype: f32, shape: [], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/source-of-another-type
    rules: [gather_scatter.same-type]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f16, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/weights-of-another-type
    rules: [gather_scatter.same-type]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: f64, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/float-indices
    rules: [gather_scatter.index-type]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/more-targets-than-sources
    rules: [gather_scatter.same-edges]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [3], fill: 0}
    expect_error: invalid

  - name: gather_scatter/too-few-weights
    rules: [gather_scatter.same-edges]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: f32, shape: [1], fill: 0}
    expect_error: invalid

  - name: gather_scatter/edges-from-an-empty-source
    rules: [gather_scatter.source-has-rows]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [0], data: []}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/xor-of-floats
    rules: [gather_scatter.combiner-type]
    op: gather_scatter
    attrs: {combiner: xor}
    inputs:
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: f32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid

  - name: gather_scatter/integers-in-f32
    rules: [gather_scatter.accumulator-type]
    op: gather_scatter
    attrs: {accumulate_in: f32}
    inputs:
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [2], fill: 0}
    expect_error: invalid
