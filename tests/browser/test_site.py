"""The site, built for real, with every other host blocked."""

import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import openpyxl
import pytest
from playwright.sync_api import expect

from sirtommy_widget._hosts.lessons import lesson_names, notebook
from tests.browser import site as visit
from tests.browser.driver import Table, launch_chromium
from tests.browser.site import PATIENCE_MS, Site, build, cells_of, run_all, run_cell, served
from tests.support import ROOT

OWN_SHEET = """import sirtommy_widget as st
double = st.Question("What is twice {n}?", lambda n: 2 * n, vary={"n": [21]})
sheet = st.Worksheet("Doubles </script>", ["Read **this** first.", double])
"""
PLOT = ".jp-RenderedVegaCommon5 canvas"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("building the site needs npm")
    own = tmp_path_factory.mktemp("own")
    cells = [
        nbformat.v4.new_markdown_cell("![The table](a%20table.png)"),
        nbformat.v4.new_code_cell("import sirtommy_widget as st\nst.SirTommy()"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), own / "Week #1 <b>.ipynb")
    shutil.copy(ROOT / "docs/images/table.png", own / "a table.png")
    (own / "my sheet.py").write_text(OWN_SHEET)
    folder = tmp_path_factory.mktemp("www") / "class-7b"
    build(folder, "--add", own)
    return folder


@pytest.fixture
def site(folder, playwright, browser):
    with served(folder, playwright) as opened:
        yield opened
        assert opened.elsewhere == []


def play(page):
    page.get_by_role("link", name="Play", exact=True).click()
    table = Table(page.locator(".st"))
    table.settle()
    return table


def names_in(gradebook):
    return {row[0] for row in openpyxl.load_workbook(gradebook).active.values}


def test_a_class_plays_works_and_is_marked(site, folder):
    """One test, so that two test processes do not both build the site."""
    no_answers_are_published(folder)
    page = site.first_page(viewport={"width": 360, "height": 740})
    a_game_waits_for_numpy_and_goes_on_offline(site, page)
    a_teacher_sets_work_and_marks_it_offline(site, page)
    handing_over_empties_the_teachers_page(site, page)
    assert site.errors == []
    site.network.cut.clear()
    page.set_viewport_size({"width": 1280, "height": 1100})
    an_added_notebook_runs_and_leads_back(site, page)


def no_answers_are_published(folder):
    answers = "ace_then_miss"
    assert answers in notebook("1-next-card", "en", with_answers=True)
    with zipfile.ZipFile(next(folder.rglob("sirtommy_widget-*.whl"))) as wheel:
        files = list(map(wheel.read, wheel.namelist()))
    files += (path.read_bytes() for path in folder.rglob("*.ipynb"))
    assert not any(answers.encode() in data for data in files)


def a_game_waits_for_numpy_and_goes_on_offline(site, page):
    site.network.cut += ["numpy", "champion"]
    table = play(page)
    table.press("Space", "a")
    assert sum(site.network.sent.values()) < 15e6
    page.keyboard.press("h")
    expect(page.get_by_text("Waiting for the internet")).to_be_visible()
    site.network.cut.clear()
    expect(table[".st-line[data-hint]"]).to_be_visible(timeout=PATIENCE_MS)
    cards = table.cards()

    visit.wait_until_stored(page)
    site.network.cut.append("/")
    page.goto(site.url)
    assert play(page).cards() == cards


