from course import LESSONS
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
