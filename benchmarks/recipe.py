"""The best alternative we know: `python -m benchmarks.recipe TRAIN.jsonl TEST.jsonl`."""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

BALANCED = {"class_weight": "balanced", "C": 10}


def recipe(**options) -> Pipeline:
    counter = TfidfVectorizer(
        analyzer="char", ngram_range=(2, 4), sublinear_tf=True, lowercase=False, min_df=5
    )
    return make_pipeline(counter, LinearSVC(**options))


if __name__ == "__main__":
    train, test = ([*map(json.loads, Path(p).read_bytes().splitlines())] for p in sys.argv[1:])
    model = recipe().fit([row["text"] for row in train], [row["author"] for row in train])
    print(*model.predict([row["text"] for row in test]), sep="\n")
