import os
import sys

import pytest
from playwright.sync_api import expect

from driving import cell, notebook, open_lesson, rewrite_and_run, run_all, serving


@pytest.fixture
def lab(new_page, tmp_path):
    command = [sys.executable, "-m", "howgood", "start"]
    sign = r"http://127\.0\.0\.1:\d+/\S+token=\w+"
    private = {"HOME": str(tmp_path), "BROWSER": "true", "PATH": os.defpath}
    with serving(command, tmp_path, sign, **private) as address:
        page = new_page()
        page.goto(address[0])
        expect(notebook(page).locator("h1")).to_contain_text("How good is the model?")
        yield page


def test_a_lesson_runs_its_slider_moves_and_its_exercise_answers(lab):
    open_lesson(lab, "09 · How sure are you?")
    run_all(lab)
    slider = cell(lab, "size_slider")
    expect(slider.get_by_role("slider")).to_be_visible()
    picture = slider.locator(".widget-html img")
    before = picture.get_attribute("src")
    slider.get_by_role("slider").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before)
    assert "With 100 cases" not in picture.get_attribute("alt")

    exercise = cell(lab, "lesson09.verdict.check")
    attempt = "lesson09.verdict.check(lambda low, high, t: 'meets' if low >= t else {})"
    rewrite_and_run(lab, exercise, attempt.format("'misses'"))
    expect(exercise).to_contain_text("Not yet. Failing to prove")
    rewrite_and_run(lab, exercise, attempt.format("'misses' if high < t else 'undecided'"))
    expect(exercise).to_contain_text("✓ Right.")
    assert lab.get_by_text("Jupyter news").count() == 0


def test_the_command_works_in_a_cell(lab):
    expect(lab.get_by_text("| Idle")).to_be_visible()
    first = cell(lab, "load_pets")
    rewrite_and_run(lab, first, "!howgood report --help")
    expect(first).to_contain_text("--slice-by")
