import pytest

from support.documents import document_in, texts_in, written


@pytest.fixture
def texts(tmp_path):
    return lambda html: texts_in(written(tmp_path / "page.html", html))


@pytest.mark.parametrize(
    "unseen",
    [
        "<script>90 mg</script>",
        "<!-- 90 mg -->",
        "<template><p>90 mg</p></template>",
        "<div hidden><p hidden>90 mg</p></div>",
        '<p style="color: red; DISPLAY: none">90 mg</p>',
        '<p style="font-size:0px">90 mg</p>',
        '<p style="position:absolute;left:-9999px">90 mg</p>',
        '<style>/* a */ .old, .x { display: none }</style><p class="old">90 mg</p>',
        "<del>90 mg</del>",
        "<nav><a>90 mg</a></nav>",
    ],
)
def test_what_a_reader_cannot_see_is_no_evidence(texts, unseen):
    assert texts(f"<body>{unseen}<p>The limit is 40 mg.</p>") == ["The limit is 40 mg."]


def test_text_that_is_only_small_or_hidden_in_print_is_kept(texts):
    html = '<style>@media print { p { display: none } } a:?? { display: none }</style><p style="font-size:0.8em">Kept.'
    assert texts(html) == ["Kept."]


def test_inline_tags_join_and_blocks_part(texts):
    html = "<div>It costs <b>$1</b>0.<p>Area: 5 m<sup>2</sup></p>Avoid:<ul><li>heat<li>light</ul></div>"
    assert texts(html) == ["It costs $10.", "Area: 5 m²", "Avoid:", "Avoid: heat", "Avoid: light"]


def test_spanning_cells_and_signs_in_cells_of_their_own(texts):
    html = """<p>(in millions)</p><table>
    <tr><td rowspan=2></td><td colspan=6>Year Ended</td></tr>
    <tr><td colspan=3>2023</td><td colspan=3>2022</td></tr>
    <tr><td>Sales</td><td>$</td><td>900</td><td></td><td>$</td><td>800</td><td></td></tr>
    <tr><td>Other</td><td colspan=2>(12</td><td>)</td><td colspan=2>7</td><td></td></tr></table>"""
    assert texts(html)[1:] == [
        "Sales, Year Ended 2023: $900 million.",
        "Sales, Year Ended 2022: $800 million.",
        "Other, Year Ended 2023: -$12 million.",
        "Other, Year Ended 2022: $7 million.",
    ]


def test_a_table_of_labelled_rows_has_no_headings(texts):
    html = "<table><tr><th>City</th><td>Porto</td></tr><tr><th>Owner</th><td>Ann</td></tr></table>"
    assert texts(html) == ["City: Porto.", "Owner: Ann."]


def test_the_head_gives_the_title_and_date(tmp_path):
    html = '<head><title>Doses</title><meta name="DC.date" content="2024-03-01"></head><p>A b.'
    source = document_in(written(tmp_path / "a.htm", html)).source
    assert (source.title, source.metadata) == ("Doses", {"date": "2024-03-01"})
