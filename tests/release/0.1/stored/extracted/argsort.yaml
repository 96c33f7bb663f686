format: 1
cases:
  - name: iota/argsort-1
    semantics: stablehlo
    op: iota
    attrs: {dtype: s32, shape: [5, 4], iota_dimension: 0}
    inputs:
      []
    notes:
      source: argsort.mlir:8:10
  - name: sort/argsort-1
    semantics: stablehlo
    stablehlo: |
      module {
        func.func @main(%v0: tensor<5x4xf32>, %v1: tensor<5x4xi32>) -> (tensor<5x4xf32>, tensor<5x4xi32>) {
          %v2, %v3 = "stablehlo.sort"(%v0, %v1) ({
          ^bb0(%v4: tensor<f32>, %v5: tensor<f32>, %v6: tensor<i32>, %v7: tensor<i32>):
            %v8 = stablehlo.constant dense<0.0> : tensor<f32>
            %v9 = "stablehlo.compare"(%v4, %v8) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v10 = stablehlo.constant dense<0.0> : tensor<f32>
            %v11 = "stablehlo.select"(%v9, %v10, %v4) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v12 = "stablehlo.compare"(%v4, %v4) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v13 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
            %v14 = "stablehlo.select"(%v12, %v13, %v11) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v15 = stablehlo.constant dense<0.0> : tensor<f32>
            %v16 = "stablehlo.compare"(%v5, %v15) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v17 = stablehlo.constant dense<0.0> : tensor<f32>
            %v18 = "stablehlo.select"(%v16, %v17, %v5) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v19 = "stablehlo.compare"(%v5, %v5) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v20 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
            %v21 = "stablehlo.select"(%v19, %v20, %v18) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v22 = "stablehlo.compare"(%v14, %v21) {compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            "stablehlo.return"(%v22) : (tensor<i1>) -> ()
          }) {dimension = 0 : i64, is_stable = true} : (tensor<5x4xf32>, tensor<5x4xi32>) -> (tensor<5x4xf32>, tensor<5x4xi32>)
          "func.return"(%v2, %v3) : (tensor<5x4xf32>, tensor<5x4xi32>) -> ()
        }
      }
    inputs:
      - {dtype: f32, shape: [5, 4], random: {seed: 2000, low: -4, high: 4}}
      - {dtype: s32, shape: [5, 4], random: {seed: 2001, low: -100, high: 101}}
    notes:
      source: argsort.mlir:9:13
  - name: sort/argsort-2
    semantics: stablehlo
    stablehlo: |
      module {
        func.func @main(%v0: tensor<5x4xf32>) -> (tensor<5x4xf32>) {
          %v1 = "stablehlo.sort"(%v0) ({
          ^bb0(%v2: tensor<f32>, %v3: tensor<f32>):
            %v4 = stablehlo.constant dense<0.0> : tensor<f32>
            %v5 = "stablehlo.compare"(%v2, %v4) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v6 = stablehlo.constant dense<0.0> : tensor<f32>
            %v7 = "stablehlo.select"(%v5, %v6, %v2) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v8 = "stablehlo.compare"(%v2, %v2) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v9 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
            %v10 = "stablehlo.select"(%v8, %v9, %v7) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v11 = stablehlo.constant dense<0.0> : tensor<f32>
            %v12 = "stablehlo.compare"(%v3, %v11) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v13 = stablehlo.constant dense<0.0> : tensor<f32>
            %v14 = "stablehlo.select"(%v12, %v13, %v3) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v15 = "stablehlo.compare"(%v3, %v3) {compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            %v16 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
            %v17 = "stablehlo.select"(%v15, %v16, %v14) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
            %v18 = "stablehlo.compare"(%v10, %v17) {compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> (tensor<i1>)
            "stablehlo.return"(%v18) : (tensor<i1>) -> ()
          }) {dimension = 1 : i64, is_stable = true} : (tensor<5x4xf32>) -> (tensor<5x4xf32>)
          "func.return"(%v1) : (tensor<5x4xf32>) -> ()
        }
      }
    inputs:
      - {dtype: f32, shape: [5, 4], random: {seed: 3000, low: -4, high: 4}}
    notes:
      source: argsort.mlir:31:11
  - name: reverse/argsort-1
    semantics: stablehlo
    op: reverse
    attrs: {dimensions: [1]}
    inputs:
      - {dtype: f32, shape: [5, 4], random: {seed: 4000, low: -4, high: 4}}
    notes:
      source: argsort.mlir:50:10
