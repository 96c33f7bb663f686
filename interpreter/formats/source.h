#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interpreter/ir/program.h"

namespace optruth {

// Program text, and where it stands. Syntax trees hold views into the text, which give their
// places.
class Source {
 public:
  // `origin` is the place of the text's first column of its first line, such as inside a case file.
  explicit Source(std::string_view text, Location origin = {{}, 1, 1});

  std::string_view text() const { return text_; }
  const std::string& file() const { return origin_.file; }

  Position position(const char* at) const;
  Location locate(const char* at) const;

  [[noreturn]] void fail(const char* at, std::string message,
                         ErrorKind kind = ErrorKind::malformed) const;
  // "expected <what>, but found <the text at that place>"
  [[noreturn]] void fail_expecting(const char* at, std::string_view what) const;

  // Runs `work`, and gives any error that has no place yet the place of `piece`.
  template <class Work>
  auto at(std::string_view piece, const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw located(error, locate(piece.data()));
    }
  }

 private:
  std::string_view text_;
  Location origin_;
  std::vector<const char*> line_starts_;
};

}  // namespace optruth
