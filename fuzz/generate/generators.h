// Random applications of ops, valid by construction.
#pragma once

#include <string>

#include "fuzz/generate/draw.h"
#include "spec/registry/registry.h"

namespace optruth::fuzz {

struct Sample {
  Op op;
  Tensors inputs;
  Semantics semantics = Semantics::xla;
};

// Each takes the op's row of the table, and draws its attributes and inputs.
Sample draw_sample(Scatter op, const Draw& draw);
Sample draw_sample(SelectAndScatter op, const Draw& draw);
Sample draw_sample(Concatenate op, const Draw& draw);
Sample draw_sample(Gather op, const Draw& draw);
Sample draw_sample(Slice op, const Draw& draw);
Sample draw_sample(DynamicSlice op, const Draw& draw);
Sample draw_sample(DynamicUpdateSlice op, const Draw& draw);
Sample draw_sample(Pad op, const Draw& draw);
Sample draw_sample(Reverse op, const Draw& draw);
Sample draw_sample(Iota op, const Draw& draw);
Sample draw_sample(GetDimensionSize op, const Draw& draw);
Sample draw_sample(Reshape op, const Draw& draw);
Sample draw_sample(Transpose op, const Draw& draw);
Sample draw_sample(BroadcastInDim op, const Draw& draw);
Sample draw_sample(Elementwise op, const Draw& draw);
Sample draw_sample(Compare op, const Draw& draw);
Sample draw_sample(Select op, const Draw& draw);
Sample draw_sample(Convert op, const Draw& draw);
Sample draw_sample(Reduce op, const Draw& draw);
Sample draw_sample(ReduceWindow op, const Draw& draw);
Sample draw_sample(Sort op, const Draw& draw);
Sample draw_sample(nd4j::ZerosAs op, const Draw& draw);
Sample draw_sample(nd4j::ShapeOf op, const Draw& draw);
Sample draw_sample(nd4j::ExpandDims op, const Draw& draw);
Sample draw_sample(nd4j::Reshape op, const Draw& draw);
Sample draw_sample(nd4j::Stack op, const Draw& draw);
Sample draw_sample(nd4j::Unstack op, const Draw& draw);
Sample draw_sample(nd4j::Tear op, const Draw& draw);
Sample draw_sample(nd4j::BiasAdd op, const Draw& draw);
Sample draw_sample(nd4j::Pairwise op, const Draw& draw);
Sample draw_sample(nd4j::Where op, const Draw& draw);
Sample draw_sample(nd4j::Select op, const Draw& draw);
Sample draw_sample(nd4j::Scatter op, const Draw& draw);
Sample draw_sample(nd4j::ScatterNdInto op, const Draw& draw);
Sample draw_sample(nd4j::ScatterNd op, const Draw& draw);
Sample draw_sample(nd4j::ScatterUpdate op, const Draw& draw);

// Most often the combiner's neutral value, which gives one result however often it is folded in.
Tensor draw_init(const Draw& draw, Combiner combiner, DType dtype);

bool has_generator(const OpRow& row);
Sample draw_sample(const OpRow& row, const Draw& draw);

}  // namespace optruth::fuzz