def a_teacher_sets_work_and_marks_it_offline(site, page):
    page.goto(f"{site.url}teacher.html")
    students, marking = visit.set_quiz(page)
    expect(page.locator(".qr img")).to_be_visible()
    page.goto(students)
    expect(page.get_by_role("heading", name="Quiz <b>")).to_be_visible()
    visit.sign(page, "Анна Ли")
    expect(page.get_by_text("P(A)*P(B)*<i>?")).to_be_visible()
    visit.answer_quiz(page, "1/13", 1)

    page.goto(site.url)
    page.locator(".reminders").get_by_role("link", name="Quiz <b>").click()
    visit.go_on(page)
    expect(page.locator("[name=answer]")).to_have_value("1/13", timeout=PATIENCE_MS)
    line = visit.hand_in(page)
    page.goto(site.url)
    expect(page.locator(".desk")).to_be_visible()
    expect(page.locator(".reminders")).to_have_count(0)

    page.goto(marking)
    export = {"name": "form.csv", "mimeType": "text/csv", "buffer": f"Line\n{line}".encode()}
    page.locator("[name=roster]").fill("Ли Анна\nBo Ray", timeout=PATIENCE_MS)
    page.locator("[data-name=collect] [type=file]").set_input_files(export)
    missing = page.locator(".st-book aside")
    expect(missing).to_contain_text("Quiz <b> Bo Ray", use_inner_text=True, timeout=PATIENCE_MS)
    assert {"Ли Анна", "Bo Ray"} <= names_in(visit.download(page, "workbook"))
    assert zipfile.ZipFile(visit.download(page, "feedback")).namelist() == ["Ли Анна.html"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert warns_before_leaving(page)
    assert visit.download(page, "save_book").read(6) == b"SQLite"
    expect(page.get_by_text("Nothing leaves this browser")).to_be_visible()
    assert not warns_before_leaving(page)


def warns_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def collect(page, lines):
    page.locator("[name=collect]").fill(lines, timeout=PATIENCE_MS)
    page.locator("[data-name=collect] button").click()


def handing_over_empties_the_teachers_page(site, page):
    page.get_by_role("link", name="Sir Tommy").click()
    visit.hand_over(page, "Ms Ray", "A new student")
    assert "Bo Ray" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.go_back(wait_until="commit")  # to the marking link
    page.wait_for_url(site.url)
    page.goto(f"{site.url}teacher.html")
    page.locator("[name=kind][value=questions]").check()
    expect(page.locator("[name=answer]")).to_have_value("")


def an_added_notebook_runs_and_leads_back(site, page):
    page.goto(site.url)
    lab = site.follow(page, "Week #1 <b>")
    run_cell(lab, 1)
    Table(page.locator(".st")).press("Space", "h")
    assert page.get_by_alt_text("The table").evaluate("picture => picture.naturalWidth") > 0
    assert "a table.png" in lab.value("__import__('os').listdir()")
    site.network.cut.append("/")  # JupyterLite must have left the site's own store alone
    page.get_by_role("link", name="First page").click()
    expect(page.get_by_role("link", name="Doubles </script>")).to_be_visible()


@pytest.mark.slow
def test_a_computer_is_handed_over_and_back_and_nobody_loses_work(site):
    page = site.first_page()
    page.get_by_role("link", name="Doubles </script>").click()
    expect(page.locator(".preview strong")).to_have_text("this")
    visit.sign(page, "Ann")
    page.locator("[name=answer]").fill("42")
    page.keyboard.press("Enter")
    expect(page.locator(".st-feedback")).to_have_attribute("data-mark", "right")
    other = page.context.new_page()
    site.notebook(other, "en/play.ipynb").start("# Ann's answer")
    other.wait_for_function("!panel.model.dirty")

    page.goto(site.url)
    visit.hand_over(page, "Ann", "A new student")
    other.wait_for_url(site.url)
    expect(page.locator(".reminders")).to_have_count(0)
    assert "Ann's" not in json.dumps(cells_of(site.notebook(other, "en/play.ipynb")))
    page.get_by_role("link", name="Doubles </script>").click()
    expect(page.locator("[name=student]")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator("[data-name=continue]")).to_have_count(0)

    page.goto(site.url)
    visit.hand_over(page, "Bo", "Ann")
    other.wait_for_url(site.url)
    assert cells_of(site.notebook(other, "en/play.ipynb"))[-1]["source"] == "# Ann's answer"
    page.locator(".reminders a").click()
    visit.go_on(page)
    expect(page.locator("[name=answer]")).to_have_value("42", timeout=PATIENCE_MS)


@pytest.mark.slow
def test_set_deals_come_back_after_a_reload_and_are_marked(site):
    page = site.first_page(f"{site.url}teacher.html", locale="ru")
    page.locator("[name=kind][value=deals]").check()
    page.locator("[name=title]").fill("Партии")
    first = visit.made_links(page)
    page.locator("[data-name=other_deals]").click()
    expect(page.locator(".links-card .caution")).to_be_visible(timeout=PATIENCE_MS)
    students, marking = visit.made_links(page)
    page.reload()
    assert visit.made_links(page) == [students, marking] != first
    page.goto(students)
    visit.sign(page, "Анна")
    table = Table(page.locator(".st"))
    table.press("Space", "a", "s")
    cards = table.cards()
    page.reload()
    table = Table(page.locator(".st"))
    table.settle()
    assert table.cards() == cards
    line = visit.hand_in(page)
    page.goto(marking)
    collect(page, line)
    assert "Анна" in names_in(visit.download(page, "workbook"))


@pytest.mark.slow
def test_a_mended_question_is_marked_once_the_teacher_says_that_it_is_the_same(site):
    page = site.first_page(f"{site.url}teacher.html")
    other = page.context.new_page()
    other.goto(visit.set_quiz(page)[0])
    visit.sign(other, "Ann")
    visit.answer_quiz(other, "1/13", 0)
    page.locator(".question [name=text]").first.fill("What is P(A)?")
    page.goto(visit.made_links(page)[1])
    collect(page, visit.hand_in(other))
    for button, waiting in (("same", "0"), ("undo", "2")):
        page.locator(f"[data-name={button}]").click(timeout=PATIENCE_MS)
        expect(page.locator(".st-book header .st-waiting")).to_have_text(waiting)


@pytest.mark.slow
def test_only_a_reload_returns_to_a_students_test_and_each_has_their_own_reminder(site):
    page = site.first_page(f"{site.url}teacher.html")
    students, _ = visit.set_quiz(page)
    page.goto(students)
    visit.sign(page, "Ann")
    visit.answer_quiz(page, "1/13", 0)
    page.reload()
    expect(page.locator("[name=answer]")).to_have_value("1/13", timeout=PATIENCE_MS)
    for address in (students, page.url):
        page.evaluate("address => { location.href = address }", address)
        visit.asks_who(page)
        visit.go_on(page)
        expect(page.locator("[name=answer]")).to_have_value("1/13")
    page.goto(site.url)
    page.go_back()
    visit.asks_who(page)
    visit.go_on(page)

    other = page.context.new_page()
    other.goto(students)
    visit.sign(other, "Bo")
    visit.answer_quiz(other, "1/4", 1)
    visit.hand_in(other)
    for tab in (page, other):
        tab.reload()
        visit.asks_who(tab)
    other.goto(site.url)
    expect(other.locator(".reminders bdi")).to_have_text(["Ann"])

    visit.sign(page, "Ann")
    page.locator("[data-name=student]").click()
    page.locator("[name=student]").fill("Anne")
    page.locator("[data-name=rename]").click()
    expect(other.locator(".reminders bdi")).to_have_text(["Anne"])


@pytest.mark.slow
def test_a_notebook_is_saved_even_when_saving_outlasts_the_wait_between_saves(site):
    lab = site.notebook(site.first_page(), "en/play.ipynb")
    lab.page.wait_for_timeout(1000)  # Jupyter overlooks a change of under half a second
    lab.page.evaluate("""() => {
        const {contents} = jupyterapp.serviceManager;
        const save = contents.save.bind(contents);
        const late = (saved) => new Promise((resolve) => setTimeout(resolve, 3000, saved));
        contents.save = (...given) => save(...given).then(late);
    }""")
    lab.start("# An answer")
    lab.page.wait_for_timeout(8000)
    expect(lab.page.get_by_text("File Changed")).to_have_count(0)
    lab.page.wait_for_function("!panel.model.dirty")
    expect(lab.page.locator("#st-not-started")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "missing", "says"),
    [
        ("index.html", ".js", "This page has not started"),
        ("jupyter/tree/index.html", ".js", "This page has not started"),
        ("play.html", "sirtommy_widget-", "The browser says: TypeError"),
    ],
)
def test_a_page_that_cannot_start_says_why(site, address, missing, says):
    site.network.cut.append(missing)
    expect(site.first_page(site.url + address).get_by_text(says)).to_be_visible(timeout=20_000)


