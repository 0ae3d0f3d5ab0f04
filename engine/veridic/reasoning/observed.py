"""The sentences that arrive ready-made from the parsers and models, with what each means.

A reading is one verifier's look at the claim beside a few sentences of evidence. Readings and sentences of
evidence are both named by their position, as "1", "2", ...
"""

OBSERVED = {
    "the claim is a factual statement": "It is no greeting, question, opinion, refusal or heading.",
    "the claim is not in English": "Its language is one that Veridic does not read.",
    "the claim is too long to read": "It does not fit in the verifier together with its evidence.",
    "the reading $r rests on the evidence $n": "That sentence of evidence is part of the reading.",
    "the reading $r quotes $quote from $source": "Its nearest sentence, in the source's own words.",
    "the reading $r is relevant at $score": "How close its evidence is to the claim in words and meaning, from 0 to 1.",
    "the reading $r supports the claim at $score": "The calibrated probability that its evidence establishes it.",
    "the reading $r contradicts the claim at $score": "The calibrated probability that its evidence contradicts it.",
    "the reading $r is entailed at $score": "The verifier's own probability of support, before calibration.",
    "the reading $r is denied at $score": "The verifier's own probability of contradiction, before calibration.",
    "the reading $r is uncertain at $score": "The normalised entropy of its three probabilities.",
    "the reading $r confirms $stated with $found": "The evidence has a value that agrees with one of the claim's.",
    "the reading $r has nothing for $stated": "No value in the evidence establishes this quantity or date.",
    "the reading $r does not name $name": "The claim names someone or something that the evidence does not.",
    "the reading $r is not about $subject": "The evidence speaks of another subject or period than the claim.",
    "the reading $r gives the $kind $found in place of $stated": (
        "The evidence has another quantity, date, name or polarity for what the claim asserts."
    ),
    "the reading $r fits $found in place of $stated at $score": (
        "The probability that the evidence establishes the claim once that value is swapped in."
    ),
    "the reading $r only says $qualifier": "The evidence has a hedge, a condition or a denial that the claim drops.",
    "the reading $r reverses the roles of $first and $second": "The evidence has the same verb, with the two swapped.",
    "the claim ranks $higher above $lower": "It compares two things: the first is said to be larger, or later.",
    "the evidence $n measures $thing at $value": "The value of one side of that comparison.",
    "a second opinion is on offer": "A GGUF model is at hand, and has not read this claim.",
    "the second opinion on the reading $r is $label at $score": (
        'The GGUF model\'s probability of "supported", "contradicted" or "unspecified".'
    ),
    "the second opinion is calibrated": "`veridic calibrate` has fitted it, so it may settle a claim alone.",
    "putting $new in place of $old gives $text": "The claim as a `replace` would leave it.",
    "the correction $text is $verdict": "The verdict of a corrected claim under all the rules.",
}
