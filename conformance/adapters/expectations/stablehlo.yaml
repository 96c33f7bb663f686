# StableHLO 1.17.0 in jaxlib 0.10.2, on x86-64.
# A reason names a fault of docs/faults/stablehlo.md. One that starts with "Not a fault" is
# explained in docs/systems.md.
format: 1
expectations:
  - cases:
      - dynamic_slice/u*-start-is-not-signed
      - dynamic_update_slice/u*-start-is-not-signed
      - gather/u*-index-is-not-signed
      - gather/u4-slice-passes-the-largest-index
      - nd4j.scatter_add/u8-index-is-not-read-as-signed
      - nd4j.scatter_max/u2-bound-does-not-wrap
      - nd4j.scatter_mul/u4-bound-does-not-wrap
      - nd4j.scatter_nd/u8-index-is-not-read-as-signed
      - nd4j.scatter_nd_sub/u4-bound-does-not-wrap
      - nd4j.scatter_nd_update/u2-flat-offset-does-not-wrap
      - nd4j.scatter_upd/u4-index-is-not-read-as-signed
      - scatter/colliding-bytes-do-not-carry-into-neighbours
      - scatter/u*-index-plus-offset-does-not-wrap
      - scatter/u*-window-passes-the-largest-index
      - scatter/u8-bound-is-not-zero
      - scatter/u8-index-is-not-read-as-signed
      - scatter/u16-largest-index-is-not-minus-one
      - scatter/u32-window-end-does-not-wrap
      - scatter/u64-large-indices-are-skipped
    verdict: fail
    reason: Unsigned indices are read as signed.
  - cases:
      - scatter/operand-is-its-own-indices
      - scatter/operand-is-its-own-updates
      - scatter/operand-is-read-after-the-scatter
    verdict: fail
    reason: Scatter overwrites its operand.
  - cases:
      - compare/total-order-ascends
      - compare/total-order-equates-equal-bits
      - select_and_scatter/select-by-total-order
      - sort/total-order-places-nans-and-zeros
    verdict: fail
    reason: TOTALORDER is ignored.

  - cases:
      - divide/signed-by-zero
      - divide/unsigned-by-zero-is-all-ones
      - nd4j.scatter_div/integer-edges-do-not-trap
      - remainder/by-zero-and-overflow
      - scatter/divide-by-zero-and-overflow
      - scatter/reverse-divide-by-a-zero-operand
    verdict: crash
    reason: "Not a fault: StableHLO leaves integer division by zero open."
  - cases:
      - reduce/f16-is-summed-in-f32
      - reduce/wider-computation-does-not-wrap
      - reduce_window/wider-computation-does-not-wrap
      - scatter/wider-float-computation-widens-the-result
      - scatter/wider-integer-computation-does-not-wrap
      - select_and_scatter/wider-computation-widens-the-result
    verdict: crash
    reason: "Crashes: a computation in a wider type than its operand."
  - cases:
      - compare/complex-order-is-lexicographic
      - select_and_scatter/complex-orders-by-real-part-first
    verdict: crash
    reason: "Not a fault: StableHLO plans to drop the order of complex numbers."
  - cases:
      - gather/collapsed-size-0-gives-zeros
      - gather/empty-operand-gives-zeros
    verdict: crash
    reason: "Not a fault: StableHLO leaves a read past the operand open."
  - cases: reduce_window/cropping-past-the-operand-gives-no-windows
    verdict: crash
    reason: "Crashes: reduce_window that crops more than the operand has."
  - cases:
      - convolution/3x3-layer-bf16-into-f32
      - convolution/bf16-into-f32
      - convolution/s8-into-s32
    verdict: fail
    reason: A convolution into a wider type sums in the narrow one.
  - cases:
      - top_k/minus-zero-is-below-zero
      - top_k/nan-of-each-sign
    verdict: fail
    reason: TOTALORDER is ignored.
  - cases:
      - convolution/no-input-features-gives-zeros
      - dot_general/empty-contraction-is-zero
    verdict: crash
    reason: "Crashes: a product without terms."
  - cases:
      - fft/forward
      - fft/generic-form
      - fft/hlo-text
      - fft/infinity-spoils-only-its-own-transform
      - fft/inverse-divides-by-the-length
      - fft/inverse-of-three-axes
      - fft/leading-axes-are-batches
      - fft/length-256
      - fft/length-one
      - fft/prime-length
      - fft/real-halves-only-the-last-axis
      - fft/real-of-even-length
      - fft/real-of-prime-length-67
      - fft/stablehlo-text
      - fft/to-real-ignores-two-imaginary-parts
      - fft/to-real-of-even-length
      - fft/to-real-of-odd-length
      - fft/to-real-of-two-axes
      - fft/two-axes
    verdict: crash
    reason: "Crashes: fft of f32 or c64."
  - cases:
      - triangular_solve/batches
      - triangular_solve/zero-on-the-diagonal
    verdict: crash
    reason: "Crashes: triangular_solve of a batch of matrices."
