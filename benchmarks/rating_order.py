"""How well ratings order simulated players of known strength.

python -m benchmarks.rating_order
"""

import argparse
import statistics

from tests.support.simulated_ratings import PAIRINGS, simulate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    print("| Pairing | Results | Rank correlation | Pairs in order | Established |")
    print("|---|--:|--:|--:|--:|")
    for name, noise in PAIRINGS.items():
        for results in (10, 20, 40):
            runs = [
                simulate(options.players, results, noise, seed) for seed in range(options.seeds)
            ]
            correlations, ordered, established = zip(*runs, strict=True)
            spread = f"{min(correlations):.3f}–{max(correlations):.3f}"
            print(
                f"| {name} | {results} | {statistics.fmean(correlations):.3f} ({spread}) "
                f"| {statistics.fmean(ordered):.1%} | {statistics.fmean(established):.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
