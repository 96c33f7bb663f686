# Bitcasts in program text, where the declared result gives the type.
format: 1
cases:
  - name: bitcast_convert/halves-are-swapped-between-two-bitcasts
    rules: [bitcast_convert.splits, bitcast_convert.joins]
    hlo: |
      HloModule bitcast_convert
      ENTRY main {
        x = u32[2] parameter(0)
        halves = u16[2,2] bitcast-convert(x)
        swapped = u16[2,2] reverse(halves), dimensions={1}
        ROOT y = u32[2] bitcast-convert(swapped)
      }
    inputs:
      - {dtype: u32, shape: [2], bits: [0x11112222, 0xaaaabbbb]}
    expect:
      - {dtype: u32, shape: [2], bits: [0x22221111, 0xbbbbaaaa]}

  - name: bitcast_convert/declared-result-lacks-the-new-axis
    rules: [program.result-type]
    hlo: |
      HloModule bitcast_convert
      ENTRY main {
        x = u32[2] parameter(0)
        ROOT y = u16[4] bitcast-convert(x)
      }
    inputs:
      - {dtype: u32, shape: [2], fill: 0}
    expect_error: invalid

  - name: bitcast_convert/stablehlo-pretty-and-generic
    rules: [bitcast_convert.same-width, bitcast_convert.splits]
    stablehlo: |
      func.func @main(%x: tensor<f32>) -> tensor<2xui16> {
        %a = stablehlo.bitcast_convert %x : (tensor<f32>) -> tensor<i32>
        %b = "stablehlo.bitcast_convert"(%a) : (tensor<i32>) -> tensor<2xui16>
        return %b : tensor<2xui16>
      }
    inputs:
      - {dtype: f32, shape: [], data: 1}
    expect:
      - {dtype: u16, shape: [2], bits: [0x0000, 0x3f80]}

  - name: bitcast_convert/two-splits-add-two-axes
    rules: [bitcast_convert.splits]
    stablehlo: |
      func.func @main() -> tensor<2x2xi8> {
        %word = stablehlo.constant dense<0x04030201> : tensor<i32>
        %kept = stablehlo.optimization_barrier %word : tensor<i32>
        %halves = stablehlo.bitcast_convert %kept : (tensor<i32>) -> tensor<2xi16>
        %bytes = stablehlo.bitcast_convert %halves : (tensor<2xi16>) -> tensor<2x2xi8>
        return %bytes : tensor<2x2xi8>
      }
    expect:
      - {dtype: s8, shape: [2, 2], data: [[1, 2], [3, 4]]}
