format: 1
expectations:
  - cases:
      - reverse/model-1
      - reverse/reverse-1-3
      - reverse/reverse-1-55
    verdict: fail
    reason: "reverse gives wrong values."
  - cases: gather_scatter/gather_scatter-1-0
    verdict: fail
    reason: "gather_scatter gives wrong values."
coverage:  # A mark for each case that passed, and must stay checked.
  - {cases: "transpose/*", passed: 1, marks: "Y5qwgB"}
