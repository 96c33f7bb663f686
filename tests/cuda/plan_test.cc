#include <array>
#include <deque>

#include "conformance/backends/cuda/device_run.h"
#include "conformance/backends/cuda/session.h"
#include "fastpath/cuda/tuning.h"
#include "tests/cuda/agreement.h"

namespace optruth::cuda {
namespace {

class CudaPlan : public testing::Test {
 protected:
  OutputView put(const std::string& type, const std::string& elements) {
    const Tensor& host = tensors_.emplace_back(tensor(type, elements));
    std::byte* const data = session.allocate(host.bytes().size());
    session.upload(data, host.bytes());
    return {host.shape(), data};
  }

  static InputView in(const OutputView& view) { return {view.dtype, view.dims, view.data}; }

  Tensor get(const OutputView& view) {
    Tensor host({view.dtype, {view.dims.begin(), view.dims.end()}});
    session.download(host.mutable_bytes(), static_cast<std::byte*>(view.data));
    session.wait();
    return host;
  }

  const Scatter add_elements{Combiner::add, {}, {0}, {0}, 1};

 private:
  std::deque<Tensor> tensors_;

 protected:
  Session session;
};

TEST_F(CudaPlan, AGraphOutlivesItsPlanAndRunsAgain) {
  const OutputView x = put("f32[2]", "{1, 2}");
  const OutputView updates = put("f32[3]", "{10, 20, 30}");
  const std::size_t bytes = 1 << 20;
  const std::span workspace(session.allocate(bytes), bytes);
  session.replay(
      [&] {
        const Plan plan(nd4j::ScatterUpdate{Combiner::add, {}, {1, 0, 1}},
                        {{DType::f32, {2}}, {DType::f32, {3}}});
        plan.run({in(x), in(updates)}, {x}, workspace, session.stream());
      },
      3);
  EXPECT_EQ(get(x), tensor("f32[2]", "{61, 122}"));
}

TEST_F(CudaPlan, SaysThatACountCannotBeCaptured) {
  const OutputView mask = put("pred[2]", "{true, false}");
  const OutputView out = put("s64[1,1]", "{{9}}");
  const Plan plan(nd4j::Where{1}, {{DType::pred, {2}}});
  const std::span workspace(session.allocate(plan.workspace_bytes()), plan.workspace_bytes());
  EXPECT_TRUE(plan.synchronizes());
  EXPECT_THAT(error_of([&] {
                session.replay([&] { plan.run({in(mask)}, {out}, workspace, session.stream()); });
              }),
              AllOf(StartsWith("invalid: "), HasSubstr("a graph cannot capture it")));
}

TEST_F(CudaPlan, RefusesBadArgumentsBeforeItWrites) {
  const OutputView x = put("s32[2]", "{1, 2}");
  const OutputView indices = put("u64[2]", "{0, 18446744073709551615}");
  const OutputView updates = put("s32[2]", "{5, 6}");
  const auto scatter = [&](const Op& op, const OutputView& out) {
    return error_of([&] { run(op, {in(x), in(indices), in(updates)}, {out}, session.stream()); });
  };
  EXPECT_THAT(scatter(nd4j::Scatter{.check_indices = true}, x),
              StartsWith("out_of_range: index 1 is 18446744073709551615"));
  EXPECT_EQ(scatter(add_elements, updates), "invalid: output 0 overlaps input 2");
  const OutputView place = put("s64[1,1]", "{{9}}");
  EXPECT_THAT(error_of([&] { run(nd4j::Where{1}, {in(x)}, {place}, session.stream()); }),
              HasSubstr("has 2 nonzero elements"));
  const Plan plan(nd4j::Where{1}, {{DType::s32, {2}}});
  EXPECT_THAT(error_of([&] { plan.run({in(x)}, {place}, {}, session.stream()); }),
              HasSubstr("the workspace has 0 bytes"));
  EXPECT_EQ(error_of([] { Plan(Convert{DType::f16}, {Shape()}); }),
            "unsupported: convert has no CUDA fast path");
  EXPECT_EQ(get(x), tensor("s32[2]", "{1, 2}"));
  EXPECT_EQ(get(place), tensor("s64[1,1]", "{{9}}"));

  EXPECT_EQ(scatter(add_elements, x), "no error");
  EXPECT_EQ(get(x), tensor("s32[2]", "{6, 2}"));
}

TEST_F(CudaPlan, RefusesAnAccumulatorAndStridesAndNeverIgnoresThem) {
  Scatter widened = add_elements;
  widened.accumulate_in = DType::f32;
  const Shape values(DType::bf16, {2});
  EXPECT_FALSE(has_fast_path(widened));
  EXPECT_EQ(error_of([&] { Plan(widened, {values, {DType::s32, {2}}, values}); }),
            "unsupported: scatter with accumulate_in has no CUDA fast path");

  const OutputView x = put("s32[4]", "{1, 2, 3, 4}");
  const OutputView out = put("s32[2]", "{0, 0}");
  const Dims every_other = {2};
  const InputView strided(x.dtype, out.dims, x.data, every_other);
  EXPECT_EQ(error_of([&] {
              run(Reverse{{0}}, std::span(&strided, 1), std::span(&out, 1), session.stream());
            }),
            "unsupported: input 0 is strided, but a CUDA plan takes only dense views");
  EXPECT_EQ(get(out), tensor("s32[2]", "{0, 0}"));
}

TEST_F(CudaPlan, RunsAfterAnErrorThatWasHandled) {
  const OutputView x = put("f32[2]", "{1, 2}");
  const OutputView at = put("s32[2]", "{1, 1}");
  const OutputView updates = put("f32[2]", "{10, 20}");
  EXPECT_EQ(error_of([&] { session.allocate(std::size_t{1} << 42); }),
            "device: CUDA cannot allocate memory: out of memory");
  run(add_elements, {in(x), in(at), in(updates)}, {x}, session.stream());
  EXPECT_EQ(get(x), tensor("f32[2]", "{1, 32}"));
}

TEST_F(CudaPlan, RunsAfterAnErrorAndLeavesItForTheCaller) {
  const OutputView x = put("f32[2]", "{1, 2}");
  const OutputView at = put("s32[2]", "{1, 1}");
  void* memory = nullptr;
  ASSERT_EQ(cudaMalloc(&memory, std::size_t{1} << 42), cudaErrorMemoryAllocation);
  run(add_elements, {in(x), in(at), in(put("f32[2]", "{10, 20}"))}, {x}, session.stream());
  EXPECT_EQ(count_nonzero(in(x), session.stream()), 2);
  const OutputView places = put("s64[2,1]", "{{9}, {9}}");
  run(nd4j::Where{2}, {in(x)}, {places}, session.stream());
  EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  EXPECT_EQ(get(x), tensor("f32[2]", "{1, 32}"));
  EXPECT_EQ(get(places), tensor("s64[2,1]", "{{0}, {1}}"));
}

TEST(CudaDeathTest, AnIllegalAddressFailsEveryLaterCallOfItsProcess) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto fault_and_go_on = [] {
    setenv("OPTRUTH_CUDA_PLANT_FAULT", "s32[3]", 1);
    for (const std::int64_t length : {2, 3, 2}) {
      const Tensors inputs = {Tensor(Shape(DType::s32, {length}))};
      std::cerr << error_of([&] { device().run_each_way(Reverse{{0}}, inputs, {}, {}); }) << ";";
    }
    std::_Exit(0);
  };
  EXPECT_EXIT(fault_and_go_on(), testing::ExitedWithCode(0),
              "no error;[^;]*illegal memory access[^;]*;[^;]*illegal memory access");
}

TEST_F(CudaPlan, ReachesPast32BitOffsets) {
  constexpr std::int64_t kFar = std::int64_t{1} << 32;
  const Shape huge(DType::u8, {kFar + 8});
  // Only the ends are touched, so the rest costs no memory on the host.
  std::byte* const data = session.allocate(huge.bytes());
  const OutputView x(huge, data);
  for (const std::int64_t offset : {0L, kFar}) Queue(session.stream()).fill(data + offset, 1, 8);
  const OutputView at = put("s64[4]", "{4294967299, 3, 4294967299, 4294967304}");
  const OutputView updates = put("u8[4]", "{10, 20, 30, 40}");
  const OutputView out = put("u8[4]", "{0, 0, 0, 0}");
  const auto after = [&](Combiner combiner) {
    run(Scatter{combiner, {}, {0}, {0}, 1}, {in(x), in(at), in(updates)}, {x}, session.stream());
    run(Gather{{}, {0}, {0}, 1, {1}}, {in(x), in(at)}, {out}, session.stream());
    return get(out);
  };
  EXPECT_EQ(after(Combiner::add), tensor("u8[4]", "{41, 21, 41, 1}"));
  EXPECT_EQ(after(Combiner::replace), tensor("u8[4]", "{30, 20, 30, 1}"));
  run(DynamicSlice{{4}}, {in(x), in(put("s64[]", "4294967297"))}, {out}, session.stream());
  EXPECT_EQ(get(out), tensor("u8[4]", "{1, 1, 30, 1}"));
}

TEST_F(CudaPlan, ARowScatterTakesAtMost32BytesAnIndex) {
  for (const Combiner combiner : {Combiner::add, Combiner::replace, Combiner::maximum}) {
    for (const std::int64_t rows : {100L, 50'000L, 1L << 40}) {
      for (const std::int64_t count : {1000L, 131'073L, 1L << 30}) {
        const Plan plan(
            Scatter{combiner, {1}, {0}, {0}, 1},
            {{DType::f32, {rows, 256}}, {DType::s64, {count}}, {DType::f32, {count, 256}}});
        EXPECT_LE(plan.workspace_bytes(), 32 * std::min(count, kBatch) + (64 << 10));
      }
    }
  }
}

// The guards, and a sanitizer if there is one, would catch a stray access.
TEST_F(CudaPlan, ABrokenPromiseLeavesOtherRowsAlone) {
  const std::int64_t count = 8 * kLongChain;
  const Tensor indices = generate({DType::s32, {count}},
                                  [](const Dims& i) { return from_bits(DType::s32, i[0] % 2); });
  const Tensor one = tensor("f32[]", "1");
  for (const bool unique : {false, true}) {
    Scatter op = add_elements;
    (unique ? op.unique_indices : op.indices_are_sorted) = true;
    const Tensors inputs = {Tensor(Shape(DType::f32, {3})), indices,
                            Tensor({DType::f32, {count}}, one.at(0))};
    for (const Tensors& results : device().run_each_way(op, inputs, {}, {}))
      EXPECT_EQ(results[0].at(2).bits, 0);
  }
}

}  // namespace
}  // namespace optruth::cuda
