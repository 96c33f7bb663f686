"""Speaks protocol 1 itself: appends each request to the file it is given, and answers as told."""

import json
import sys

path, answer = sys.argv[1:]
print(json.dumps({"protocol": 1, "name": "recording", "reads": ["op", "hlo", "stablehlo"]}))
sys.stdout.flush()
for line in sys.stdin:
    with open(path, "a") as requests:
        requests.write(line)
    print(json.dumps({"id": json.loads(line)["id"], answer: "as told"}), flush=True)
