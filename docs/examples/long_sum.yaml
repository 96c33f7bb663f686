format: 1
cases:
  - name: example/long-sum
    hlo: |
      add {
        a = f32[] parameter(0)
        b = f32[] parameter(1)
        ROOT c = f32[] add(a, b)
      }
      ENTRY main {
        x = f32[20000] parameter(0)
        zero = f32[] constant(0)
        total = f32[] reduce(x, zero), dimensions={0}, to_apply=add
        scale = f32[] constant(0.1)
        ROOT scaled = f32[] multiply(total, scale)
      }
    inputs:
      - {dtype: f32, shape: [20000], random: {seed: 1, low: -1, high: 1}}
