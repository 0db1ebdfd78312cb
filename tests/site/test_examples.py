"""Whatever a button or the menu opens brings the files that it needs."""

import pytest
from builder.examples import all_examples, examples_of

from hatproof import check_file

EXAMPLES = [example for example in all_examples() if example.group != "The library"]


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)
def test_an_example_lacks_no_file(example, tmp_path):
    for name, text in example.files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    report = check_file(tmp_path / example.current)
    assert [str(d) for d in report.diagnostics if d.code in ("file", "import")] == []


def test_an_example_takes_the_latest_earlier_version_of_what_it_reads(tmp_path):
    blocks = [
        ("hat a.hat", "# old"),
        ("text p.lrat", "1 0"),
        ("hat a.hat", "lemma x: y by lrat(file: p)"),
        ("hat b.hat", "import a"),
        ("hat unused.hat", "# import b"),
        ("hat", 'import "b.hat" import paths'),
        ("hat a.hat", "# later"),
    ]
    page = tmp_path / "page.md"
    page.write_text("# Page\n" + "".join(f"```{info}\n{body}\n```\n" for info, body in blocks))
    files = list(examples_of(page).values())[-2].files
    assert sorted(files) == ["a.hat", "b.hat", "example.hat", "p.lrat"] and "lemma x" in files["a.hat"]


def test_no_two_examples_share_a_link():
    ids = [example.id for example in all_examples()]
    assert len(set(ids)) == len(ids)
