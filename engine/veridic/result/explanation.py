"""A verdict in plain English, made from its proof."""

from collections.abc import Iterator

from veridic.reasoning.proof import Proof


def explain(proof: Proof) -> str:
    """The `because` of each rule in the proof, from the verdict down."""
    return " ".join(as_sentence(reason) for reason in dict.fromkeys(_reasons(proof))) or as_sentence(proof.statement)


def as_sentence(text: str) -> str:
    text = text.strip()
    first = text.partition(" ")[0]
    opened = text[:1].upper() + text[1:] if first.islower() else text  # "eGFR" keeps its case
    return opened if opened.endswith((".", "!", "?")) else f"{opened}."


def _reasons(proof: Proof) -> Iterator[str]:
    if proof.rule is not None and proof.because:
        yield proof.because
    for premise in proof.premises:
        yield from _reasons(premise)
