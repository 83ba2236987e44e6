import shutil

from companion.common.shipped_files import shipped
from tests.support.browser import Phone
from tests.support.daemon import ENGLISH, Daemon


def test_a_later_visit_fetches_no_script_and_an_open_page_picks_up_an_upgrade(browser, tmp_path):
    for folder in ("companion", "web", "hardware"):
        shutil.copytree(shipped("web").parent / folder, tmp_path / folder)
    with Daemon(tmp_path / "data", env=ENGLISH | {"PYTHONPATH": str(tmp_path)}) as daemon:
        daemon.api.start()
        phone = Phone(browser, daemon.link())
        phone.tap("Menu")
        phone.sees("The season")
        phone.page.goto(phone.page.url)
        phone.sees("The draw")
        fetched = "performance.getEntriesByType('resource').filter((one) => one.transferSize)"
        assert [
            name
            for name in phone.page.evaluate(f"{fetched}.map((one) => one.name)")
            if name.endswith((".js", ".css"))
        ] == []

        daemon.stop()
        with (tmp_path / "web/static/table/table-page.js").open("a") as script:
            script.write("document.body.append('upgraded');")
        daemon.start()
        phone.sees("upgraded")
        phone.context.close()
