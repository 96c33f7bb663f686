format: 1
cases:
  - name: transpose/transpose-1-267
    semantics: xla
    op: transpose
    attrs: {permutation: [0]}
    inputs:
      - {dtype: s32, shape: [601], file: transpose-1-267.0.npy}
    expect:
      - {dtype: s32, shape: [601], file: transpose-1-267.1.npy}
    notes:
      observed:
        - {dtype: s32, shape: [601], fill: 0}
      verdict: fail
      detail: |
        result 0: 1 of the 601 elements of s32[601] differ
          at [600]: expected 1, actual 0
      backend: released
      version: 1
      seed: 1
      case: 267
