"""Reads PLY files with meshio, an outside reader, and prints a list of vertices for each."""

import json
import sys

import meshio  # type: ignore


def vertices(path: str) -> list[dict[str, float]]:
    mesh = meshio.read(path)
    columns = {**dict(zip("xyz", mesh.points.T, strict=True)), **mesh.point_data}
    return [
        {name: float(column[row]) for name, column in columns.items()}
        for row in range(len(mesh.points))
    ]


if __name__ == "__main__":
    json.dump([vertices(path) for path in sys.argv[1:]], sys.stdout)
