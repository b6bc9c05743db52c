"""Texts of random letters, which share nothing unless a test makes them."""

from random import Random

LETTERS = "aaeeiioou" + "bcčćdđfghjklmnprsštvzž"


def prose(seed, words=400):
    random = Random(seed)
    return " ".join("".join(random.choices(LETTERS, k=random.randint(2, 8))) for _ in range(words))


def story(seed, sentences=20):
    """Sentences of twenty words."""
    return " ".join(prose(f"{seed} {at}", 20).capitalize() + "." for at in range(sentences))
