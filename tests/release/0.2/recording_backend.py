"""Speaks protocol 1 itself: appends each request to the file it is given, and answers as told."""

import json
import sys

path, answer = sys.argv[1:]
declared = {"reads": ["op", "hlo", "stablehlo"], "attributes": ["accumulate_in"], "profile": "cuda"}
print(json.dumps({"protocol": 1, "name": "recording", **declared}), flush=True)
for line in sys.stdin:
    with open(path, "a") as requests:
        requests.write(line)
    print(json.dumps({"id": json.loads(line)["id"], answer: "as told"}), flush=True)
