format: 1
cases:
  - name: gather_scatter/gather_scatter-1-0
    semantics: xla
    op: gather_scatter
    attrs: {combiner: add}
    inputs:
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [1]}
      - {dtype: s32, shape: [2], data: [0, 0]}
      - {dtype: s32, shape: [2], data: [0, 0]}
    expect:
      - {dtype: s32, shape: [1], data: [2]}
    notes:
      observed:
        - {dtype: s32, shape: [1], data: [1]}
      verdict: fail
      detail: |
        result 0: 1 of the 1 elements of s32[1] differ
          at [0]: expected 2, actual 1
      backend: released
      version: 2
      seed: 1
      case: 0
      ops: gather_scatter
      features: "combiner: add"