@pytest.mark.slow
def test_a_file_in_jupyters_list_opens(site):
    page = site.first_page(f"{site.url}jupyter/tree/index.html")
    page.locator(".jp-DirListing-item", has_text="class").dblclick(timeout=PATIENCE_MS)
    with page.expect_popup(timeout=PATIENCE_MS) as opened:
        page.get_by_text("a table.png").dblclick(timeout=PATIENCE_MS)
    expect(opened.value.locator(".jp-ImageViewer img")).to_be_visible(timeout=PATIENCE_MS)


@pytest.mark.slow
def test_a_build_that_fails_in_pyodide_leaves_the_old_site(folder, tmp_path):
    old = shutil.copytree(folder, tmp_path / "site")
    (tmp_path / "sheet.py").write_text(f"import pytest\n{OWN_SHEET}")
    command = [sys.executable, "-m", "sirtommy_widget", old, "--site", "--add", "sheet.py"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, "No module named 'pytest'" in done.stderr) == (1, True)
    assert (old / "index.html").read_bytes() == (folder / "index.html").read_bytes()

    build(old, "--language", "ru")
    assert {path.name[-8:] for path in old.glob("*.*.html")} == {".ru.html"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*lesson_names(), "strategies"])
def test_a_whole_lesson_runs_there_with_no_long_cell(site, name):
    """That kernel cannot be interrupted. The answers are run too, since students write them."""
    lab = site.notebook(site.first_page(), "en/play.ipynb")
    lesson = json.loads(notebook(name, "en", with_answers=True, on_site=True))
    lab.page.evaluate("lesson => panel.model.fromJSON(lesson)", lesson)
    taken = run_all(lab)
    slowest = max(taken, key=taken.get)
    print(f"{name}: the slowest cell took {taken[slowest]:.1f} s: {slowest[:70]!r}")
    outputs = [output for cell in cells_of(lab) for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    plots = sum("application/vnd.vegalite.v5+json" in output.get("data", {}) for output in outputs)
    assert plots == "".join(taken).count(".plot()")
    lab.page.evaluate(
        "panel.content.notebookConfig = {...panel.content.notebookConfig, windowingMode: 'none'}"
    )
    expect(lab.page.locator(PLOT)).to_have_count(plots)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is needed")
def test_python_starts_behind_a_stock_nginx(folder, playwright, tmp_path):
    browser = launch_chromium(playwright, visit.ONLY_THE_LOOPBACK)
    with visit.behind_nginx(folder, tmp_path) as url, browser:
        site = Site(browser, url)
        page = site.first_page()
        play(page).press("Space", "h")
        visit.wait_until_stored(page)
        assert site.notebook(page, "en/play.ipynb").value("6 * 7") == 42


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("geckodriver"), reason="Firefox and geckodriver are needed")
@pytest.mark.parametrize("language", ["en", "ru"])
def test_three_students_and_their_teacher_in_firefox(folder, tmp_path, language):
    pytest.importorskip("selenium")
    from tests.browser.firefox import phone_sized_firefox

    with served(folder, None) as site, phone_sized_firefox(language, tmp_path) as firefox:
        firefox.open(site.url)
        firefox.click("[href='teacher.html']", "[value=questions]", "[value=false]")
        firefox.type("[name=title]", "7B")
        firefox.type(".question [name=text]", "P(A)?")
        firefox.type("[name=answer]", "1/13")
        firefox.click("[data-name=make_link]")
        students, marking = firefox.value("[name=students]"), firefox.value("[name=marking]")
        firefox.until("navigator.serviceWorker.controller")
        site.network.cut.append("/")

        lines = []
        for name, typed in [("Анна", "4/52"), ("Bo", "7,7%"), ("Cy", "1/4")]:
            firefox.open(students)
            firefox.type("[name=student]", f"{name}\n")
            firefox.type("[name=answer]", f"{typed}\n")
            firefox.find(".st-feedback")
            firefox.click("[data-name=hand_in]")
            lines.append(firefox.value(".st-record"))
            firefox.open(site.url)
            firefox.click(".desk button", "dialog [data-primary]")
            firefox.until("!document.querySelector('dialog[open]')")

        firefox.open(marking)
        firefox.find("[value=linked]")
        firefox.type("[name=collect]", " ".join(lines))
        firefox.click("[data-name=collect] button", "[data-name=workbook]")
        rows = list(openpyxl.load_workbook(firefox.downloaded("*.xlsx"))["7B"].values)
        marks = {row[0]: row[3:] for row in rows}
        assert marks["Анна"][0] == marks["Bo"][0] == 1 != marks["Cy"][0]
        assert firefox.until("document.documentElement.scrollWidth") <= 360
        assert firefox.until("document.documentElement.lang") == language
