"""Reverses and reshapes. Each argument, such as reverse=wrong, says what it does with an op."""

import base64
import json
import sys

ways = dict(argument.split("=") for argument in sys.argv[1:])
greeting = {"protocol": 1, "name": "switched", "reads": ["op"], "dtypes": ["u8"]}
print(json.dumps(greeting | {"ops": ["reverse", "reshape"]}), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    (tensor,) = request["inputs"]
    data = base64.b64decode(tensor["data"])
    way = ways.get(request["op"])
    if request["op"] == "reshape":
        tensor["shape"] = request["attrs"]["shape"]
    elif len(tensor["shape"]) != 1 or not request["attrs"]["dimensions"]:
        way = "unsupported"
    if (request["op"] == "reverse") != (way == "wrong"):
        tensor["data"] = base64.b64encode(data[::-1]).decode()
    answer = {way: "not today"} if way in ("unsupported", "crash") else {"outputs": [tensor]}
    print(json.dumps({"id": request["id"]} | answer), flush=True)
