# Sums that are exact in the accumulator, and not in the element type.
format: 1
cases:
  # Near 5,000 the bf16 numbers are 32 apart.
  - name: gather_scatter/bf16-hub-in-f32
    rules: [gather_scatter.accumulate-in]
    op: gather_scatter
    attrs: {accumulate_in: f32}
    inputs:
      - {dtype: bf16, shape: [2, 1], fill: 0}
      - {dtype: bf16, shape: [1, 1], fill: 1}
      - {dtype: s32, shape: [5000], fill: 0}
      - {dtype: s32, shape: [5000], fill: 0}
    expect:
      - {dtype: bf16, shape: [2, 1], data: [[4992], [0]]}

  # 17 squared is 289, which bf16 would round to 288.
  - name: gather_scatter/products-in-f32
    rules: [gather_scatter.accumulate-in, gather_scatter.weights]
    op: gather_scatter
    attrs: {accumulate_in: f32}
    inputs:
      - {dtype: bf16, shape: [1], data: [-288]}
      - {dtype: bf16, shape: [1], data: [17]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: bf16, shape: [1], data: [17]}
    expect:
      - {dtype: bf16, shape: [1], data: [1]}

  - name: gather_scatter/an-untouched-nan-is-not-converted
    rules: [gather_scatter.accumulate-in, gather_scatter.untouched]
    op: gather_scatter
    attrs: {accumulate_in: f32}
    inputs:
      - {dtype: f16, shape: [2], bits: [0xfe01, 0x3c00]}
      - {dtype: f16, shape: [1], data: [1]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [1]}
    expect:
      - {dtype: f16, shape: [2], bits: [0xfe01, 0x4000]}
