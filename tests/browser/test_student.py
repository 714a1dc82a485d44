import shutil

from playwright.sync_api import expect

from autograder.build.archives import student_zip
from autograder.synthetic.notebooks import filled_in, saved

NAME = "02_degree_sweeps"


def test_a_check_and_an_explorer_in_jupyterlab(page, jupyter, course, bank_answer, tmp_path):
    folder = tmp_path / "student"
    (tmp_path / "student.zip").write_bytes(student_zip(course, NAME))
    shutil.unpack_archive(tmp_path / "student.zip", folder)
    mistake = "position-for-degree"
    notebook = filled_in(course, NAME, {"pick_degree": bank_answer("pick_degree", mistake)})
    wanted = ("overfit_utils", "pick_degree(degrees", 'check("pick_degree")', "explore_polynomial(")
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and any(w in cell["source"] for w in wanted)
    ]
    (folder / f"{NAME}.ipynb").write_bytes(saved(notebook))

    page.set_viewport_size({"width": 1200, "height": 2400})
    page.goto(jupyter(folder)(f"lab/tree/{NAME}.ipynb"))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-OutputArea-output", has_text=f"[{mistake}]")).to_be_visible()

    picture = page.locator("img.widget-image")
    expect(picture).to_be_visible()
    before = picture.screenshot()
    address = picture.get_attribute("src")
    page.locator(".widget-slider", has_text="degree").locator(".noUi-handle").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", address)
    assert picture.screenshot() != before
