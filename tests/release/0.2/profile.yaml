format: 1
base: cuda
notes: Sums of bf16 keep f32 partial sums.
accumulates_in: {bf16: f32}
