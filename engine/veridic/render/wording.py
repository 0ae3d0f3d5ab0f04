"""What a report says about itself, in every format."""

from typing import NamedTuple

from veridic.result.report import AnswerVerdict, Verdict


class Look(NamedTuple):
    symbol: str
    colour: str
    tint: str
    meaning: str  # for one claim
    headline: str  # for the whole answer


LOOKS: dict[AnswerVerdict, Look] = {
    "SUPPORTED": Look(
        "✓",
        "#17663a",
        "#e2f3e8",
        "The evidence establishes the claim, and no rule objects. It is kept.",
        "Every claim is established, and no rule objects.",
    ),
    "CORRECTED": Look(
        "✎",
        "#1c52a8",
        "#e3edfc",
        "The evidence contradicts the claim, and a small edit is supported. It is edited.",
        "The sources contradict part of the answer, and it was corrected.",
    ),
    "REJECTED": Look(
        "✗",
        "#ab1f28",
        "#fce6e6",
        "The evidence contradicts the claim with no safe repair, or a rule forbids it. It is removed.",
        "The sources contradict part of the answer, or a rule forbids it.",
    ),
    "INSUFFICIENT": Look(
        "?",
        "#7d5200",
        "#fdf1d0",
        "The claim could not be established, or a rule withholds it. It is marked or removed.",
        "Part of the answer could not be established, or a rule withholds it.",
    ),
    "NO_CLAIMS": Look("–", "#55606e", "#eceff3", "", "The answer states nothing that can be checked."),
}

VERDICTS: tuple[Verdict, ...] = ("SUPPORTED", "CORRECTED", "REJECTED", "INSUFFICIENT")

ACTIONS = {"flag": "Note", "reject": "Rejected", "withhold": "Withheld"}
SCOPES = {"claim": "a claim", "answer": "the answer as given", "final_answer": "the final answer"}

TRUST = (
    "Trust runs from 0 to 1. A claim's trust is P(supported) × (1 − uncertainty / 2), where uncertainty is the "
    "normalised entropy of its three probabilities. It is 0 when the claim is contradicted or a rule objects. "
    "Trust as given is the mean over all claims. Final trust is the mean over the claims kept, with corrections "
    "in place."
)

PROOFS = (
    "A proof is read from the top: each statement follows, by the rule named, from the statements under it. "
    "The innermost are observations, comparisons, thresholds, table rows, or things found to be absent. "
    "A reading is one model's look at the claim beside a few sentences of evidence, and a $name stands for any value."
)

REVIEWS = "A review stands beside the verdict. It does not change the final answer or the trust scores."

LIMITS = (
    "Verdicts are relative to the sources and rules in the manifest, and rest in part on statistical models, which "
    "make mistakes. This report supports record-keeping. It is not a finding of compliance."
)

NOTHING_LEFT = "Nothing is left of the answer."
NO_EVIDENCE = "This verdict quotes no source."
ALL_CHECKED = "Every sentence of the answer was checked."
