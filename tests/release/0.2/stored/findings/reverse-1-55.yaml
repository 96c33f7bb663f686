format: 1
cases:
  - name: reverse/reverse-1-55
    semantics: xla
    op: reverse
    attrs: {dimensions: [1, 0]}
    inputs:
      - {dtype: s32, shape: [2, 1], data: [[0], [1]]}
    expect:
      - {dtype: s32, shape: [2, 1], data: [[1], [0]]}
    notes:
      observed:
        - {dtype: s32, shape: [2, 1], data: [[0], [1]]}
      verdict: fail
      detail: |
        result 0: 2 of the 2 elements of s32[2,1] differ
          at [0,0]: expected 1, actual 0
          at [1,0]: expected 0, actual 1
      backend: released
      version: 2
      seed: 1
      case: 55
      ops: reverse
      features: axes out of order; rank over 1
