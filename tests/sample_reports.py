"""Reports written by hand, for the tests of what is done with a report once it exists."""

from msgspec.structs import replace

from veridic.claims.claim import Resolution
from veridic.documents.document import Unread
from veridic.reasoning.proof import Proof
from veridic.reasoning.snapshot import RuleSnapshot
from veridic.result.report import (
    CheckedClaim,
    Citation,
    Finding,
    Manifest,
    Probabilities,
    Record,
    Report,
    Trust,
    Unchecked,
)

SENTENCES = {
    "SUPPORTED": "Ines Varga was born in Porto.",
    "CORRECTED": "She won the Corvin Medal in 1975.",
    "REJECTED": "Her tonic cures migraine.",
    "INSUFFICIENT": "She kept bees.",
}
QUOTE = "She won the Corvin Medal in 1971."


def proof_of(verdict, text=""):
    leaf = Proof(f"the evidence gives 1971{text}", None, (), origin=f"observed{text}")
    inner = Proof(f"the dates conflict{text}", f"dates-differ{text}", (leaf,))
    rule = f"{verdict.lower()}-rule{text}"
    return Proof(
        f"the claim is {verdict}", rule, (inner,), because=f"it follows{text}", cites=f"Handbook, part 2{text}"
    )


def sample_report(claims=4, id="varga", text=""):
    """Cycles through the four verdicts. `text` is added to every field that comes from a user."""
    answer = f"Hello!{text}"
    unchecked = Unchecked((0, len(answer)), f"a greeting{text}")
    checked = []
    for index in range(claims):
        verdict, sentence = list(SENTENCES.items())[index % 4]
        sentence += text
        answer += " " if index % 8 else "\n\n"
        checked.append(
            CheckedClaim(
                text=sentence,
                span=(len(answer), len(answer) + len(sentence)),
                verdict=verdict,
                reason=f"date_conflict{text}",
                corrected=QUOTE + text if verdict == "CORRECTED" else None,
                explanation=f"The source dates this to 1971, not 1975.{text}",
                probabilities=Probabilities(0.01, 0.97, 0.02),
                uncertainty=0.14,
                evidence=(Citation(f"varga.pdf{text}", QUOTE + text, page=2, heading=f"Prizes{text}"),),
                proof=proof_of(verdict, text),
                resolutions=(Resolution("She", f"Ines Varga{text}"),),
                verifiers=("nli",),
            )
        )
        answer += sentence
    return Report(
        id=f"{id}{text}",
        question=f"Who was Ines Varga?{text}",
        answer=answer,
        final_answer=f"Hello! Ines Varga was born in Porto. {QUOTE}{text}",
        verdict="REJECTED" if claims else "NO_CLAIMS",
        trust=Trust(0.48, 0.94) if claims else Trust(None, None),
        claims=tuple(checked),
        unchecked=(unchecked,),
        findings=(Finding("flag", f"old-source{text}", f"The source is old.{text}", proof_of("old", text), "answer"),),
        manifest=Manifest(
            time="2026-03-01T09:30:00+00:00",
            operator=f"dana{text}",
            version="0.1.0",
            settings={"verifier": "nli", "sources": [f"papers{text}"], "index": None},
            sources={f"varga.pdf{text}": "ab" * 32},
            rules={f"core.yaml{text}": "cd" * 32},
            models={"nli": "ef" * 32},
            verifiers={"nli": "ran", "gguf": f"not installed{text}"},
            unread=(Unread(f"scan.pdf{text}", f"it has no text layer{text}"),),
            overrides=(f"the threshold support is set to 0.7{text}",),
        ),
        record=Record(RuleSnapshot(()), (), {}),
    )


def with_claim(report, index, **changes):
    claims = list(report.claims)
    claims[index] = replace(claims[index], **changes)
    return replace(report, claims=tuple(claims))


# What each medium would obey, if it were let.
MARKUP = (
    ' <script>alert(1)</script><img src="x.png" onerror=alert(2)></style>"\'&amp; <font size=40><a href="x">'
    " **bold** _it_ `code` [link](x.html) ![i](x.png) a|b ~~gone~~ [red]rich[/red] {{ 7 * 7 }} %s"
)
CONTROLS = " \x1b[2J\x1b]0;title\x07\r\x08\x9b\u202e\u2066\x00"
