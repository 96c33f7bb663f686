#include "interpreter/formats/npy/npy.h"

#include "fuzz/generate/draw.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

using namespace std::string_literals;

std::string npy_file(int version, const std::string& header, const std::string& data) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return "\x93NUMPY"s + static_cast<char>(version) + '\0' + length + header + data;
}

TEST(Npy, RoundTripsEveryType) {
  check_property(300, [] {
    const fuzz::Draw draw(50);
    const Tensor written = fuzz::Draw(0).tensor({fuzz::Draw(0).dtype(), draw.operand_extents()});
    return decode_npy(encode_npy(written), written.dtype()) == written ? ""
                                                                       : to_string(written.shape());
  });
}

TEST(Npy, WritesWhatNumpyDocuments) {
  const std::string file = encode_npy(tensor("s16[2]", "{1, -2}"));
  EXPECT_THAT(
      file,
      StartsWith(
          "\x93NUMPY\x01\x00\x76\x00{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }"s));
  EXPECT_EQ(file.substr(127), "\n\x01\x00\xFE\xFF"s);
}

TEST(Npy, ReadsEveryVersionOrderAndEndianness) {
  for (const int version : {1, 2, 3}) {
    EXPECT_EQ(
        decode_npy(npy_file(version, "{'descr': '>u2', 'fortran_order': True, 'shape': (2, 3)}\n",
                            "\0\1\0\2\0\3\0\4\0\5\1\0"s)),
        tensor("u16[2,3]", "{{1, 3, 5}, {2, 4, 256}}"));
  }
  EXPECT_EQ(decode_npy(npy_file(1, "{'shape': (), 'fortran_order': False, 'descr': '>c8'}",
                                "\x3F\x80\0\0\x40\0\0\0"s)),
            tensor("c64[]", "(1, 2)"));
}

// numpy.load gives [1, 2] in int16 for each.
TEST(Npy, ReadsTheHeadersOfPython2AndOfOtherWriters) {
  for (const char* header :
       {"{u'descr': u'<i2', 'fortran_order': False, 'shape': (2L,), }",
        R"({"descr": "int16", "fortran_order": False, "shape": ( 2 , )})",
        "{'descr': '=h', # a short\n'fortran_order': False, 'shape': (2,)} # end"})
    EXPECT_EQ(decode_npy(npy_file(1, header, "\1\0\2\0"s)), tensor("s16[2]", "{1, 2}")) << header;
}

TEST(Npy, NamesWhatIsWrong) {
  const auto error = [](const std::string& descr, const std::string& shape) {
    return error_of([&] {
      decode_npy(npy_file(
          1, "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + "}", "ab"));
    });
  };
  EXPECT_THAT(error("'<f4'", "(1000000000000,)"), HasSubstr("but the file holds 2"));
  EXPECT_THAT(error("'|O'", "(2,)"), HasSubstr("'O' is not an element type"));
  EXPECT_THAT(error("[('a', '<f4')]", "(2,)"), HasSubstr("bad .npy header"));
  const std::string whole = encode_npy(tensor("f32[2]", "{1, 2}"));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    EXPECT_THAT(error_of([&] { decode_npy(whole.substr(0, length)); }), StartsWith("malformed"));
  }
}

}  // namespace
}  // namespace optruth
