# jaxlib 0.10.2 on an x86-64 CPU.
# A reason names a fault of docs/faults/xla.md. One that starts with "Not a fault" is
# explained in docs/systems.md.
format: 1
expectations:
  - cases: slice/largest-stride-takes-the-first
    verdict: fail
    reason: A huge stride loses the first element.
  - cases: select_and_scatter/padding-keeps-ties-in-row-major-order
    verdict: fail
    reason: Padding changes who wins a tie.
  - cases:
      - dynamic_update_slice/s8-update-passes-the-largest-start
      - scatter/s2-window-passes-the-largest-index
      - scatter/s8-window-passes-the-largest-index
      - scatter/s16-window-passes-the-largest-index
      - scatter/u16-window-passes-the-largest-index
    # dynamic_update_slice writes outside its result.
    verdict: [fail, crash]
    reason: Bounds wrap in a narrow index type.
  - cases:
      - call/fusion-keeps-the-clamp-between-two-slices
      - dynamic_slice/first-of-two-clamps-is-kept
      - dynamic_slice/second-of-two-clamps-is-kept
      - dynamic_slice/stablehlo-pretty-and-generic
      - dynamic_update_slice/nested-updates-keep-both-clamps
    verdict: fail
    reason: Nested dynamic slices lose a clamp.
  - cases:
      - nd4j.scatter_nd_add/empty-index-vectors-reach-all-of-x
      - nd4j.scatter_nd_sub/empty-index-vectors-reach-all-of-x
      - scatter/empty-index-vector-starts-at-zero
    verdict: fail
    reason: An empty index vector loses updates.
  - cases:
      - maximum/complex-is-lexicographic
      - nd4j.maximum/complex-order
      - select_and_scatter/complex-orders-by-real-part-first
    verdict: fail
    reason: "Not a fault: StableHLO plans to drop the order of complex numbers."
  - cases: convert/f64-to-f16-rounds-once
    verdict: fail
    reason: "Not a fault: StableHLO does not say how f64 rounds to f16."
  - cases:
      - bitcast_convert/byte-splits-into-eight-preds
      - bitcast_convert/four-preds-join-into-a-u4
    verdict: fail
    reason: "Not a fault: StableHLO leaves the bits of a pred open."
  - cases: scatter/wider-float-computation-widens-the-result
    verdict: fail
    reason: A widening scatter keeps the narrow type.

  - cases: select_and_scatter/rank-0-operand-is-one-window
    verdict: crash
    reason: "Crashes and compile errors: select_and_scatter of rank 0."
  - cases: concatenate/s2-operands-end-inside-a-byte
    verdict: crash
    reason: "Crashes and compile errors: concatenate of s2."
  - cases: slice/largest-stride-does-not-overflow
    verdict: crash
    reason: "Crashes and compile errors: the extent of a slice overflows at the largest stride."
  - cases:
      - bitcast_convert/c128-splits-real-part-first
      - bitcast_convert/two-c64-join-into-a-c128
    verdict: [error, crash]
    reason: "Crashes and compile errors: bitcasts between c64 and c128."
  - cases: gather/batch-coordinate-passes-the-index-type
    verdict: error
    reason: "Crashes and compile errors: batched gather with s4 indices."
  - cases:
      - nd4j.scatter_nd/empty-shape-sums-into-a-scalar
      - scatter/rank-0-operand-takes-every-update
    verdict: error
    reason: "Crashes and compile errors: scatter into rank 0."
  - cases: scatter/two-float-operands-keep-their-precisions
    verdict: error
    reason: "Crashes and compile errors: scatter of an f64 and an f32 operand."
  - cases: map/each-element-runs-its-own-loop
    verdict: error
    reason: "Crashes and compile errors: while inside map."
  - cases:
      - reduce/f16-is-summed-in-f32
      - reduce/wider-computation-does-not-wrap
      - reduce_window/wider-computation-does-not-wrap
      - scatter/wider-integer-computation-does-not-wrap
      - select_and_scatter/wider-computation-widens-the-result
    verdict: error
    reason: "Crashes and compile errors: a computation in a wider type than its operand."
  - cases:
      - map/region-uses-an-outer-value
      - program/reducer-uses-an-outer-value
    verdict: error
    reason: "Not a fault: XLA does not implement a map or reduce that uses an outer value."
  - cases: bitcast_convert/two-splits-add-two-axes
    verdict: error
    reason: "Crashes and compile errors: two bitcasts in a row that each change the width."
  - cases: convolution/cropped-row-is-replaced-by-padding
    verdict: fail
    reason: A convolution that crops one end and pads the other returns garbage.
  - cases:
      - convolution/infinity-stays-in-its-feature-group
      - convolution/nan-stays-in-its-batch-group
    verdict: fail
    reason: A NaN leaks from one group of a convolution into the others.
  - cases: power/exponents-of-64-and-more
    verdict: fail
    reason: An integer 0 to the power of 64 is 1.
  - cases:
      - rng_bit_generator/philox-floats-are-bits
      - rng_bit_generator/philox-signed
    verdict: fail
    reason: rng_bit_generator gives u32 for any type of 32 bits.
  - cases: rng_bit_generator/state-of-32-bit-words
    verdict: error
    reason: "Not a fault: StableHLO allows only a state of u64."
  - cases:
      - program/einsum-has-too-few-letters
      - program/index-select-along-a-missing-axis
      - program/index-select-batches-pass-its-axis
      - program/reflectors-have-more-columns-than-rows
      - program/reflectors-have-more-scales-than-columns
    verdict: error
    reason: "Not a fault: the adapter takes a late refusal of an invalid program for an error."
  - cases:
      - while/first-step-passes-the-limit
      - while/limit-lies-less-than-a-step-behind
      - while/u64-counter-falls-by-wrapping
    verdict: [fail, crash]
    reason: The trips of a loop are miscounted.
  - cases: reduce_window/crop-is-kept-before-padding
    verdict: fail
    reason: A crop is lost before a padded window.
  - cases: dynamic_update_slice/update-is-a-slice-of-a-gather
    verdict: fail
    reason: An update in place reads its own writes.
  - cases: concatenate/constant-that-counts-from-minus-zero
    verdict: fail
    reason: Other wrong results.
