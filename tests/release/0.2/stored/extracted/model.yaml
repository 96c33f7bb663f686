format: 1
cases:
  - name: convolution/model-1
    semantics: xla
    op: convolution
    attrs: {window_dimensions: [3, 3], window_strides: [1, 1], padding: [[1, 1], [1, 1]], lhs_dilation: [1, 1], rhs_dilation: [1, 1], window_reversal: [0, 0], input_feature_dimension: 3, input_spatial_dimensions: [1, 2], kernel_output_feature_dimension: 3, kernel_input_feature_dimension: 2, kernel_spatial_dimensions: [0, 1], output_feature_dimension: 3, output_spatial_dimensions: [1, 2], dtype: f32}
    inputs:
      - {dtype: f32, shape: [1, 6, 6, 2], random: {seed: 1000, low: -466033, high: 466034, whole: true}}
      - {dtype: f32, shape: [3, 3, 2, 4], random: {seed: 1001, low: -2, high: 3, whole: true}}
    notes:
      source: model.hlo:10:3
      instruction: features
  - name: reshape/model-1
    semantics: xla
    op: reshape
    attrs: {shape: [36, 4]}
    inputs:
      - {dtype: f32, shape: [1, 6, 6, 4], random: {seed: 2000, low: -4, high: 4}}
    notes:
      source: model.hlo:11:3
      instruction: rows
  - name: convert/model-1
    semantics: xla
    op: convert
    attrs: {dtype: bf16}
    inputs:
      - {dtype: f32, shape: [36, 4], random: {seed: 3000, low: -4, high: 4}}
    notes:
      source: model.hlo:12:3
      instruction: narrow
  - name: dot_general/model-1
    semantics: xla
    op: dot_general
    attrs: {lhs_contracting_dimensions: [1], rhs_contracting_dimensions: [0], dtype: f32}
    inputs:
      - {dtype: bf16, shape: [36, 4], random: {seed: 4000, low: -256, high: 257, whole: true}}
      - {dtype: bf16, shape: [4, 5], random: {seed: 4001, low: -2, high: 3, whole: true}}
    notes:
      source: model.hlo:13:3
      instruction: logits
  - name: reverse/model-1
    semantics: xla
    op: reverse
    attrs: {dimensions: [0, 1]}
    inputs:
      - {dtype: f32, shape: [36, 5], random: {seed: 5000, low: -4, high: 4}}
    notes:
      source: model.hlo:14:3
      instruction: flipped
  - name: exponential/model-1
    semantics: xla
    op: exponential
    attrs: {}
    inputs:
      - {dtype: f32, shape: [36, 5], random: {seed: 6000, low: -8, high: 8}}
    notes:
      source: model.hlo:15:3
      instruction: scores
  - name: reduce_precision/model-1
    semantics: xla
    op: reduce_precision
    attrs: {exponent_bits: 5, mantissa_bits: 10}
    inputs:
      - {dtype: f32, shape: [36, 5], random: {seed: 7000, low: -4, high: 4}}
    notes:
      source: model.hlo:16:3
      instruction: coarse
  - name: transpose/model-1
    semantics: xla
    op: transpose
    attrs: {permutation: [1, 0]}
    inputs:
      - {dtype: f32, shape: [36, 5], random: {seed: 8000, low: -4, high: 4}}
    notes:
      source: model.hlo:17:3
      instruction: turned
  - name: reduce/model-1
    semantics: xla
    op: reduce
    attrs: {combiner: add, dimensions: [0]}
    inputs:
      - {dtype: f32, shape: [5, 36], random: {seed: 9000, low: -932067, high: 932068, whole: true}}
      - {dtype: f32, shape: [], data: 0}
    notes:
      source: model.hlo:18:3
      instruction: total
  - name: rsqrt/model-1
    semantics: xla
    op: rsqrt
    attrs: {}
    inputs:
      - {dtype: f32, shape: [36], random: {seed: 10000, low: 0, high: 16}}
    notes:
      source: model.hlo:19:3
      instruction: scale
  - name: top_k/model-1
    semantics: xla
    op: top_k
    attrs: {k: 3}
    inputs:
      - {dtype: f32, shape: [36], random: {seed: 11000, low: -4, high: 4}}
    notes:
      source: model.hlo:20:8
      instruction: best
