#pragma once

#include <string_view>

#include "interpreter/formats/source.h"

namespace optruth {

// Reads the tokens of a piece of text whose form depends on what is known by then: a literal on its
// shape, an attribute's value on its name. It skips blanks, and throws `malformed` with the place.
class Scanner {
 public:
  Scanner(const Source& source, std::string_view piece)
      : source_(source), at_(piece.begin()), end_(piece.end()) {}

  const Source& source() const { return source_; }
  // The text from the next token on.
  std::string_view rest();
  bool at_end() { return rest().empty(); }
  bool next_is(char first) { return rest().starts_with(first); }

  bool accept(std::string_view token);
  void expect(std::string_view token);
  void expect_end();
  [[noreturn]] void fail_expecting(std::string_view what) {
    source_.fail_expecting(rest().data(), what);
  }

  std::int64_t integer();
  // Letters, digits, underscores, and the characters of `others`.
  std::string_view word(std::string_view what, std::string_view others = {});
  // A number or a name, such as "-1.5e+3", "true" or "nan(0x1)".
  std::string_view scalar();
  // The inside of a string in either kind of quotes.
  std::string_view quoted();
  // The next bracketed group, with its brackets.
  std::string_view group();

  // Items between brackets, with commas between them and perhaps after the last.
  template <class Item>
  void list(char open, char close, const Item& item) {
    expect({&open, 1});
    while (!accept({&close, 1})) {
      item();
      if (!accept(",") && !next_is(close)) fail_expecting(std::string("',' or '") + close + "'");
    }
  }
  Dims integers(char open, char close);

 private:
  template <class Parser>
  std::string_view token(const Parser& parser, std::string_view what);

  const Source& source_;
  const char* at_;
  const char* end_;
};

}  // namespace optruth
