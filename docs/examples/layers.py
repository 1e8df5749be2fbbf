#!/usr/bin/env python3
"""Trains a small net to name objects whatever their position, and saves each layer's answers to new views."""

import sys
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

OBJECTS, VIEWS, WIDTH, LAYERS = 48, 10, 16, 3
Array: TypeAlias = NDArray[np.float64]

random = np.random.default_rng(0)
# An object is a pattern on a ring of pixels.
spectra = np.fft.rfft(random.normal(size=(OBJECTS, 1, WIDTH)))
sizes = [WIDTH] * (LAYERS + 1) + [OBJECTS]
weights = [random.normal(size=(m + 1, n)) / np.sqrt(m) for m, n in zip(sizes, sizes[1:])]


def views(count: int) -> Array:
    """Each object, shifted by up to a pixel either way, with noise."""
    shifts = random.uniform(-1, 1, size=(OBJECTS, count, 1))
    shifted = np.fft.irfft(spectra * np.exp(2j * np.pi * shifts * np.fft.rfftfreq(WIDTH, 1.0)))
    return np.asarray(shifted + random.normal(scale=0.1, size=shifted.shape))


def activations(pixels: Array) -> list[Array]:
    layers = [pixels]
    for matrix in weights[:-1]:
        layers.append(np.tanh(layers[-1] @ matrix[:-1] + matrix[-1]))
    return layers


def learn(rate: float) -> None:
    """One step down the cross-entropy, on four new views of each object."""
    layers = activations(views(4).reshape(-1, WIDTH))
    odds = np.exp(layers[-1] @ weights[-1][:-1] + weights[-1][-1])
    error = (odds / odds.sum(axis=1, keepdims=True) - np.eye(OBJECTS).repeat(4, axis=0)) / len(odds)
    for matrix, below in zip(weights[::-1], layers[::-1]):
        step = np.vstack([below.T @ error, error.sum(axis=0)])
        error = error @ matrix[:-1].T * (1 - below**2)
        matrix -= rate * step


for _ in range(4000):
    learn(0.3)
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for depth, layer in enumerate(activations(views(VIEWS))):
    np.save(folder / (f"layer{depth}" if depth else "pixels"), layer.astype(np.float32))
