#include <optruth/c_api.h>
#include <stdio.h>
#include <stdlib.h>

static void check(optruth_status status) {
  if (status == OPTRUTH_OK) return;
  fprintf(stderr, "%s\n", optruth_last_message());
  exit(1);
}

int main(void) {
  const int64_t table[] = {3, 2}, two_rows[] = {2, 2}, two[] = {2}, zero = 0, one = 1;
  const optruth_shape shapes[] = {
      {"f32", 2, table, NULL}, {"s32", 1, two, NULL}, {"f32", 2, two_rows, NULL}};
  optruth_op* op;
  optruth_plan* plan;
  check(optruth_op_create("scatter", &op));
  check(optruth_op_set_string(op, "combiner", "add"));
  check(optruth_op_set_ints(op, "update_window_dims", &one, 1));
  check(optruth_op_set_ints(op, "inserted_window_dims", &zero, 1));
  check(optruth_op_set_ints(op, "scatter_dims_to_operand_dims", &zero, 1));
  check(optruth_op_set_int(op, "index_vector_dim", 1));
  check(optruth_plan_create(op, shapes, 3, &plan));
  optruth_op_destroy(op);

  float x[6] = {0};
  const int32_t rows[] = {2, 2};
  const float updates[] = {1, 2, 10, 20};
  const void* const inputs[] = {x, rows, updates};
  void* const outputs[] = {x};
  const size_t bytes = optruth_plan_workspace_bytes(plan);
  const optruth_buffers buffers = {inputs, 3, outputs, 1, malloc(bytes), bytes};
  check(optruth_plan_run(plan, &buffers, 0));
  printf("%g %g\n", x[4], x[5]);

  free(buffers.workspace);
  optruth_plan_destroy(plan);
  return 0;
}
