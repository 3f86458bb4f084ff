"""Fitting a `Network` by full-batch Adam, in NumPy."""

import numpy as np

from coach.clarity.head import Network, sigmoid
from coach.clarity.sounds import Array

_MEMBERS, _WIDTH, _STEPS, _RATE = 4, 12, 300, 0.01


def fit_network(rows: Array, targets: Array, decay: float, rng: np.random.Generator) -> Network:
    """By cross-entropy, with targets from 0 to 1."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    x, y = (rows - mean) / spread, targets[:, None]
    shapes = ((x.shape[1], _WIDTH), (1, _WIDTH), (_WIDTH, 1), (1, 1))
    parameters = [rng.normal(0, 0.1, (_MEMBERS, *shape)).astype(np.float32) for shape in shapes]
    hidden, hidden_bias, output, output_bias = parameters
    output_bias += np.log(y.mean() / (1 - y.mean()))
    firsts, seconds = ([np.zeros_like(one) for one in parameters] for _ in range(2))
    for step in range(1, _STEPS + 1):
        states = np.tanh(x @ hidden + hidden_bias)
        error = (sigmoid(states @ output + output_bias) - y) / len(x)
        inner = error * output.transpose(0, 2, 1) * (1 - states**2)
        gradients = (
            x.T @ inner + decay * hidden,
            inner.sum(axis=1, keepdims=True),
            states.transpose(0, 2, 1) @ error + decay * output,
            error.sum(axis=1, keepdims=True),
        )
        for parameter, gradient, first, second in zip(parameters, gradients, firsts, seconds, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            parameter -= _RATE * first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
    scaled = hidden / spread[:, None]
    return Network(scaled, hidden_bias - (mean @ scaled)[:, None], output, output_bias)
