format: 1
cases:
  - name: reverse/reverse-1-3
    semantics: xla
    op: reverse
    attrs: {dimensions: [0, 1]}
    inputs:
      - {dtype: s32, shape: [1, 2], data: [[0, 1]]}
    expect:
      - {dtype: s32, shape: [1, 2], data: [[1, 0]]}
    notes:
      observed:
        - {dtype: s32, shape: [1, 2], data: [[0, 1]]}
      verdict: fail
      detail: |
        result 0: 2 of the 2 elements of s32[1,2] differ
          at [0,0]: expected 1, actual 0
          at [0,1]: expected 0, actual 1
      backend: released
      version: 2
      seed: 1
      case: 3
      ops: reverse
      features: rank over 1
