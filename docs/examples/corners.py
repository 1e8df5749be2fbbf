"""Half-spaces shatter the origin and the unit vectors. Prints a certificate file."""

import itertools
import json

n = 3
points = [[str(int(i == j)) for j in range(n)] for i in range(-1, n)]
print(json.dumps({"format": 1, "model": {"kind": "polynomial", "degree": 1}, "points": points}))
for labels in itertools.product("01", repeat=n + 1):
    bias, *rest = [1 if label == "1" else -1 for label in labels]
    weights = [str(bias)] + [str(sign - bias) for sign in rest]
    print(json.dumps({"labeling": "".join(labels), "witness": {"weights": weights}}))
