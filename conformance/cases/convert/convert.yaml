# Conversions between kinds of element, and the edges of each float format.
format: 1
cases:
  - name: convert/narrower-integer-wraps
    rules: [convert.integer-to-integer]
    op: convert
    attrs: {dtype: s8}
    inputs:
      - {dtype: s32, shape: [4], data: [127, 128, -129, 511]}
    expect:
      - {dtype: s8, shape: [4], data: [127, -128, 127, -1]}

  - name: convert/signed-to-wider-unsigned-extends-the-sign
    rules: [convert.integer-to-integer]
    op: convert
    attrs: {dtype: u64}
    inputs:
      - {dtype: s4, shape: [3], data: [-1, -8, 7]}
    expect:
      - {dtype: u64, shape: [3], data: [18446744073709551615, 18446744073709551608, 7]}

  - name: convert/unsigned-to-wider-signed-keeps-the-value
    rules: [convert.integer-to-integer]
    op: convert
    attrs: {dtype: s32}
    inputs:
      - {dtype: u8, shape: [2], data: [200, 255]}
    expect:
      - {dtype: s32, shape: [2], data: [200, 255]}

  - name: convert/float-to-integer-truncates
    rules: [convert.float-to-integer]
    op: convert
    attrs: {dtype: s32}
    inputs:
      - {dtype: f32, shape: [4], data: [1.9, -1.9, 0.5, -0.0]}
    expect:
      - {dtype: s32, shape: [4], data: [1, -1, 0, 0]}

  - name: convert/float-to-integer-saturates
    rules: [convert.float-to-integer]
    op: convert
    attrs: {dtype: s32}
    inputs:
      - {dtype: f32, shape: [5], data: [2147483648, -3e9, inf, -inf, nan]}
    expect:
      - {dtype: s32, shape: [5], data: [2147483647, -2147483648, 2147483647, -2147483648, 0]}

  - name: convert/float-to-u64-saturates
    rules: [convert.float-to-integer]
    op: convert
    attrs: {dtype: u64}
    inputs:
      - {dtype: f64, shape: [4],
         data: [-1, 9223372036854775808, 18446744073709549568, 18446744073709551616]}
    expect:
      - {dtype: u64, shape: [4],
         data: [0, 9223372036854775808, 18446744073709549568, 18446744073709551615]}

  - name: convert/float-to-s4-saturates
    rules: [convert.float-to-integer]
    op: convert
    attrs: {dtype: s4}
    inputs:
      - {dtype: f32, shape: [4], data: [7.9, 8, -8.9, -100]}
    expect:
      - {dtype: s4, shape: [4], data: [7, 7, -8, -8]}

  - name: convert/integer-to-float-ties-to-even
    rules: [convert.to-float, scalar.rounding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: s32, shape: [3], data: [16777217, 16777219, -16777217]}
    expect:
      - {dtype: f32, shape: [3], data: [16777216, 16777220, -16777216]}

  # 2^60 + 2^36 + 1: by way of f64 it would become a tie, and round down.
  - name: convert/s64-to-f32-rounds-once
    rules: [convert.to-float, scalar.rounding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: s64, shape: [1], data: [1152921573326323713]}
    expect:
      - {dtype: f32, shape: [1], data: [1.1529216e+18]}

  - name: convert/largest-u64-to-f64
    rules: [convert.to-float]
    op: convert
    attrs: {dtype: f64}
    inputs:
      - {dtype: u64, shape: [1], data: [18446744073709551615]}
    expect:
      - {dtype: f64, shape: [1], data: [1.8446744073709552e+19]}

  - name: convert/f32-to-bf16-rounds-and-does-not-truncate
    rules: [convert.to-float, scalar.rounding]
    op: convert
    attrs: {dtype: bf16}
    inputs:
      - {dtype: f32, shape: [4], data: [1.00390625, 1.01171875, 1.005, 3.4e38]}
    expect:
      - {dtype: bf16, shape: [4], data: [1, 1.015625, 1.0078125, inf]}

  # By way of f32 it would become a tie, and round down.
  - name: convert/f64-to-f16-rounds-once
    rules: [convert.to-float, scalar.rounding]
    op: convert
    attrs: {dtype: f16}
    inputs:
      - {dtype: f64, shape: [1], data: [1.000488281251]}
    expect:
      - {dtype: f16, shape: [1], data: [1.0009765625]}

  - name: convert/f16-overflows-at-the-midpoint
    rules: [convert.to-float, scalar.overflow]
    op: convert
    attrs: {dtype: f16}
    inputs:
      - {dtype: f32, shape: [3], data: [65519, 65520, -1e10]}
    expect:
      - {dtype: f16, shape: [3], data: [65504, inf, -inf]}

  - name: convert/f16-underflows-gradually
    rules: [convert.to-float, scalar.subnormals]
    op: convert
    attrs: {dtype: f16}
    inputs:
      - {dtype: f32, shape: [4], data: [6e-8, 2.98023223876953125e-8, 3e-8, -1e-10]}
    expect:
      - {dtype: f16, shape: [4], data: [5.96e-08, 0, 5.96e-08, -0.0]}

  - name: convert/nan-becomes-the-positive-quiet-nan
    rules: [convert.to-float, scalar.nan-result]
    op: convert
    attrs: {dtype: f64}
    inputs:
      - {dtype: f32, shape: [2], bits: [0xffc12345, 0x7f800001]}
    expect:
      - {dtype: f64, shape: [2], data: [nan, nan]}

  - name: convert/low-nan-payload-does-not-become-infinity
    rules: [convert.to-float, scalar.nan-result]
    op: convert
    attrs: {dtype: bf16}
    inputs:
      - {dtype: f32, shape: [1], bits: [0x7f800001]}
    expect:
      - {dtype: bf16, shape: [1], data: [nan]}

  - name: convert/f8e4m3fn-overflows-to-nan
    rules: [convert.to-float, scalar.overflow]
    op: convert
    attrs: {dtype: f8e4m3fn}
    inputs:
      - {dtype: f32, shape: [5], data: [448, 464, 465, -1000, inf]}
    expect:
      - {dtype: f8e4m3fn, shape: [5], data: [448, 448, nan, nan, nan]}

  - name: convert/f8e5m2-overflows-to-infinity
    rules: [convert.to-float, scalar.overflow]
    op: convert
    attrs: {dtype: f8e5m2}
    inputs:
      - {dtype: f32, shape: [3], data: [61439, 61440, -inf]}
    expect:
      - {dtype: f8e5m2, shape: [3], data: [57344, inf, -inf]}

  - name: convert/f4e2m1fn-saturates
    rules: [convert.to-float, scalar.overflow]
    op: convert
    attrs: {dtype: f4e2m1fn}
    inputs:
      - {dtype: f32, shape: [4], data: [5, 7, -100, inf]}
    expect:
      - {dtype: f4e2m1fn, shape: [4], data: [4, 6, -6, 6]}

  - name: convert/nan-without-an-encoding-is-minus-zero
    rules: [convert.to-float, scalar.nan-result]
    op: convert
    attrs: {dtype: f4e2m1fn}
    inputs:
      - {dtype: f32, shape: [1], data: [nan]}
    expect:
      - {dtype: f4e2m1fn, shape: [1], data: [-0.0]}

  - name: convert/fnuz-has-one-zero
    rules: [convert.to-float, scalar.one-zero]
    op: convert
    attrs: {dtype: f8e5m2fnuz}
    inputs:
      - {dtype: f32, shape: [4], data: [-0.0, -1e-10, nan, -inf]}
    expect:
      - {dtype: f8e5m2fnuz, shape: [4], bits: [0x00, 0x00, 0x80, 0x80]}

  - name: convert/f8e8m0fnu-rounds-ties-up
    rules: [convert.to-float, scalar.powers-of-two]
    op: convert
    attrs: {dtype: f8e8m0fnu}
    inputs:
      - {dtype: f32, shape: [4], data: [1.25, 1.5, 3, 6]}
    expect:
      - {dtype: f8e8m0fnu, shape: [4], data: [1, 2, 4, 8]}

  - name: convert/f8e8m0fnu-has-no-zero-and-no-sign
    rules: [convert.to-float, scalar.powers-of-two]
    op: convert
    attrs: {dtype: f8e8m0fnu}
    inputs:
      - {dtype: f64, shape: [4], data: [0, -1, 1e-50, 1e50]}
    expect:
      - {dtype: f8e8m0fnu, shape: [4], bits: [0xff, 0xff, 0x00, 0xff]}

  - name: convert/f6e2m3fn-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f6e2m3fn, shape: [4], bits: [0x01, 0x08, 0x1f, 0x20]}
    expect:
      - {dtype: f32, shape: [4], data: [0.125, 1, 7.5, -0.0]}

  - name: convert/f6e3m2fn-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f6e3m2fn, shape: [4], bits: [0x01, 0x04, 0x1f, 0x20]}
    expect:
      - {dtype: f32, shape: [4], data: [0.0625, 0.25, 28, -0.0]}

  - name: convert/f8e3m4-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f8e3m4, shape: [4], bits: [0x01, 0x6f, 0x70, 0x71]}
    expect:
      - {dtype: f32, shape: [4], data: [0.015625, 15.5, inf, nan]}

  - name: convert/f8e4m3-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f8e4m3, shape: [4], bits: [0x01, 0x77, 0xf8, 0x79]}
    expect:
      - {dtype: f32, shape: [4], data: [0.001953125, 240, -inf, nan]}

  - name: convert/f8e4m3fnuz-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f8e4m3fnuz, shape: [4], bits: [0x01, 0x7f, 0xff, 0x80]}
    expect:
      - {dtype: f32, shape: [4], data: [0.0009765625, 240, -240, nan]}

  - name: convert/f8e4m3b11fnuz-patterns-widen-exactly
    rules: [convert.to-float, scalar.encoding]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f8e4m3b11fnuz, shape: [4], bits: [0x01, 0x7f, 0xff, 0x80]}
    expect:
      - {dtype: f32, shape: [4], data: [0.00012207031, 30, -30, nan]}

  - name: convert/same-type-keeps-every-bit
    rules: [convert.same-type]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: f32, shape: [4], bits: [0x7f800001, 0x80000000, 0xffc12345, 0x00000001]}
    expect:
      - {dtype: f32, shape: [4], bits: [0x7f800001, 0x80000000, 0xffc12345, 0x00000001]}

  - name: convert/nonzero-is-true
    rules: [convert.to-pred]
    op: convert
    attrs: {dtype: pred}
    inputs:
      - {dtype: f32, shape: [5], data: [0, -0.0, 0.25, nan, -inf]}
    expect:
      - {dtype: pred, shape: [5], data: [false, false, true, true, true]}

  - name: convert/even-integer-is-true
    rules: [convert.to-pred]
    op: convert
    attrs: {dtype: pred}
    inputs:
      - {dtype: s32, shape: [3], data: [0, 2, 256]}
    expect:
      - {dtype: pred, shape: [3], data: [false, true, true]}

  - name: convert/pred-is-zero-or-one
    rules: [convert.from-pred]
    op: convert
    attrs: {dtype: s8}
    inputs:
      - {dtype: pred, shape: [2], data: [false, true]}
    expect:
      - {dtype: s8, shape: [2], data: [0, 1]}

  - name: convert/real-to-complex-has-no-imaginary-part
    rules: [convert.complex]
    op: convert
    attrs: {dtype: c64}
    inputs:
      - {dtype: s32, shape: [2], data: [3, -4]}
    expect:
      - {dtype: c64, shape: [2], data: [[3, 0], [-4, 0]]}

  - name: convert/complex-to-real-drops-the-imaginary-part
    rules: [convert.complex]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: c64, shape: [2], data: [[1, 2], [-0.0, nan]]}
    expect:
      - {dtype: f32, shape: [2], data: [1, -0.0]}

  - name: convert/complex-to-pred-reads-the-real-part
    rules: [convert.complex, convert.to-pred]
    op: convert
    attrs: {dtype: pred}
    inputs:
      - {dtype: c64, shape: [2], data: [[0, 1], [1, 0]]}
    expect:
      - {dtype: pred, shape: [2], data: [false, true]}

  - name: convert/complex-parts-round-apart
    rules: [convert.complex, scalar.rounding]
    op: convert
    attrs: {dtype: c64}
    inputs:
      - {dtype: c128, shape: [1], data: [[16777217, 1e300]]}
    expect:
      - {dtype: c64, shape: [1], data: [[16777216, inf]]}

  - name: convert/real-part-of-its-own-type-keeps-a-nan-payload
    rules: [convert.complex]
    op: convert
    attrs: {dtype: f32}
    inputs:
      - {dtype: c64, shape: [1], bits: [[0xffc00123, 0x3f800000]]}
    expect:
      - {dtype: f32, shape: [1], bits: [0xffc00123]}

  - name: convert/new-real-part-of-its-own-type-keeps-a-nan-payload
    rules: [convert.complex]
    op: convert
    attrs: {dtype: c64}
    inputs:
      - {dtype: f32, shape: [1], bits: [0xffc00123]}
    expect:
      - {dtype: c64, shape: [1], bits: [[0xffc00123, 0x00000000]]}
