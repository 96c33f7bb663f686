#pragma once

#include <span>
#include <utility>

#include "interpreter/formats/mlir/syntax.h"

namespace optruth::mlir {

// Goes through a list of pieces, and throws `malformed` with the place.
class Cursor {
 public:
  // `before` is the text that the pieces follow, which places an error where they run out.
  Cursor(const Source& source, Pieces pieces, std::string_view before)
      : source_(source), pieces_(std::move(pieces)), last_(before) {}
  // Over the inside of a bracketed piece.
  Cursor(const Source& source, std::string_view group)
      : Cursor(source, pieces_inside(source, group), group.substr(0, 1)) {}

  const Source& source() const { return source_; }
  bool at_end() const { return next_ == pieces_.size(); }
  // Empty past the end.
  std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < pieces_.size() ? pieces_[next_ + ahead] : "";
  }
  bool next_is(std::string_view start) const { return peek().starts_with(start); }

  std::string_view take(std::string_view what, std::string_view start = {}) {
    if (at_end() || !next_is(start)) fail_expecting(what);
    return last_ = pieces_[next_++];
  }
  bool accept(std::string_view piece) { return peek() == piece && !take(piece).empty(); }
  // The inside of the parentheses that come next.
  Cursor group(std::string_view what) { return {source_, take(what, "(")}; }

  void expect_end() const {
    if (!at_end()) fail_expecting("nothing more");
  }
  [[noreturn]] void fail_expecting(std::string_view what) const {
    source_.fail_expecting(at_end() ? last_.end() : peek().data(), what);
  }

 private:
  const Source& source_;
  Pieces pieces_;
  std::size_t next_ = 0;
  std::string_view last_;
};

}  // namespace optruth::mlir
