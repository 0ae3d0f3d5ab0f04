"""The two verb forms that a question's "does" and "did" hide."""

import re

_PAST_FORMS = """
    arise:arose bear:bore beat:beat become:became begin:began bite:bit blow:blew break:broke bring:brought
    broadcast:broadcast build:built buy:bought cast:cast catch:caught choose:chose come:came cost:cost cut:cut
    deal:dealt do:did draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found
    flee:fled fly:flew forbid:forbade forecast:forecast forget:forgot freeze:froze get:got give:gave go:went
    grow:grew have:had hear:heard hide:hid hit:hit hold:held hurt:hurt keep:kept know:knew lay:laid lead:led
    leave:left lend:lent let:let lose:lost make:made mean:meant meet:met pay:paid put:put quit:quit read:read
    ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook
    shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat sleep:slept speak:spoke spend:spent split:split
    spread:spread stand:stood steal:stole strike:struck swim:swam take:took teach:taught tell:told think:thought
    throw:threw undergo:underwent wear:wore win:won withdraw:withdrew write:wrote
"""
_IRREGULAR = dict(pair.split(":") for pair in _PAST_FORMS.split())


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def past(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    # Spelling cannot tell "occurred" from "offered", nor "rebuilt" from a regular verb; "did occur" is always right.
    if (
        re.search(r"[^aeiou][aeiou][^aeiouwxy]$", verb)
        or re.sub(r"^(?:re|over|under|out|co-?)", "", verb) in _IRREGULAR
    ):
        return f"did {verb}"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    return verb + ("d" if verb.endswith("e") else "ed")
