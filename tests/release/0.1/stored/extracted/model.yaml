format: 1
cases:
  - name: gather/model-1
    semantics: xla
    op: gather
    attrs: {offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0], index_vector_dim: 1, slice_sizes: [1, 6], indices_are_sorted: true}
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 1000, low: -4, high: 4}}
      - {dtype: s32, shape: [9, 1], data: [[7], [9], [9], [13], [19], [19], [20], [23], [27]]}
    notes:
      source: model.hlo:12:3
  - name: scatter/model-1
    semantics: xla
    op: scatter
    attrs: {combiner: add, update_window_dims: [1], inserted_window_dims: [0], scatter_dims_to_operand_dims: [0], index_vector_dim: 1}
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 2000, low: -8, high: 9, whole: true}}
      - {dtype: s32, shape: [9, 1], random: {seed: 2001, low: 0, high: 40}}
      - {dtype: f32, shape: [9, 6], random: {seed: 2002, low: -8, high: 9, whole: true}}
    notes:
      source: model.hlo:14:3
  - name: scatter/model-2
    semantics: xla
    hlo: |
      HloModule main

      c0 {
        v0 = f32[] parameter(0)
        v1 = f32[] parameter(1)
        v2 = f32[] add(v0, v0)
        ROOT v3 = f32[] maximum(v2, v1)
      }

      ENTRY main {
        v0 = f32[40,6] parameter(0)
        v1 = s32[9,1] parameter(1)
        v2 = f32[9,6] parameter(2)
        ROOT v3 = f32[40,6] scatter(v0, v1, v2), to_apply=c0, update_window_dims={1}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=1, unique_indices=true
      }
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 3000, low: -4, high: 4}}
      - {dtype: s32, shape: [9, 1], data: [[11], [1], [22], [24], [15], [18], [13], [8], [3]]}
      - {dtype: f32, shape: [9, 6], random: {seed: 3002, low: -4, high: 4}}
    notes:
      source: model.hlo:15:3
  - name: reduce_window/model-1
    semantics: xla
    op: reduce_window
    attrs: {combiner: add, window_dimensions: [3, 2], window_strides: [2, 2], base_dilations: [1, 1], window_dilations: [1, 1], padding: [[0, 1], [0, 0]]}
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 4000, low: -8, high: 9, whole: true}}
      - {dtype: f32, shape: [], data: 0}
    notes:
      source: model.hlo:16:3
  - name: select_and_scatter/model-1
    semantics: xla
    op: select_and_scatter
    attrs: {combiner: add, window_dimensions: [2, 2], window_strides: [2, 2], padding: [[0, 0], [0, 0]]}
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 5000, low: -8, high: 9, whole: true}}
      - {dtype: f32, shape: [20, 3], random: {seed: 5001, low: -8, high: 9, whole: true}}
      - {dtype: f32, shape: [], data: 0}
    notes:
      source: model.hlo:17:3
  - name: pad/model-1
    semantics: xla
    op: pad
    attrs: {edge_padding_low: [1, 0], edge_padding_high: [1, 0], interior_padding: [0, 1]}
    inputs:
      - {dtype: f32, shape: [40, 6], random: {seed: 6000, low: -4, high: 4}}
      - {dtype: f32, shape: [], data: 0}
    notes:
      source: model.hlo:18:3
  - name: slice/model-1
    semantics: xla
    op: slice
    attrs: {start_indices: [1, 0], limit_indices: [9, 5], strides: [2, 1]}
    inputs:
      - {dtype: f32, shape: [42, 11], random: {seed: 7000, low: -4, high: 4}}
    notes:
      source: model.hlo:19:3
  - name: dynamic_slice/model-1
    semantics: xla
    op: dynamic_slice
    attrs: {slice_sizes: [2, 2]}
    inputs:
      - {dtype: f32, shape: [4, 5], random: {seed: 8000, low: -4, high: 4}}
      - {dtype: s32, shape: [], random: {seed: 8001, low: 0, high: 3}}
      - {dtype: s32, shape: [], random: {seed: 8002, low: 0, high: 4}}
    notes:
      source: model.hlo:20:3
  - name: dynamic_update_slice/model-1
    semantics: xla
    op: dynamic_update_slice
    inputs:
      - {dtype: f32, shape: [4, 5], random: {seed: 9000, low: -4, high: 4}}
      - {dtype: f32, shape: [2, 2], random: {seed: 9001, low: -4, high: 4}}
      - {dtype: s32, shape: [], random: {seed: 9002, low: 0, high: 3}}
      - {dtype: s32, shape: [], random: {seed: 9003, low: 0, high: 4}}
    notes:
      source: model.hlo:21:3
  - name: transpose/model-1
    semantics: xla
    op: transpose
    attrs: {permutation: [1, 0]}
    inputs:
      - {dtype: f32, shape: [4, 5], random: {seed: 10000, low: -4, high: 4}}
    notes:
      source: model.hlo:22:3
  - name: reverse/model-1
    semantics: xla
    op: reverse
    attrs: {dimensions: [0, 1]}
    inputs:
      - {dtype: f32, shape: [5, 4], random: {seed: 11000, low: -4, high: 4}}
    notes:
      source: model.hlo:23:3
  - name: concatenate/model-1
    semantics: xla
    op: concatenate
    attrs: {dimension: 0}
    inputs:
      - {dtype: f32, shape: [5, 4], random: {seed: 12000, low: -4, high: 4}}
      - {dtype: f32, shape: [5, 4], random: {seed: 12001, low: -4, high: 4}}
      - {dtype: f32, shape: [5, 4], random: {seed: 12002, low: -4, high: 4}}
    notes:
      source: model.hlo:24:3
  - name: iota/model-1
    semantics: xla
    op: iota
    attrs: {dtype: f32, shape: [15, 4], iota_dimension: 1}
    inputs:
      []
    notes:
      source: model.hlo:25:3
  - name: compare/model-1
    semantics: xla
    op: compare
    attrs: {comparison_direction: LT, compare_type: TOTALORDER}
    inputs:
      - {dtype: f32, shape: [15, 4], random: {seed: 14000, low: -4, high: 4}}
      - {dtype: f32, shape: [15, 4], random: {seed: 14001, low: -4, high: 4}}
    notes:
      source: model.hlo:26:3
  - name: select/model-1
    semantics: xla
    op: select
    inputs:
      - {dtype: pred, shape: [15, 4], random: {seed: 15000, low: 0, high: 2}}
      - {dtype: f32, shape: [15, 4], random: {seed: 15001, low: -4, high: 4}}
      - {dtype: f32, shape: [15, 4], random: {seed: 15002, low: -4, high: 4}}
    notes:
      source: model.hlo:27:3
  - name: sort/model-1
    semantics: xla
    op: sort
    attrs: {comparator: ge, dimension: 1, is_stable: true}
    inputs:
      - {dtype: f32, shape: [15, 4], random: {seed: 16000, low: -4, high: 4}}
    notes:
      source: model.hlo:28:3
  - name: reduce/model-1
    semantics: xla
    op: reduce
    attrs: {combiner: add, dimensions: [0]}
    inputs:
      - {dtype: f32, shape: [15, 4], random: {seed: 17000, low: -8, high: 9, whole: true}}
      - {dtype: f32, shape: [], data: 0}
    notes:
      source: model.hlo:29:3
  - name: convert/model-1
    semantics: xla
    op: convert
    attrs: {dtype: bf16}
    inputs:
      - {dtype: f32, shape: [4], random: {seed: 18000, low: -4, high: 4}}
    notes:
      source: model.hlo:30:8
