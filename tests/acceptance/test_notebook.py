"""Results and scenarios as Jupyter shows them, in a real kernel where that matters."""

import html
import re
import time

import nbformat
import psutil
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

import casino_sim
from tests.browsing import MARKUP
from tests.helpers import ROOT, SKETCH, small

NOTEBOOK = ROOT / "docs/notebook.ipynb"


def test_a_result_displays_its_verdict_figures_and_chart():
    result = casino_sim.run(small(), jobs=1)
    shown = html.unescape(result._repr_html_())
    title, verdict = " ".join(str(result).split()).split(" ", 1)
    assert title in shown
    assert verdict[:60] in shown
    assert "House edge" in shown
    assert "Warning:</b> With 4 replications" in shown
    assert shown.count("data:image/png") == 1
    pair = {"five": small(), "four": small({"payouts.per_card": 4})}
    assert "flatters whoever pays least" in casino_sim.compare(pair, jobs=1)._repr_html_()


@pytest.mark.slow
def test_every_kind_of_result_displays():
    results = [
        casino_sim.odds("greedy", deals=5),
        casino_sim.replay("greedy", deal=1),
        casino_sim.solve(deal=617),
        casino_sim.sweep(small(), {"staff.croupiers": [1, 2]}, jobs=1),
        casino_sim.compare({"a": small(), "b": small()}, jobs=1),
        casino_sim.price(small(), edge=0.1, jobs=1),
        casino_sim.par(SKETCH, deals=2, jobs=1),
        casino_sim.design(SKETCH, edge=0.1, against="greedy", deals=2, jobs=1),
        casino_sim.optimise(small(), {"staff.croupiers": [1, 2]}, budget=16, jobs=1),
        casino_sim.sensitivity(small(), {"arrivals.scale": [1, 2]}, jobs=1),
        casino_sim.roster(small(), jobs=1),
    ]
    for result in results:
        shown = html.unescape(result._repr_html_())
        assert str(result).splitlines()[1].strip()[:40] in shown
        assert ("<img" in shown) == bool(result.charts)


def test_a_scenario_displays_its_settings():
    changes = {"payouts.progressive": "2%", "calendar": {"sunday": "closed"}, "nights": 7}
    shown = small(changes)._repr_html_()
    rows = dict(re.findall(r"<th[^>]*>(.*?)</th><td[^>]*>(.*?)</td>", shown))
    assert rows["nights"] == "7"
    assert "progressive: 0.02" in rows["payouts"]
    assert rows["calendar.sunday"] == "closed"
    assert "strategy: {name: casual, attention: 0.1}" in rows["gamblers.tourist"]


@pytest.mark.slow
def test_a_display_keeps_users_text_as_text_and_its_styles_to_itself(new_page):
    scenario = small({"name": MARKUP, "gamblers": {MARKUP: {}}})
    shown = scenario._repr_html_() + casino_sim.run(scenario, jobs=1)._repr_html_()
    others = "<h1>Notes</h1><p>Mine</p><table><tr><td>1</td></tr></table><img alt=''>"
    styles = """() => [...document.querySelectorAll("body, #others *")].map(node =>
        ["color", "background", "font", "margin", "padding", "border", "display", "text-align"]
            .map(name => getComputedStyle(node).getPropertyValue(name)))"""
    page = new_page()
    page.set_content(f"<div id=others>{others}</div>")
    alone = page.evaluate(styles)
    page.set_content(f"<div id=others>{others}</div><div id=ours>{shown}</div>")
    assert page.evaluate(styles) == alone
    assert page.locator("#ours").inner_text().count(MARKUP) >= 3
    assert page.locator("#ours :is(style, script, link, img[src=x])").count() == 0
    assert page.locator("#ours > :not(.mathjax_ignore.tex2jax_ignore)").count() == 0


def test_printing_is_plain_where_colour_is_forced(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # As ipykernel does.
    assert "\x1b" not in str(casino_sim.replay("greedy", deal=1))


def test_the_notebook_is_kept_without_outputs():
    cells = [cell for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"]
    assert cells
    assert [cell for cell in cells if cell.outputs or cell.execution_count] == []


@pytest.mark.slow
def test_the_notebook_runs_in_a_real_kernel():
    notebook = nbformat.read(NOTEBOOK, 4)
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOK.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    pages = "".join(output.data.get("text/html", "") for output in outputs)
    assert pages.count("data:image/png") == 3
    assert "gamblers.tourist.share_walked_out" in pages
    assert "<progress" not in pages
    texts = "".join(output.data["text/plain"] for output in outputs)
    assert "dig beats casual" in texts
    assert "\x1b" not in texts


def messages_until(client, is_last):
    messages = [client.get_iopub_msg(timeout=120)]
    while not is_last(messages[-1]):
        messages.append(client.get_iopub_msg(timeout=120))
    return messages


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_long_work_shows_progress_and_an_interruption_stops_it(folder, jobs):
    manager, client = start_new_kernel(cwd=str(folder))
    try:
        client.execute(
            "import casino_sim\n"
            "small = casino_sim.Scenario.load('small.yaml')\n"
            f"casino_sim.run(small.with_settings(dict(nights=300, replications=900)), jobs={jobs})",
            stop_on_error=False,  # Or the kernel may drop the next request too.
        )
        bar = messages_until(client, lambda message: "a night, edge" in str(message["content"]))
        assert "<progress value=" in bar[-1]["content"]["data"]["text/html"]
        began = time.monotonic()
        manager.interrupt_kernel()
        *_, error = messages_until(client, lambda message: message["msg_type"] == "error")
        assert error["content"]["ename"] == "KeyboardInterrupt"
        assert time.monotonic() - began < 30  # The whole run would take minutes.
        children = psutil.Process(manager.provisioner.pid).children()
        assert [child for child in children if "LokyProcess" in " ".join(child.cmdline())] == []
        client.execute(f"casino_sim.run(small, jobs={jobs}).summary['replications']")
        *_, answer = messages_until(client, lambda each: each["msg_type"] == "execute_result")
        assert answer["content"]["data"]["text/plain"] == "4"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
