import os


def keep_threads_from_spinning() -> None:
    """Make idle maths threads sleep. Call it before NumPy or a model runtime loads.

    Idle OpenMP and BLAS threads spin by default, which can double the cost of a check while another core is busy.
    """
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
