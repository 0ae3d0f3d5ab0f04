import pytest

from veridic import VeridicError
from veridic.integrations.pytest import assert_supported

SOURCE = "The Corvin bridge opened in 1971."
WRONG = "The Corvin bridge opened in 1975."


def test_a_supported_answer_passes_and_gives_its_report():
    assert assert_supported(SOURCE, contexts=SOURCE, verifier="nli").verdict == "SUPPORTED"


def test_a_failure_shows_the_verdict_the_claim_and_the_quote(checker):
    with pytest.raises(AssertionError, match=r"^The answer is not supported: CORRECTED") as raised:
        assert_supported(WRONG, contexts=[SOURCE], checker=checker)
    assert all(part in str(raised.value) for part in ("1975", SOURCE, "context:1"))


@pytest.mark.parametrize("answer", ["", "Hello!", None])
def test_an_answer_that_claims_nothing_fails(checker, answer):
    with pytest.raises(AssertionError):
        assert_supported(answer, question="When did it open?", contexts=[SOURCE], checker=checker)


def test_allowing_a_verdict_allows_only_that_one(checker):
    assert_supported(WRONG, contexts=[SOURCE], allow=["corrected"], checker=checker)
    with pytest.raises(AssertionError, match="not supported: INSUFFICIENT"):
        assert_supported(f"{WRONG} Ines Varga kept bees.", contexts=[SOURCE], allow="CORRECTED", checker=checker)
    with pytest.raises(VeridicError, match="no verdict"):
        assert_supported(SOURCE, allow=["fine"], checker=checker)
