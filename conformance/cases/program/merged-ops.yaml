# Ops that an optimiser merges, or folds into constants.
format: 1
cases:
  # The crop leaves 4, 8 and 16, and the window's own padding puts two zeros before them.
  - name: reduce_window/crop-is-kept-before-padding
    rules: [pad.negative-crops, reduce_window.fold]
    stablehlo: |
      func.func @main(%x: tensor<1x5xi32>) -> tensor<1x3xi32> {
        %zero = stablehlo.constant dense<0> : tensor<i32>
        %cropped = stablehlo.pad %x, %zero, low = [0, -2], high = [0, 0], interior = [1, 0]
          : (tensor<1x5xi32>, tensor<i32>) -> tensor<1x3xi32>
        %sums = "stablehlo.reduce_window"(%cropped, %zero) ({
        ^bb0(%a: tensor<i32>, %b: tensor<i32>):
          %c = stablehlo.add %a, %b : tensor<i32>
          stablehlo.return %c : tensor<i32>
        }) {window_dimensions = array<i64: 1, 3>, padding = dense<[[0, 0], [2, 0]]> : tensor<2x2xi64>}
          : (tensor<1x3xi32>, tensor<i32>) -> tensor<1x3xi32>
        return %sums : tensor<1x3xi32>
      }
    inputs: [{dtype: s32, shape: [1, 5], data: [[1, 2, 4, 8, 16]]}]
    expect: [{dtype: s32, shape: [1, 3], data: [[4, 12, 28]]}]

  # Each window is one element, so each element gets its own source, even if a pad made it.
  - name: select_and_scatter/padded-element-can-be-picked
    rules: [pad.fill, select_and_scatter.pick]
    stablehlo: |
      func.func @main(%x: tensor<0xi32>) -> tensor<1xi32> {
        %zero = stablehlo.constant dense<0> : tensor<i32>
        %source = stablehlo.constant dense<[7]> : tensor<1xi32>
        %padded = stablehlo.pad %x, %zero, low = [0], high = [1], interior = [0]
          : (tensor<0xi32>, tensor<i32>) -> tensor<1xi32>
        %y = "stablehlo.select_and_scatter"(%padded, %source, %zero) ({
        ^bb0(%a: tensor<i32>, %b: tensor<i32>):
          %c = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %c : tensor<i1>
        }, {
        ^bb0(%a: tensor<i32>, %b: tensor<i32>):
          %c = stablehlo.add %a, %b : tensor<i32>
          stablehlo.return %c : tensor<i32>
        }) {window_dimensions = array<i64: 1>} : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
        return %y : tensor<1xi32>
      }
    inputs: [{dtype: s32, shape: [0], data: []}]
    expect: [{dtype: s32, shape: [1], data: [7]}]

  # The gather gives 10, 20, 50 and 40, and the first three of those move up by one place.
  - name: dynamic_update_slice/update-is-a-slice-of-a-gather
    rules: [dynamic_update_slice.inputs-unchanged]
    stablehlo: |
      func.func @main(%table: tensor<5xi32>, %rows: tensor<4xi32>, %at: tensor<i32>) -> tensor<4xi32> {
        %x = "stablehlo.gather"(%table, %rows) {slice_sizes = array<i64: 1>, dimension_numbers =
          #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}
          : (tensor<5xi32>, tensor<4xi32>) -> tensor<4xi32>
        %front = stablehlo.slice %x [0:3] : (tensor<4xi32>) -> tensor<3xi32>
        %y = stablehlo.dynamic_update_slice %x, %front, %at
          : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
        return %y : tensor<4xi32>
      }
    inputs:
      - {dtype: s32, shape: [5], data: [10, 20, 30, 40, 50]}
      - {dtype: s32, shape: [4], data: [0, 1, 4, 3]}
      - {dtype: s32, shape: [], data: 1}
    expect: [{dtype: s32, shape: [4], data: [10, 10, 20, 50]}]

  - name: concatenate/constant-that-counts-from-minus-zero
    rules: [concatenate.joins]
    stablehlo: |
      func.func @main() -> tensor<2xf32> {
        %x = stablehlo.constant dense<[-0.0, 1.0]> : tensor<2xf32>
        %y = stablehlo.concatenate %x, dim = 0 : (tensor<2xf32>) -> tensor<2xf32>
        return %y : tensor<2xf32>
      }
    expect: [{dtype: f32, shape: [2], data: [-0.0, 1]}]
