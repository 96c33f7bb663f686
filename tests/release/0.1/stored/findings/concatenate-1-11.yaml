format: 1
cases:
  - name: concatenate/concatenate-1-11
    semantics: xla
    op: concatenate
    attrs: {dimension: 0}
    inputs:
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [0]}
      - {dtype: s32, shape: [1], data: [0]}
    expect:
      - {dtype: s32, shape: [3], data: [0, 0, 0]}
    notes:
      observed:
        - {dtype: s32, shape: [2], data: [0, 0]}
      verdict: fail
      detail: expected results (s32[3]), actual (s32[2])
      backend: released
      version: 1
      seed: 1
      case: 11
