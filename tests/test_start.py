from course import LESSONS, tagged
from howgood import _paths


def test_it_copies_the_lessons_and_never_overwrites(tmp_path, howgood):
    assert howgood("start", "--no-launch").returncode == 0
    first, second = (tmp_path / "my-course" / path.name for path in LESSONS[:2])
    assert first.read_bytes() == LESSONS[0].read_bytes()
    first.write_text("my answers")
    second.unlink()
    assert "Copied 1 notebook to" in howgood("start", "--no-launch").stdout
    assert first.read_text() == "my answers"
    assert second.read_bytes() == LESSONS[1].read_bytes()


def test_an_unusable_folder_is_refused(tmp_path, howgood):
    (tmp_path / "notes").write_text("mine")
    for folder, cause in [
        ("notes", "is a file"),
        ("notes/x", "notes"),
        (_paths.NOTEBOOKS, "originals"),
    ]:
        done = howgood("start", folder, "--no-launch")
        assert done.returncode == 2
        assert cause in done.stderr


def test_a_clean_copy_goes_beside_the_learners_own(tmp_path, howgood):
    howgood("start", "--no-launch")
    folder, original = tmp_path / "my-course", LESSONS[3]
    for name in (original.name, f"{original.stem}-fresh.ipynb"):
        (folder / name).write_text("my answers")
        done = howgood("start", "--no-launch", "--fresh", "04")
        assert (folder / name).read_text() == "my answers"
    clean = folder / f"{original.stem}-fresh-2.ipynb"
    assert clean.name in done.stdout
    assert clean.read_bytes() == original.read_bytes()
    assert "no lesson 13" in howgood("start", "--no-launch", "--fresh", "13").stderr


def test_the_solved_notebooks_answer_everything(tmp_path, howgood):
    """`.ci/run` runs them all, and so holds these stored outputs against a real kernel."""
    assert howgood("start", "--no-launch", "--solutions").returncode == 0
    folder = tmp_path / "my-course" / "solutions"
    for original in LESSONS:
        assert (folder.parent / original.name).read_bytes() == original.read_bytes()
        for tag in ("exercise", "question"):
            answers = tagged(folder / original.name, tag)
            assert len(answers) == len(tagged(original, tag))
            assert all("✓ Right." in cell.outputs[0].data["text/plain"] for cell in answers)
    assert howgood("check", folder / LESSONS[0].name).returncode == 0
