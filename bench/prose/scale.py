"""Time for a prose answer with about 1,000 passages and with 100,000, turn about in one run.

python -m bench.prose.scale FOLDER

The filler is made of the articles' own word pairs. That is the hard case, since every search term
then matches a hundred times as many sentences.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bench.prose.library import guide_for, home_with, questions_in
from bench.prose.measure import replies

FILES, PARAGRAPHS, SENTENCES = 20, 1000, 5
QUESTIONS = 120


def filler(articles: list[Path], folder: Path) -> Iterator[Path]:
    following, draw = defaultdict(list), random.Random(0).choice
    said = [word for each in articles for word in each.read_text(encoding="utf-8").split()]
    said = [word.strip(".?!#") for word in said if word.strip(".?!#")]
    for word, after in pairwise([*said, said[0]]):
        following[word].append(after)

    def sentence() -> str:
        words = [draw(said)]
        while len(words) < 22:
            words.append(draw(following[words[-1]]))
        return f"The {' '.join(words)} too."

    for number in range(FILES):
        paragraphs = (" ".join(sentence() for _ in range(SENTENCES)) for _ in range(PARAGRAPHS))
        file = folder / f"filler-{number}.md"
        file.write_text("\n\n".join(paragraphs), encoding="utf-8")
        yield file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    articles = sorted(folder.glob("*.md"))
    questions = random.Random(0).sample(questions_in(folder), QUESTIONS)
    with TemporaryDirectory() as scratch, home_with(articles) as small:
        files, started = [*articles, *filler(articles, Path(scratch))], time.perf_counter()
        with home_with(files) as large:
            print(f"the large library took {time.perf_counter() - started:.0f} s to add")
            guides = [guide_for(small), guide_for(large)]
            for guide in guides:
                guide.warm_up()
            turns = zip(*(replies(each, questions) for each in guides), strict=True)
            times = list(zip(*((first[2], second[2]) for first, second in turns), strict=True))
            for guide, each in zip(guides, times, strict=True):
                print(
                    f"{guide.knowledge.libraries[0].size:,} passages: median {median(each):.0f} ms"
                    f" of CPU, p95 {quantiles(each, n=20)[-1]:.0f} ms"
                )
            print(f"ratio {median(times[1]) / median(times[0]):.2f}")


if __name__ == "__main__":
    main()
