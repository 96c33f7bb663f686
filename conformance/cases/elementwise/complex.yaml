# Making complex numbers, taking them apart, and their abs and sign.
format: 1
cases:
  # As re + im * i, the second would lose its -0 and the third would have a NaN real part.
  - name: add/infinite-part-leaves-the-other-alone
    rules: [elementwise.arithmetic]
    op: add
    inputs:
      - {dtype: c64, shape: [1], data: [[0, 0]]}
      - {dtype: c64, shape: [1], data: [[inf, 1]]}
    expect:
      - {dtype: c64, shape: [1], data: [[inf, 1]]}

  - name: complex/joins-parts-without-arithmetic
    rules: [elementwise.parts]
    op: complex
    inputs:
      - {dtype: f64, shape: [3], data: [1, -0.0, 2]}
      - {dtype: f64, shape: [3], data: [-2, 0, inf]}
    expect:
      - {dtype: c128, shape: [3], data: [[1, -2], [-0.0, 0], [2, inf]]}

  - name: complex/keeps-nan-payloads
    rules: [elementwise.parts, scalar.moves-keep-bits]
    op: complex
    inputs:
      - {dtype: f32, shape: [1], bits: [0xffc12345]}
      - {dtype: f32, shape: [1], bits: [0x7f800001]}
    expect:
      - {dtype: c64, shape: [1], bits: [[0xffc12345, 0x7f800001]]}

  - name: real/keeps-every-bit
    rules: [elementwise.parts, scalar.moves-keep-bits]
    op: real
    inputs:
      - {dtype: c64, shape: [2], bits: [[0xffc12345, 0x3f800000], [0x80000000, 0x7fc00000]]}
    expect:
      - {dtype: f32, shape: [2], bits: [0xffc12345, 0x80000000]}

  - name: real/of-a-float-is-the-float
    rules: [elementwise.parts, scalar.moves-keep-bits]
    op: real
    inputs:
      - {dtype: f16, shape: [3], bits: [0x3c00, 0x8000, 0xfe01]}
    expect:
      - {dtype: f16, shape: [3], bits: [0x3c00, 0x8000, 0xfe01]}

  - name: imag/takes-the-second-part
    rules: [elementwise.parts]
    op: imag
    inputs:
      - {dtype: c128, shape: [3], data: [[1, 2], [nan, -0.0], [0, -inf]]}
    expect:
      - {dtype: f64, shape: [3], data: [2, -0.0, -inf]}

  - name: imag/of-a-float-is-plus-zero
    rules: [elementwise.parts]
    op: imag
    inputs:
      - {dtype: f32, shape: [3], data: [-1, inf, nan]}
    expect:
      - {dtype: f32, shape: [3], data: [0, 0, 0]}

  - name: negate/both-complex-parts
    rules: [elementwise.negate]
    op: negate
    inputs:
      - {dtype: c64, shape: [2], data: [[1, -2], [0, -0.0]]}
    expect:
      - {dtype: c64, shape: [2], data: [[-1, 2], [-0.0, 0]]}

  - name: abs/complex-gives-its-part-type
    rules: [elementwise.complex-abs]
    op: abs
    inputs:
      - {dtype: c128, shape: [3], data: [[3, -4], [-0.0, -0.0], [1, 1]]}
    expect:
      - {dtype: f64, shape: [3], data: [5, 0, 1.4142135623730951]}

  # (3, 4) times 2^100, and times 2^-100.
  - name: abs/complex-squares-do-not-overflow-or-underflow
    rules: [elementwise.complex-abs]
    op: abs
    inputs:
      - {dtype: c64, shape: [2], bits: [[0x72400000, 0x72800000], [0x0e400000, 0x0e800000]]}
    expect:
      - {dtype: f32, shape: [2], bits: [0x72a00000, 0x0ea00000]}

  # The hypotenuses are 2^24 + 0.99979 and 2^24 + 1.00013, on either side of a tie.
  - name: abs/complex-is-rounded-once
    rules: [elementwise.complex-abs, scalar.rounding]
    op: abs
    inputs:
      - {dtype: c64, shape: [2], data: [[16777216, 5792], [16777216, 5793]]}
    expect:
      - {dtype: f32, shape: [2], data: [16777216, 16777218]}

  - name: abs/complex-infinity-beats-nan
    rules: [elementwise.complex-abs]
    op: abs
    inputs:
      - {dtype: c64, shape: [4], data: [[-inf, nan], [nan, inf], [nan, 1], [0, nan]]}
    expect:
      - {dtype: f32, shape: [4], data: [inf, inf, nan, nan]}

  # The C library's hypot gives NaN here.
  - name: abs/complex-infinity-beats-a-signalling-nan
    rules: [elementwise.complex-abs]
    op: abs
    inputs:
      - dtype: c128
        shape: [2]
        bits: [[0x7ff0000000000000, 0x7ff0000000000001], [0x7ff0000000000001, 0xfff0000000000000]]
    expect:
      - {dtype: f64, shape: [2], data: [inf, inf]}

  - name: imag/has-no-bit-set-in-a-type-without-zero
    rules: [elementwise.parts]
    op: imag
    inputs:
      - {dtype: f8e8m0fnu, shape: [2], data: [1, 4]}
    expect:
      - {dtype: f8e8m0fnu, shape: [2], bits: [0x00, 0x00]}

  - name: sign/complex-is-divided-by-its-abs
    rules: [elementwise.complex-sign]
    op: sign
    inputs:
      - {dtype: c128, shape: [3], data: [[3, -4], [0, 7], [-2, 0]]}
    expect:
      - {dtype: c128, shape: [3], data: [[0.6, -0.8], [0, 1], [-1, 0]]}

  - name: sign/complex-zero-and-nan
    rules: [elementwise.complex-sign]
    op: sign
    inputs:
      - {dtype: c64, shape: [3], data: [[0, 0], [nan, 1], [0, nan]]}
    expect:
      - {dtype: c64, shape: [3], data: [[0, 0], [nan, nan], [nan, nan]]}
