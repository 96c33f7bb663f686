# Loops whose trips a compiler can count. Each trip doubles the first result.
format: 1
cases:
  # 0 is below 1, and 2 is not.
  - name: while/first-step-passes-the-limit
    rules: [while.loop]
    stablehlo: |
      func.func @main(%n0: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
        %start = stablehlo.constant dense<0> : tensor<i32>
        %r:2 = stablehlo.while(%n = %n0, %i = %start) : tensor<i32>, tensor<i32>
        cond {
          %limit = stablehlo.constant dense<1> : tensor<i32>
          %more = stablehlo.compare LT, %i, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %step = stablehlo.constant dense<2> : tensor<i32>
          %twice = stablehlo.add %n, %n : tensor<i32>
          %next = stablehlo.add %i, %step : tensor<i32>
          stablehlo.return %twice, %next : tensor<i32>, tensor<i32>
        }
        return %r#0, %r#1 : tensor<i32>, tensor<i32>
      }
    inputs: [{dtype: s32, shape: [], data: 1}]
    expect: [{dtype: s32, shape: [], data: 2}, {dtype: s32, shape: [], data: 2}]

  # 0 is above -2 from the start.
  - name: while/limit-lies-less-than-a-step-behind
    rules: [while.loop]
    stablehlo: |
      func.func @main(%n0: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
        %start = stablehlo.constant dense<0> : tensor<i32>
        %r:2 = stablehlo.while(%n = %n0, %i = %start) : tensor<i32>, tensor<i32>
        cond {
          %limit = stablehlo.constant dense<-2> : tensor<i32>
          %more = stablehlo.compare LE, %i, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %step = stablehlo.constant dense<7> : tensor<i32>
          %twice = stablehlo.add %n, %n : tensor<i32>
          %next = stablehlo.add %i, %step : tensor<i32>
          stablehlo.return %twice, %next : tensor<i32>, tensor<i32>
        }
        return %r#0, %r#1 : tensor<i32>, tensor<i32>
      }
    inputs: [{dtype: s32, shape: [], data: 1}]
    expect: [{dtype: s32, shape: [], data: 1}, {dtype: s32, shape: [], data: 0}]

  # Adding 2^32 - 1 takes one away: 2, 1, 0.
  - name: while/u32-counter-falls-by-wrapping
    rules: [while.loop]
    stablehlo: |
      func.func @main(%n0: tensor<i32>) -> (tensor<i32>, tensor<ui32>) {
        %start = stablehlo.constant dense<2> : tensor<ui32>
        %r:2 = stablehlo.while(%n = %n0, %i = %start) : tensor<i32>, tensor<ui32>
        cond {
          %limit = stablehlo.constant dense<0> : tensor<ui32>
          %more = stablehlo.compare GT, %i, %limit : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %step = stablehlo.constant dense<4294967295> : tensor<ui32>
          %twice = stablehlo.add %n, %n : tensor<i32>
          %next = stablehlo.add %i, %step : tensor<ui32>
          stablehlo.return %twice, %next : tensor<i32>, tensor<ui32>
        }
        return %r#0, %r#1 : tensor<i32>, tensor<ui32>
      }
    inputs: [{dtype: s32, shape: [], data: 1}]
    expect: [{dtype: s32, shape: [], data: 4}, {dtype: u32, shape: [], data: 0}]

  # Adding 2^64 - 1 takes one away: 2, 1, 0.
  - name: while/u64-counter-falls-by-wrapping
    rules: [while.loop]
    stablehlo: |
      func.func @main(%n0: tensor<i32>) -> (tensor<i32>, tensor<ui64>) {
        %start = stablehlo.constant dense<2> : tensor<ui64>
        %r:2 = stablehlo.while(%n = %n0, %i = %start) : tensor<i32>, tensor<ui64>
        cond {
          %limit = stablehlo.constant dense<0> : tensor<ui64>
          %more = stablehlo.compare GT, %i, %limit : (tensor<ui64>, tensor<ui64>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %step = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
          %twice = stablehlo.add %n, %n : tensor<i32>
          %next = stablehlo.add %i, %step : tensor<ui64>
          stablehlo.return %twice, %next : tensor<i32>, tensor<ui64>
        }
        return %r#0, %r#1 : tensor<i32>, tensor<ui64>
      }
    inputs: [{dtype: s32, shape: [], data: 1}]
    expect: [{dtype: s32, shape: [], data: 4}, {dtype: u64, shape: [], data: 0}]
