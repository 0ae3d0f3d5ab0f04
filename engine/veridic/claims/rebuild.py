"""Puts an answer back together from what became of its claims. It needs no model, so a replay can run it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from veridic.claims.claim import Action, Claim, Edit, Place, Span
from veridic.claims.edits import edited
from veridic.claims.revision import Revision
from veridic.claims.traced import capitalised

MARK = " [unverified]"
_REMOVE = Action("remove")


def locate(claim: Claim, claims: Sequence[Claim], edit: Edit) -> Span | None:
    """Where an edit of the claim's text lands in the answer. None if it touches inherited or shared text."""
    span = _landing(claim, edit)
    if span is None:
        return None
    others = (other for other in claims if other.kind == "statement" and other.span != claim.span)
    shared = any(p.origin < span[1] and span[0] < p.origin + p.length for other in others for p in other.pieces)
    return None if shared else span


def rebuild(answer: str, claims: Sequence[Claim], actions: Sequence[Action]) -> str:
    """The final answer, given one action for each claim of `split_answer`."""
    fates = list(zip(claims, _without_orphans(claims, actions), strict=True))
    revision = Revision(answer)
    for _, sentence in groupby(fates, key=lambda fate: fate[0].sentence):
        _revise_sentence(revision, list(sentence))
    kept = [claim for claim, action in fates if action.do != "remove"]
    for label in {_place(claim).label for claim in claims} - {_place(claim).label for claim in kept}:
        if label:
            revision.delete(label)
    _restore_referents(revision, kept)
    _close_up_lists(revision, fates)
    revision.balance(dict.fromkeys(pair for claim in claims for pair in _place(claim).markup))
    return revision.text()


def _place(claim: Claim) -> Place:
    return claim.place or Place(claim.span, claim.span[0])


def _origin(claim: Claim, index: int) -> int | None:
    """The place in the answer of one character of the claim's text, if it is the claim's own."""
    for piece in claim.pieces:
        if piece.start <= index < piece.start + piece.length:
            origin = piece.origin + index - piece.start
            return origin if _place(claim).start <= origin < claim.span[1] else None
    return None


def _landing(claim: Claim, edit: Edit) -> Span | None:
    if edit.start == edit.end:
        before, after = _origin(claim, edit.start - 1), _origin(claim, edit.start)
        # New text goes with the word that it touches, on that word's side of any markup.
        if after is not None and (before is None or edit.replacement.endswith(" ")):
            return after, after
        return None if before is None else (before + 1, before + 1)
    origins = [_origin(claim, index) for index in range(edit.start, edit.end)]
    copied = [origin for origin in origins if origin is not None]
    if len(copied) < len(origins) or copied != sorted(copied):
        return None
    return copied[0], copied[-1] + 1


def _without_orphans(claims: Sequence[Claim], actions: Sequence[Action]) -> list[Action]:
    """Also remove each heading and lead-in that is left with nothing under it."""
    result = list(actions)
    starts = [claim.sentence[0] for claim in claims]
    for index in reversed(range(len(claims))):
        claim = claims[index]
        governs = _place(claim).governs
        if governs and claim.kind in ("heading", "lead-in"):
            under = range(bisect_left(starts, governs[0]), bisect_left(starts, governs[1]))
            fates = {result[other].do for other in under if claims[other].kind != "decoration"}
            if fates == {"remove"}:
                for gone in (index, *under):
                    result[gone] = _REMOVE
    return result


def _revise_sentence(revision: Revision, fates: list[tuple[Claim, Action]]) -> None:
    clauses = [fate for fate in fates if not _place(fate[0]).aside]
    gone = [_place(claim).cut for claim, action in clauses if action.do == "remove"]
    orphans = []  # asides that outlive their clause, as sentences of their own
    for claim, action in fates:
        cut = _place(claim).cut
        if action.do == "remove":
            revision.delete(cut)
        elif any(start <= cut[0] < end for start, end in gone):
            orphans.append(_standalone(claim, action))
        else:
            _apply(revision, claim, action)
    start, end = _place(clauses[0][0]).cut[0], clauses[0][0].sentence[1]
    if len(gone) == len(clauses):
        revision.delete((start, end))
        if orphans:
            revision.insert(start, " ".join(orphans))
        else:
            revision.close_gap((start, end))
        return
    if orphans:
        revision.insert(start, " ".join(orphans) + " ")
    if gone:
        _rejoin(revision, clauses)


def _apply(revision: Revision, claim: Claim, action: Action) -> None:
    for edit in action.edits:
        span = _landing(claim, edit)
        if span is None:
            raise ValueError(f"{edit} is outside the own words of the claim {claim.text!r}; test it with locate first.")
        revision.replace(span, edit.replacement)
    if action.do == "mark":
        fenced = revision.answer.endswith(("```", "~~~"), 0, claim.span[1])
        revision.append(claim.span[1], "\n" + MARK if fenced else MARK)


def _standalone(claim: Claim, action: Action) -> str:
    text = edited(claim.text, action.edits)
    return text + MARK if action.do == "mark" else text


def _rejoin(revision: Revision, clauses: list[tuple[Claim, Action]]) -> None:
    """Each unbroken run of the clauses that stay becomes a sentence."""
    opened = False
    for removed, group in groupby(clauses, key=lambda fate: fate[1].do == "remove"):
        run = [claim for claim, _ in group]
        if removed:
            continue
        first, last = _place(run[0]), _place(run[-1])
        if run[0] is not clauses[0][0]:
            revision.delete((first.cut[0], first.start))
            revision.insert(first.start, (". " if opened else "") + capitalised(first.lead))
            if not first.lead:
                revision.capitalise(first.start)
        lost_its_and = revision.answer[last.cut[0] : last.start].strip() == ","
        if len(run) > 1 and run[-1] is not clauses[-1][0] and lost_its_and and not run[-2].short_answer:
            revision.replace((last.cut[0], last.start), " and ")
        opened = True


def _restore_referents(revision: Revision, kept: list[Claim]) -> None:
    """A pronoun whose referent has gone would point at whatever now precedes it."""
    restored = set()
    for claim in kept:
        place = _place(claim)
        for pronoun in place.pronouns:
            repeated = pronoun.replacement.removesuffix("'s").lower() in place.lead.lower()
            lost = pronoun.mention >= 0 and revision.is_deleted(pronoun.mention) and not repeated
            if lost and pronoun.mention not in restored and not revision.is_deleted(pronoun.span[0]):
                capital = revision.starts_with_capital(pronoun.span[0])
                revision.replace(pronoun.span, capitalised(pronoun.replacement) if capital else pronoun.replacement)
                restored.add(pronoun.mention)


def _close_up_lists(revision: Revision, fates: list[tuple[Claim, Action]]) -> None:
    """Renumber what follows a removed item, and lift the sub-items that it leaves behind."""
    numbers: dict[int, dict[Span, bool]] = {}
    for claim, action in fates:
        place = _place(claim)
        if place.number and place.list_start is not None:
            items = numbers.setdefault(place.list_start, {})
            items[place.number] = items.get(place.number, False) or action.do != "remove"
        if action.do == "remove" and place.governs:
            revision.outdent(claim.span[0], place.governs)
    for items in numbers.values():
        written = [int(revision.answer[start:end]) for start, end in items]
        removed = 0
        for number, (span, stays) in zip(written, items.items(), strict=True):
            removed += not stays
            if stays and removed and number >= removed and len(set(written)) > 1:
                revision.replace(span, str(number - removed))
