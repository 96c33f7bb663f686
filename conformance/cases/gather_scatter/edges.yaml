# Which rows meet, and how they combine.
format: 1
cases:
  - name: gather_scatter/weighted-rows
    rules: [gather_scatter.combine, gather_scatter.weights, gather_scatter.untouched]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [3, 2], data: [[0, 0], [5, 5], [1, 1]]}
      - {dtype: f32, shape: [2, 2], data: [[1, 2], [30, 40]]}
      - {dtype: s32, shape: [3], data: [1, 0, 1]}
      - {dtype: s32, shape: [3], data: [2, 2, 0]}
      - {dtype: f32, shape: [3], data: [1, 10, 2]}
    expect:
      - {dtype: f32, shape: [3, 2], data: [[60, 80], [5, 5], [41, 61]]}

  - name: gather_scatter/bags-of-a-table
    rules: [gather_scatter.combine]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [2, 2], fill: 0}
      - {dtype: f32, shape: [3, 2], data: [[1, 2], [10, 20], [100, 200]]}
      - {dtype: s64, shape: [2, 2], data: [[0, 2], [1, 1]]}
      - {dtype: u8, shape: [2, 2], data: [[0, 0], [1, 1]]}
    expect:
      - {dtype: f32, shape: [2, 2], data: [[101, 202], [20, 40]]}

  - name: gather_scatter/maximum-of-neighbours
    rules: [gather_scatter.combine]
    op: gather_scatter
    attrs: {combiner: maximum}
    inputs:
      - {dtype: s32, shape: [2, 2], data: [[-9, 7], [-9, -9]]}
      - {dtype: s32, shape: [2, 2], data: [[-1, 3], [-4, 5]]}
      - {dtype: s32, shape: [3], data: [0, 1, 1]}
      - {dtype: s32, shape: [3], data: [0, 0, 1]}
    expect:
      - {dtype: s32, shape: [2, 2], data: [[-1, 7], [-4, 5]]}

  - name: gather_scatter/rows-of-rank-0
    rules: [gather_scatter.combine]
    op: gather_scatter
    inputs:
      - {dtype: s32, shape: [2], data: [1, 2]}
      - {dtype: s32, shape: [3], data: [10, 20, 30]}
      - {dtype: s32, shape: [3], data: [2, 2, 0]}
      - {dtype: s32, shape: [3], data: [1, 0, 1]}
    expect:
      - {dtype: s32, shape: [2], data: [31, 42]}

  - name: gather_scatter/rows-of-rank-2
    rules: [gather_scatter.combine, gather_scatter.weights]
    op: gather_scatter
    inputs:
      - {dtype: s32, shape: [1, 2, 2], fill: 0}
      - {dtype: s32, shape: [2, 2, 2], data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
      - {dtype: s32, shape: [2], data: [1, 0]}
      - {dtype: s32, shape: [2], data: [0, 0]}
      - {dtype: s32, shape: [2], data: [10, -1]}
    expect:
      - {dtype: s32, shape: [1, 2, 2], data: [[[49, 58], [67, 76]]]}

  - name: gather_scatter/the-last-edge-replaces
    rules: [gather_scatter.order]
    op: gather_scatter
    attrs: {combiner: replace}
    inputs:
      - {dtype: s32, shape: [2], fill: 0}
      - {dtype: s32, shape: [3], data: [10, 20, 30]}
      - {dtype: s32, shape: [3], data: [2, 0, 1]}
      - {dtype: s32, shape: [3], data: [1, 1, 0]}
    expect:
      - {dtype: s32, shape: [2], data: [20, 10]}

  # 2^24 + 1 rounds back to 2^24, so the 1 is lost.
  - name: gather_scatter/a-sum-rounds-in-order
    rules: [gather_scatter.order]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [1], fill: 0}
      - {dtype: f32, shape: [3], data: [1, 16777216, -16777216]}
      - {dtype: s32, shape: [3], data: [1, 0, 2]}
      - {dtype: s32, shape: [3], data: [0, 0, 0]}
    expect:
      - {dtype: f32, shape: [1], data: [0]}

  # 4097 squared is 16785409, which rounds to 16785408. A fused multiply-add would give 1.
  # The second column cancels nothing, so it holds any back end to one answer.
  - name: gather_scatter/a-product-rounds-before-it-is-added
    rules: [gather_scatter.weights]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [1, 2], data: [[-16785408, 1]]}
      - {dtype: f32, shape: [1, 2], data: [[4097, 2]]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: f32, shape: [1], data: [4097]}
    expect:
      - {dtype: f32, shape: [1, 2], data: [[0, 8195]]}

  - name: gather_scatter/sources-clamp
    rules: [gather_scatter.from-clamps]
    op: gather_scatter
    inputs:
      - {dtype: s32, shape: [3], fill: 0}
      - {dtype: s32, shape: [3], data: [10, 20, 30]}
      - {dtype: s32, shape: [3], data: [-1, 3, 2147483647]}
      - {dtype: s32, shape: [3], data: [0, 1, 2]}
    expect:
      - {dtype: s32, shape: [3], data: [10, 30, 30]}

  - name: gather_scatter/targets-are-skipped
    rules: [gather_scatter.to-skips]
    op: gather_scatter
    inputs:
      - {dtype: s32, shape: [2], data: [1, 2]}
      - {dtype: s32, shape: [2], data: [10, 20]}
      - {dtype: s64, shape: [4], data: [0, 1, 1, 0]}
      - {dtype: s64, shape: [4], data: [-1, 2, 1, 4294967296]}
    expect:
      - {dtype: s32, shape: [2], data: [1, 22]}

  - name: gather_scatter/an-untouched-row-keeps-its-bits
    rules: [gather_scatter.untouched]
    op: gather_scatter
    inputs:
      - {dtype: f32, shape: [3], bits: [0x7fc00001, 0x80000000, 0x3f800000]}
      - {dtype: f32, shape: [1], data: [1]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [2]}
    expect:
      - {dtype: f32, shape: [3], bits: [0x7fc00001, 0x80000000, 0x40000000]}

  - name: gather_scatter/no-edges-and-no-source
    rules: [gather_scatter.untouched, gather_scatter.source-has-rows]
    op: gather_scatter
    inputs:
      - {dtype: s32, shape: [2], data: [1, 2]}
      - {dtype: s32, shape: [0], data: []}
      - {dtype: s32, shape: [0], data: []}
      - {dtype: s32, shape: [0], data: []}
    expect:
      - {dtype: s32, shape: [2], data: [1, 2]}
