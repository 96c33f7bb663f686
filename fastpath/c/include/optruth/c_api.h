// The CPU fast paths, for C99 and for any language that can call C. Link optruth::c.
//
// No function throws. One that can fail returns a status. It finds a fault in its arguments before
// it writes any output.
#ifndef OPTRUTH_C_API_H
#define OPTRUTH_C_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.

// Later releases may add statuses, and keep these numbers.
typedef enum optruth_status {
  OPTRUTH_OK = 0,
  OPTRUTH_MALFORMED = 1,     // An unknown name, a value of the wrong kind, or a null pointer.
  OPTRUTH_INVALID = 2,       // A broken constraint, or buffers that do not suit the plan.
  OPTRUTH_OUT_OF_RANGE = 3,  // An index that the caller asked to have checked is out of range.
  OPTRUTH_UNSUPPORTED = 4,   // The op has no fast path.
  OPTRUTH_LIMIT = 5,         // A rank or a size is too large.
  OPTRUTH_OUT_OF_MEMORY = 6,
  OPTRUTH_INTERNAL = 7  // Any other failure, such as a thread that could not start.
} optruth_status;

// The message of this thread's latest failure, and the id of the rule that it broke. Either may be
// empty. They last until the thread's next failure.
const char* optruth_last_message(void);
const char* optruth_last_rule(void);

// The library's release, such as "0.2.0".
const char* optruth_version(void);

// An op and its attributes, from which plans are made.
typedef struct optruth_op optruth_op;

// `name` is as `optruth ops` lists it. On failure *op is null.
optruth_status optruth_op_create(const char* name, optruth_op** op);
// It takes null too.
void optruth_op_destroy(optruth_op* op);

// Each sets an attribute by its name, and leaves the op as it was if it fails.
optruth_status optruth_op_set_bool(optruth_op* op, const char* attribute, int value);
optruth_status optruth_op_set_int(optruth_op* op, const char* attribute, int64_t value);
optruth_status optruth_op_set_ints(optruth_op* op, const char* attribute, const int64_t* values,
                                   size_t count);
// For padding. `values` has 2 * `count` numbers: the low and the high of each axis in turn.
optruth_status optruth_op_set_pairs(optruth_op* op, const char* attribute, const int64_t* values,
                                    size_t count);
// For a combiner, a type or another word; also for the plan's options "semantics" and "order".
optruth_status optruth_op_set_string(optruth_op* op, const char* attribute, const char* value);

typedef struct optruth_shape {
  const char* dtype;  // Such as "f32" or "s64".
  size_t rank;
  const int64_t* dims;
  // In elements, for each axis; they may be 0 or negative. Null means dense and row-major.
  const int64_t* strides;
} optruth_shape;

// An op on inputs of given shapes, validated, with its kernel picked. It is immutable, and many
// threads may run it at once, each with its own workspace.
typedef struct optruth_plan optruth_plan;

// The plan keeps no pointer to the op or the shapes. On failure *plan is null.
optruth_status optruth_plan_create(const optruth_op* op, const optruth_shape* inputs,
                                   size_t input_count, optruth_plan** plan);
// It takes null too.
void optruth_plan_destroy(optruth_plan* plan);

// For a null plan these give 0, 0 and "".
size_t optruth_plan_output_count(const optruth_plan* plan);
size_t optruth_plan_workspace_bytes(const optruth_plan* plan);
const char* optruth_plan_kernel_name(const optruth_plan* plan);
// Outputs are dense. The pointers in *shape last as long as the plan.
optruth_status optruth_plan_output_shape(const optruth_plan* plan, size_t index,
                                         optruth_shape* shape);

// The memory of one run. Each tensor has the shape that the plan was made for, and is aligned to
// its element. The workspace needs no alignment and no clearing.
typedef struct optruth_buffers {
  const void* const* inputs;
  size_t input_count;
  void* const* outputs;
  size_t output_count;
  void* workspace;
  size_t workspace_bytes;
} optruth_buffers;

// The caller's own threads. `run` calls task(context, i) once for each i below `count`, which is at
// most `threads`, and returns when all have ended. The tasks may run in any order and on any
// threads, each with 256 KiB of free stack. None waits for another, or calls `run`.
typedef struct optruth_executor {
  void (*run)(void* pool, int count, void (*task)(void* context, int index), void* context);
  void* pool;
  int threads;
} optruth_executor;

// Writes every element of the outputs, on at most `threads` of oneTBB's threads; 0 means all. The
// output of a scatter, a gather_scatter or a dynamic_update_slice may be its operand.
optruth_status optruth_plan_run(const optruth_plan* plan, const optruth_buffers* buffers,
                                int threads);
optruth_status optruth_plan_run_on(const optruth_plan* plan, const optruth_buffers* buffers,
                                   const optruth_executor* executor);

// How many elements are not zero: the attribute "count" of "nd4j.where" on this mask.
optruth_status optruth_count_nonzero(const optruth_shape* shape, const void* mask, int threads,
                                     int64_t* count);

// NOLINTEND(modernize-use-using, performance-enum-size)

#ifdef __cplusplus
}
#endif

#endif
