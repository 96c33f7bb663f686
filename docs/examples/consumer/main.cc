#include <optruth/cpu.h>

#include <vector>

int main() {
  using optruth::DType;
  const optruth::Shape table(DType::f32, {3, 2});
  const optruth::Shape rows(DType::s32, {2});
  const optruth::Shape updates(DType::f32, {2, 2});
  const optruth::Scatter op{.combiner = optruth::Combiner::add,
                            .update_window_dims = {1},
                            .inserted_window_dims = {0},
                            .scatter_dims_to_operand_dims = {0},
                            .index_vector_dim = 1};
  const optruth::cpu::Plan plan(op, {table, rows, updates});

  std::vector<float> x(6);
  const std::vector<int> at = {2, 2};
  const std::vector<float> add = {1, 2, 10, 20};
  std::vector<std::byte> workspace(plan.workspace_bytes());
  plan.run({{table, x.data()}, {rows, at.data()}, {updates, add.data()}}, {{table, x.data()}},
           workspace);
  return x == std::vector<float>{0, 0, 0, 0, 11, 22} ? 0 : 1;
}
