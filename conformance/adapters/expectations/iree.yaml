# IREE 3.14.0, llvm-cpu for a generic x86-64 CPU.
# A reason names a fault of docs/faults/iree.md. One that starts with "Not a fault" is
# explained in docs/systems.md.
format: 1
expectations:
  - cases:
      - gather_scatter/targets-are-skipped
      - nd4j.scatter_add/negative-and-wide-indices-are-skipped
      - nd4j.scatter_add/row-offset-does-not-wrap
      - nd4j.scatter_div/large-u64-indices-are-skipped
      - nd4j.scatter_max/negative-and-wide-indices-are-skipped
      - nd4j.scatter_min/large-u64-indices-are-skipped
      - nd4j.scatter_mul/negative-and-wide-indices-are-skipped
      - nd4j.scatter_nd/each-entry-is-held-to-its-own-axis
      - nd4j.scatter_nd_add/each-entry-is-held-to-its-own-axis
      - nd4j.scatter_nd_sub/each-entry-is-held-to-its-own-axis
      - nd4j.scatter_nd_update/each-entry-is-held-to-its-own-axis
      - nd4j.scatter_sub/large-u64-indices-are-skipped
      - nd4j.scatter_sub/s8-bound-does-not-wrap
      - nd4j.scatter_upd/negative-and-wide-indices-are-skipped
      - scatter/chained-scatters-keep-their-own-bounds
      - scatter/coordinates-do-not-cancel
      - scatter/far-index-is-not-clamped
      - scatter/negative-row-is-skipped
      - scatter/operand-is-its-own-updates
      - scatter/random-batched-histograms
      - scatter/random-rows-with-exact-sums
      - scatter/row-at-the-extent-is-skipped
      - scatter/row-past-its-batch-is-skipped
      - scatter/s32-row-offset-does-not-wrap
      - scatter/s64-index-is-not-cut-to-32-bits
      - scatter/s64-row-offset-does-not-wrap
      - scatter/s8-negative-index-is-not-read-as-unsigned
      - scatter/skipped-nan-and-infinity-leave-no-trace
      - scatter/skipped-update-is-not-a-zero
      - scatter/unique-promise-still-skips
    verdict: [fail, error, crash]
    reason: Scatter does not check its indices.
    flaky: true
  - cases:
      - gather/stablehlo-clamps-too
      - gather_scatter/sources-clamp
    verdict: [fail, crash]
    reason: A gather of whole rows does not clamp.
  - cases:
      - dynamic_slice/u64-start-is-not-signed
      - dynamic_update_slice/u64-start-is-not-signed
      - gather/u64-index-is-not-signed
    verdict: fail
    reason: u64 indices are read as signed.
  - cases:
      - dynamic_update_slice/update-is-a-slice-of-a-gather
      - dynamic_update_slice/update-overlaps-its-own-source
      - while/update-leaves-the-operand-unchanged
    verdict: [fail, error]
    reason: dynamic_update_slice reads its own writes.
  - cases:
      - select_and_scatter/pred-true-is-above-false
      - select_and_scatter/select-by-magnitude
      - select_and_scatter/signed-zeros-tie
    verdict: fail
    reason: select_and_scatter takes the last of a tie.
  - cases:
      - add/pred-is-or
      - nd4j.scatter_add/pred-is-or
      - scatter/pred-add-is-or
    verdict: fail
    reason: Adding preds is exclusive or.
  - cases:
      - maximum/complex-is-lexicographic
      - nd4j.maximum/complex-order
    verdict: fail
    reason: "Not a fault: StableHLO plans to drop the order of complex numbers."
  - cases: convert/f64-to-f16-rounds-once
    verdict: fail
    reason: "Not a fault: StableHLO does not say how f64 rounds to f16."
  - cases: is_finite/f8e4m3fn-top-exponent-is-finite
    verdict: fail
    reason: is_finite is false for every f8e4m3fn.
  - cases:
      - iota/type-without-zero-starts-with-nan
      - scatter/f8e8m0fnu-products-add-exponents
    verdict: fail
    reason: f8e8m0fnu arithmetic is wrong.
  - cases:
      - scatter/indexed-axis-is-also-a-window-axis
      - scatter/last-start-that-fits-is-applied
      - scatter/later-window-wins-an-overlap
      - scatter/overlapping-windows-in-f32
      - scatter/s16-extremes-are-skipped
      - scatter/s16-window-passes-the-largest-index
      - scatter/s32-window-end-does-not-overflow
      - scatter/s64-extremes-are-skipped
      - scatter/s64-index-plus-offset-does-not-wrap
      - scatter/s8-window-passes-the-largest-index
      - scatter/skipped-window-keeps-an-earlier-write
      - scatter/u16-largest-index-is-not-minus-one
      - scatter/u16-window-passes-the-largest-index
      - scatter/u32-window-end-does-not-wrap
      - scatter/u64-index-plus-offset-does-not-wrap
      - scatter/u64-large-indices-are-skipped
      - scatter/u8-index-is-not-read-as-signed
      - scatter/whole-windows-apply-in-turn
      - scatter/window-over-the-end-is-cropped
      - scatter/window-over-the-end-is-skipped
      - scatter/window-over-the-start-is-cropped
      - scatter/window-over-the-start-is-skipped
      - scatter/window-wholly-outside-is-skipped-by-element
    verdict: error
    reason: "Crashes and compile errors: scatter of a window along an indexed axis."
  - cases:
      - nd4j.scatter_update/columns-in-reverse
      - nd4j.scatter_update/index-runs-over-two-axes
      - nd4j.scatter_update/middle-axis-and-updates-of-lower-rank
      - nd4j.scatter_update/order-of-axes-does-not-transpose
      - nd4j.scatter_update/skipped-index-uses-up-its-slice
      - scatter/batching-axis-between-window-axes
      - scatter/block-does-not-spill-into-the-next-row
      - scatter/block-over-an-edge-is-cropped
      - scatter/block-over-an-edge-is-not-moved
      - scatter/blocks-at-column-index-vectors
      - scatter/blocks-past-the-end-are-skipped
      - scatter/cropped-block-does-not-spill-into-the-next-row
      - scatter/cropped-window-stays-in-its-batch
      - scatter/every-dimension-number-at-once
      - scatter/index-map-skips-the-middle-axis
      - scatter/index-map-swaps-the-axes-of-a-block
      - scatter/negative-blocks-are-skipped
      - scatter/overlapping-blocks-add-up
      - scatter/random-cropped-blocks
      - scatter/random-overlapping-blocks
      - scatter/unsigned-blocks-past-the-end-are-skipped
      - scatter/window-does-not-spill-into-the-next-batch
    verdict: error
    reason: "Crashes and compile errors: scatter of blocks, or with a window axis between indexed axes."
  - cases:
      - scatter/batching-with-an-empty-index-vector
      - scatter/empty-windows-change-nothing
      - scatter/inserted-axis-without-an-index-stays-at-zero
      - scatter/window-narrower-than-the-row
    verdict: error
    reason: "Crashes and compile errors: scatter of a window narrower than its axis."
  - cases:
      - nd4j.scatter_nd_add/empty-index-vectors-reach-all-of-x
      - nd4j.scatter_nd_add/no-positions
      - scatter/empty-index-vector-starts-at-zero
      - scatter/empty-index-vector-with-an-inserted-axis
    verdict: error
    reason: "Crashes and compile errors: scatter with an empty index vector."
  - cases:
      - nd4j.scatter_add/no-indices
      - nd4j.scatter_div/no-indices
      - nd4j.scatter_nd/no-positions-give-zeros
      - nd4j.scatter_nd_sub/no-positions
      - nd4j.scatter_nd_update/no-positions
      - nd4j.scatter_upd/no-indices
      - scatter/no-indices-copy-the-operand
      - scatter/no-rows-copy-the-operand
    verdict: crash
    reason: "Crashes and compile errors: scatter with no indices."
  - cases: scatter/rank-0-operand-takes-every-update
    verdict: crash
    reason: "Crashes and compile errors: scatter into rank 0."
  - cases:
      - gather/batching-axis-follows-the-index-vector
      - gather/stablehlo-batching-with-index-vector-dim-left-out
    verdict: crash
    reason: "Crashes and compile errors: gather with a batching axis after the index vector."
  - cases: dynamic_slice/scalar-has-no-starts
    verdict: crash
    reason: "Crashes and compile errors: dynamic_slice of rank 0."
    flaky: true
  - cases:
      - select_and_scatter/large-result-is-filled-with-init
      - select_and_scatter/stride-past-32-bits
    verdict: error
    reason: "Crashes and compile errors: select_and_scatter with a stride past the operand."
  - cases: sort/stablehlo-defaults-to-the-last-axis
    verdict: error
    reason: "Crashes and compile errors: sort along dimension -1."
  - cases:
      - slice/largest-stride-does-not-overflow
      - slice/largest-stride-takes-the-first
    verdict: error
    reason: "Crashes and compile errors: the extent of a slice overflows at the largest stride."
  - cases: pad/amounts-are-not-cut-to-32-bits
    verdict: [error, crash, timeout]
    reason: "Not a fault: this pad needs 16 GiB, because IREE pads before it crops."
    flaky: true
  - cases: concatenate/3073-operands
    verdict: timeout
    reason: "Not a fault: compiling 3,073 operands takes longer than the run's time-out."
    flaky: true
  - cases:
      - bitcast_convert/c128-splits-real-part-first
      - bitcast_convert/two-c64-join-into-a-c128
    verdict: crash
    reason: "Crashes and compile errors: bitcast between c64 and c128."
  - cases: bitcast_convert/halves-are-swapped-between-two-bitcasts
    verdict: error
    reason: "Crashes and compile errors: reverse between a splitting and a joining bitcast."
  - cases:
      - nd4j.zeros_as/complex-scalar
      - program/lone-dense-element-fills-the-tensor
    verdict: error
    reason: "Crashes and compile errors: a c128 filled with one value."
  - cases:
      - abs/fnuz-nan-does-not-become-zero
      - abs/small-float-loses-the-sign-of-zero
    verdict: error
    reason: "Crashes and compile errors: abs of an 8-bit float."
  - cases:
      - reduce/f16-is-summed-in-f32
      - reduce/wider-computation-does-not-wrap
      - reduce_window/wider-computation-does-not-wrap
      - scatter/wider-float-computation-widens-the-result
      - scatter/wider-integer-computation-does-not-wrap
    verdict: error
    reason: "Crashes and compile errors: a computation in a wider type than its operand."
  - cases: map/each-element-runs-its-own-loop
    verdict: error
    reason: "Crashes and compile errors: while inside map."
  - cases: while/false-at-once-gives-the-operands
    verdict: crash
    reason: "Crashes and compile errors: while whose body returns constants."
  - cases:
      - convolution/generic-form
      - convolution/hlo-text
      - convolution/stablehlo-text
    verdict: fail
    reason: A convolution with groups ignores its reversal.
  - cases:
      - dot_general/u8-times-s8
      - top_k/unsigned
    verdict: fail
    reason: Products and top_k read u8 as signed.
  - cases: dot_general/pred-is-an-or-of-ands
    verdict: fail
    reason: Adding preds is exclusive or.
  - cases:
      - program/index-select-batches-pass-its-axis
      - program/shape-assertion-fails
    verdict: fail
    reason: "Not a fault: IREE does not promise to refuse these invalid programs."
  - cases: power/exponents-of-64-and-more
    verdict: fail
    reason: An integer 0 to the power of 64 is 1.
  - cases:
      - power/base-near-one-and-large-exponent
      - power/f64
    verdict: fail
    reason: "Not a fault: StableHLO promises no accuracy for a large power."
  - cases:
      - power/f32-ordinary-values
      - power/negative-bases-and-infinite-exponents
      - power/one-even-beside-nan
      - power/zero-and-infinite-bases
      - zeta/poles-and-domain
    verdict: fail
    reason: power gives NaN for a negative base, and for 0^0.
  - cases:
      - cosine/f32-ordinary-values
      - sine/f16
      - sine/f32-ordinary-values
      - sine/huge-arguments
      - sine/near-multiples-of-pi
      - sine/special-values
      - tan/f32-ordinary-values
      - tan/near-its-poles
      - tan/special-values
    verdict: fail
    reason: sine, cosine and tan are wrong for large arguments.
  - cases: cbrt/special-values
    verdict: fail
    reason: cbrt of an infinity is NaN.
  - cases:
      - atan2/infinities-and-nan
      - atan2/zeros-choose-the-half-plane
    verdict: fail
    reason: atan2 of two zeros or two infinities is NaN.
  - cases:
      - top_k/minus-zero-is-below-zero
      - top_k/nan-of-each-sign
    verdict: fail
    reason: "Not a fault: chlo.top_k does not say where NaN and -0 belong."
  - cases: convolution/each-tensor-in-its-own-layout
    verdict: error
    reason: "Crashes and compile errors: a convolution in an unusual layout."
  - cases: dot_general/empty-contraction-is-zero
    verdict: crash
    reason: "Crashes and compile errors: a product without terms."
  - cases: top_k/pred
    verdict: error
    reason: "Crashes and compile errors: top_k of pred."
  - cases: sqrt/f8e4m3fn
    verdict: error
    reason: "Crashes and compile errors: a function of an 8-bit float."
  - cases:
      - program/einsum-has-too-few-letters
      - program/index-select-along-a-missing-axis
      - program/reflectors-have-more-columns-than-rows
      - program/reflectors-have-more-scales-than-columns
      - program/static-extent-beside-a-dynamic-one-differs
    verdict: error
    reason: "Not a fault: the adapter takes a late refusal of an invalid program for an error."
  - cases: program/einsum-with-a-batch-and-a-lone-axis
    verdict: error
    reason: "Crashes and compile errors: an einsum that sums an axis of one operand alone."
