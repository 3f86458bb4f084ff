from coach.correction.worker import CheckWorker


class Speaking:
    def __init__(self, worker: CheckWorker) -> None:
        self._worker = worker
