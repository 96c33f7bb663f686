format: 1
expectations:
  - cases: reverse/model-1
    verdict: fail
    reason: "result 0: 20 of the 20 elements of f32[5,4] differ"
  - cases: concatenate/model-1
    verdict: fail
    reason: "expected results (f32[15,4]), actual (f32[10,4])"
  - cases: concatenate/concatenate-1-11
    verdict: fail
    reason: "expected results (s32[3]), actual (s32[2])"
  - cases: reverse/reverse-1-415
    verdict: fail
    reason: "result 0: 2 of the 2 elements of s32[1,2] differ"
  - cases: reverse/reverse-1-7
    verdict: fail
    reason: "result 0: 2 of the 2 elements of s32[2,1] differ"
  - cases: transpose/transpose-1-267
    verdict: fail
    reason: "result 0: 1 of the 601 elements of s32[601] differ"
