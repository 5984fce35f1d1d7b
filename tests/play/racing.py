from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(*jobs):
    """Runs the jobs on threads that start together, and returns their results."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
