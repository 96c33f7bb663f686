func.func @main() -> tensor<2xi32> {
  %x = stablehlo.constant dense<[3, 4]> : tensor<2xi32>
  %unused = stablehlo.custom_call @log_values(%x) : (tensor<2xi32>) -> tensor<i1>
  return %x : tensor<2xi32>
}
