# onnxruntime 1.32.0 on the CPU.
# A reason names a fault of docs/faults/onnxruntime.md. One that starts with "Not a fault" is
# explained in docs/systems.md.
format: 1
expectations:
  - cases:
      - scatter/4096-f32-rows-add-into-one
      - nd4j.scatter_add/many-rows-into-one-without-lock
      - nd4j.scatter_nd_add/many-duplicates-without-lock
    verdict: fail
    reason: ScatterND loses colliding updates
    flaky: true
  - cases:
      - select/keeps-every-bit
      - select/other-branch-leaves-no-trace
      - nd4j.select/picked-bits-are-kept
      - nd4j.where/picked-bits-are-kept
    verdict: fail
    reason: Where turns -0 into +0
  - cases: reduce_window/padding-is-not-zero
    verdict: fail
    reason: MaxPool turns -inf into the lowest finite number
  - cases:
      - scatter/maximum-keeps-a-nan-update
      - scatter/minimum-keeps-a-nan-operand
      - nd4j.scatter_max/nan-stays-and-zeros-are-ordered
      - nd4j.scatter_min/nan-stays-and-zeros-are-ordered
      - nd4j.scatter_update/maximum-keeps-nan
      - reduce/nan-is-not-lost
    verdict: fail
    reason: ScatterND and ReduceMax drop a NaN
  - cases: divide/lowest-by-minus-one
    verdict: crash
    reason: The lowest integer divided by -1 kills the process
  - cases: reduce/s64-sum-is-not-taken-in-floats
    verdict: fail
    reason: ReduceSum rounds 64-bit integers
  - cases: dot_general/u8-times-s8
    verdict: fail
    reason: "Not a fault: ONNX Runtime documents that a product of u8 and s8 saturates."
  - cases: fft/real-of-prime-length-67
    verdict: fail
    reason: A DFT is inaccurate unless its length is a power of two.
  - cases:
      - logistic/f32-ordinary-values
      - logistic/far-negative-tail
    verdict: fail
    reason: "Not a fault: Sigmoid has a small absolute error, and ONNX promises no accuracy."
