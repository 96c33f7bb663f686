# Rounding to a narrower format, and the ends of its range.
format: 1
cases:
  - name: reduce_precision/rounds-to-the-nearest
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 8, mantissa_bits: 2}
    inputs:
      - {dtype: f32, shape: [5], data: [1.1, 1.2, -1.4, 1.9, 100]}
    expect:
      - {dtype: f32, shape: [5], data: [1, 1.25, -1.5, 2, 96]}

  - name: reduce_precision/tie-goes-to-even
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 8, mantissa_bits: 2}
    inputs:
      - {dtype: f32, shape: [4], data: [1.125, 1.375, -1.625, 1.875]}
    expect:
      - {dtype: f32, shape: [4], data: [1, 1.5, -1.5, 2]}

  - name: reduce_precision/just-past-a-tie-goes-up
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 8, mantissa_bits: 7}
    inputs:
      - {dtype: f32, shape: [4], bits: [0x3F808000, 0x3F808001, 0x3F817FFF, 0x3F818000]}
    expect:
      - {dtype: f32, shape: [4], bits: [0x3F800000, 0x3F810000, 0x3F810000, 0x3F820000]}

  # The exponent field of 2 is 128, and that of 8 is 130.
  - name: reduce_precision/no-mantissa-ties-to-an-even-exponent
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 8, mantissa_bits: 0}
    inputs:
      - {dtype: f32, shape: [5], data: [1.5, 3, 6, 1.4, -2.9]}
    expect:
      - {dtype: f32, shape: [5], data: [2, 2, 8, 1, -2]}

  - name: reduce_precision/carry-out-of-the-largest-exponent-is-infinite
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 2}
    inputs:
      - {dtype: f16, shape: [4], data: [65504, 61440, 61408, -65504]}
    expect:
      - {dtype: f16, shape: [4], data: [inf, inf, 57344, -inf]}

  - name: reduce_precision/overflow-follows-rounding
    rules: [reduce_precision.rounds, reduce_precision.overflows]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 10}
    inputs:
      - {dtype: f32, shape: [4], data: [65519, 65520, -1e10, inf]}
    expect:
      - {dtype: f32, shape: [4], data: [65504, inf, -inf, inf]}

  # The first is 2^-14, the least normal number of the format.
  - name: reduce_precision/underflow-follows-rounding
    rules: [reduce_precision.rounds, reduce_precision.underflows]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 10}
    inputs:
      - {dtype: f32, shape: [5], bits: [0x38800000, 0x387FF000, 0x387FEFFF, 0xB87FE000, 0x80000000]}
    expect:
      - {dtype: f32, shape: [5], bits: [0x38800000, 0x38800000, 0x00000000, 0x80000000, 0x80000000]}

  - name: reduce_precision/one-exponent-bit-leaves-no-normal-number
    rules: [reduce_precision.overflows, reduce_precision.underflows]
    op: reduce_precision
    attrs: {exponent_bits: 1, mantissa_bits: 3}
    inputs:
      - {dtype: f32, shape: [4], data: [1, -1.875, 1.9375, -2]}
    expect:
      - {dtype: f32, shape: [4], data: [0, -0, inf, -inf]}

  - name: reduce_precision/f64-to-the-format-of-f32
    rules: [reduce_precision.rounds, reduce_precision.overflows, reduce_precision.underflows]
    op: reduce_precision
    attrs: {exponent_bits: 8, mantissa_bits: 23}
    inputs:
      - {dtype: f64, shape: [4], data: [0.1, 1e39, -1e-39, 16777217]}
    expect:
      - {dtype: f64, shape: [4], data: [0.100000001490116119384765625, inf, -0, 16777216]}

  - name: reduce_precision/subnormals-round-by-their-bit-patterns
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 7}
    inputs:
      - {dtype: f16, shape: [5], bits: [0x0003, 0x0004, 0x000C, 0x8005, 0x03FF]}
    expect:
      - {dtype: f16, shape: [5], bits: [0x0000, 0x0000, 0x0010, 0x8008, 0x0400]}

  - name: reduce_precision/wider-format-changes-nothing
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 2147483647, mantissa_bits: 2147483647}
    inputs:
      - {dtype: bf16, shape: [4], data: [1.0078125, -0, inf, 3e38]}
    expect:
      - {dtype: bf16, shape: [4], data: [1.0078125, -0, inf, 3e38]}

  - name: reduce_precision/f8-with-infinities
    rules: [reduce_precision.rounds, reduce_precision.overflows, reduce_precision.underflows]
    op: reduce_precision
    attrs: {exponent_bits: 3, mantissa_bits: 1}
    inputs:
      - {dtype: f8e5m2, shape: [5], data: [1.25, 1.75, 14, -0.125, 0.25]}
    expect:
      - {dtype: f8e5m2, shape: [5], data: [1, 2, inf, -0, 0.25]}

  - name: reduce_precision/f8-without-infinities-overflows-to-nan
    rules: [reduce_precision.rounds, reduce_precision.overflows]
    op: reduce_precision
    attrs: {exponent_bits: 3, mantissa_bits: 2}
    inputs:
      - {dtype: f8e4m3fn, shape: [3], data: [1.125, 14, 15]}
    expect:
      - {dtype: f8e4m3fn, shape: [3], data: [1, 14, nan]}

  - name: reduce_precision/nan-is-not-rounded-away
    rules: [reduce_precision.nan]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 1}
    inputs:
      - {dtype: f32, shape: [2], bits: [0x7FC00001, 0xFFFFFFFF]}
    expect:
      - {dtype: f32, shape: [2], bits: [0x7FC00001, 0xFFFFFFFF]}

  - name: reduce_precision/nan-survives-a-format-without-mantissa
    rules: [reduce_precision.nan]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 0}
    inputs:
      - {dtype: f32, shape: [2], data: [nan, 1]}
    expect:
      - {dtype: f32, shape: [2], data: [nan, 1]}

  - name: reduce_precision/empty-operand
    rules: [reduce_precision.rounds]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 10}
    inputs:
      - {dtype: f32, shape: [0], data: []}
    expect:
      - {dtype: f32, shape: [0], data: []}

  - name: reduce_precision/integers-are-refused
    rules: [reduce_precision.operand-type]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 10}
    inputs:
      - {dtype: s32, shape: [1], data: [1]}
    expect_error: invalid

  - name: reduce_precision/no-exponent-bits
    rules: [reduce_precision.exponent-bits]
    op: reduce_precision
    attrs: {exponent_bits: 0, mantissa_bits: 10}
    inputs:
      - {dtype: f32, shape: [1], data: [1]}
    expect_error: invalid

  - name: reduce_precision/negative-mantissa-bits
    rules: [reduce_precision.mantissa-bits]
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: -1}
    inputs:
      - {dtype: f32, shape: [1], data: [1]}
    expect_error: invalid

  - name: reduce_precision/hlo
    rules: [reduce_precision.rounds, reduce_precision.overflows]
    hlo: |
      ENTRY e {
        x = f32[2] constant({1.2, 20})
        ROOT y = f32[2] reduce-precision(x), exponent_bits=3, mantissa_bits=2
      }
    expect:
      - {dtype: f32, shape: [2], data: [1.25, inf]}

  - name: reduce_precision/stablehlo-pretty-and-generic
    rules: [reduce_precision.rounds, reduce_precision.overflows]
    stablehlo: |
      func.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
        %x = stablehlo.constant dense<[1.2, 20.0]> : tensor<2xf32>
        %a = stablehlo.reduce_precision %x, format = e3m2 : tensor<2xf32>
        %b = "stablehlo.reduce_precision"(%x) {exponent_bits = 8 : i32, mantissa_bits = 1 : i32}
            : (tensor<2xf32>) -> tensor<2xf32>
        return %a, %b : tensor<2xf32>, tensor<2xf32>
      }
    expect:
      - {dtype: f32, shape: [2], data: [1.25, inf]}
      - {dtype: f32, shape: [2], data: [1, 16]}
