#include <cstdlib>

#include "conformance/backends/backend.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/formats/npy/npy.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

namespace fs = std::filesystem;

Tensors numbered(const fs::path& folder, const std::string& role) {
  Tensors tensors;
  for (fs::path file; fs::exists(file = folder / fmt::format("{}{}.npy", role, tensors.size()));)
    tensors.push_back(read_npy(file));
  return tensors;
}

TEST(JaxDumps, GiveXlasResultsInEveryForm) {
  const char* const chosen = std::getenv("OPTRUTH_JAX_DUMPS");
  int programs = 0;
  for (const auto& entry : fs::recursive_directory_iterator(
           chosen != nullptr ? chosen : OPTRUTH_SOURCE "/tests/jax/dumps")) {
    const fs::path& path = entry.path();
    if (path.extension() != ".hlo" && path.extension() != ".mlir") continue;
    const std::string text = read_file(path);
    const Dialect dialect = is_mlir(Source(text)) ? Dialect::stablehlo : Dialect::hlo;
    Case test;
    test.subject = ProgramText{text, {path, 1, 1}, dialect};
    test.semantics = reading_of(dialect);
    const Tensors inputs = numbered(path.parent_path(), "input");
    for (const char* backend : {"interpreter", "cpu"}) {
      const Reply reply = make_backend({backend})->run({test, inputs, nullptr});
      EXPECT_EQ(reply.outputs, numbered(path.parent_path(), "result"))
          << path << backend << reply.detail;
    }
    ++programs;
  }
  EXPECT_GE(programs, 20);
}

}  // namespace

}  // namespace optruth
